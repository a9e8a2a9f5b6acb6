"""Where things lie in Trekking's pictures."""

import math
from functools import cache, cached_property, lru_cache

import msgspec

import assets
from bot.drawing.canvas import Box, Point
from bot.drawing.text import measure

SIZE = 1760, 1120
MAP = 1396, 888
TITLE = 620, 846
LABEL_SIZE, LABEL_LEADING = 25, 26


class Spot(msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    at: Point
    label: Point = (0, 0)
    lines: tuple[str, ...] = ()
    scene: str = ""

    @cached_property
    def label_box(self) -> Box:
        x, y = self.label
        across = (max(measure(line, LABEL_SIZE) for line in self.lines) + 1) // 2 + 7
        down = LABEL_LEADING * len(self.lines) // 2 + 3
        return x - across, y - down, x + across, y + down


@cache
def spots() -> dict[str, Spot]:
    return msgspec.toml.decode(assets.read("trek/layout.toml"), type=dict[str, Spot])


@lru_cache(maxsize=4096)
def label_clearance(point: Point) -> float:
    """How far a point is from the nearest label."""
    x, y = point
    boxes = (spot.label_box for spot in spots().values() if spot.lines)
    return min(math.hypot(max(a - x, 0, x - c), max(b - y, 0, y - d)) for a, b, c, d in boxes)
