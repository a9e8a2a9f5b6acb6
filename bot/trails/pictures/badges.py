"""Badges: as cards that explain themselves, and as the patches that a hiker has earned."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Box, Canvas
from bot.drawing.text import MEDIUM, wrap
from bot.trails.pictures import art
from engine.trails.components import BADGES, Badge, Resource, amount_names
from engine.trails.effects import WORDS

WIDTH, HEIGHT = 372, 194
_EFFECT_ICONS = {"free-photo": ("photo",), "two-photos": ("photo", "photo"), "sunshine": ("sun",)}
_TYPE_COLOURS = {"acorn": art.EMBER, "leaf": art.GREEN, "rock": "#586074", "every": "#4c3c70"}


def _kind(badge: Badge) -> str:
    return "every" if len(badge.types) > 1 else badge.types[0]


def _effect(badge: Badge) -> str:
    if badge.effect:
        return WORDS[badge.effect].card.format(kind=_kind(badge))
    if badge.gain:
        return f"Take {amount_names(badge.gain)}"
    if badge.birds:
        return f"{badge.birds} birds towards the bird trophy"
    return "Counts as an acorn, a leaf and a rock badge" if len(badge.types) > 1 else "Big points, no bonus"


def one_by_one(amounts: Mapping[Resource, int]) -> tuple[Resource, ...]:
    """Each resource repeated by its count, as a card shows it."""
    return tuple(kind for kind, count in amounts.items() for _ in range(count))


def _patch(badge: Badge, size: int) -> Image.Image:
    emblem = badge.name.lower().replace(" ", "-")
    layers = [sprites.sprite(f"trails/emblems.svg#{name}", size) for name in (_kind(badge), emblem)]
    return Image.alpha_composite(*layers)


def card(badge_id: str | None, cost: Mapping[Resource, int] | None = None) -> Canvas:
    """A badge at its printed cost, unless given another; or the empty place for one."""
    if badge_id is None:
        return _empty_slot()
    return _card(badge_id, one_by_one(BADGES[badge_id].cost if cost is None else cost))


@lru_cache(maxsize=1)
def _empty_slot() -> Canvas:
    canvas = art.blank((WIDTH, HEIGHT))
    canvas.panel((0, 0, WIDTH, HEIGHT), theme.PINE, 14)
    canvas.text("No badge", (WIDTH // 2, HEIGHT // 2), 32, theme.SAGE, align="centre", weight=MEDIUM)
    return canvas


@lru_cache(maxsize=64)
def _card(badge_id: str, cost: tuple[Resource, ...]) -> Canvas:
    badge = BADGES[badge_id]
    kind = _kind(badge)
    canvas = art.blank((WIDTH, HEIGHT))
    canvas.panel((0, 0, WIDTH, HEIGHT), theme.SAND, 14)
    canvas.panel((0, 0, WIDTH, 100), theme.PAPER, 14)
    canvas.fill((0, 80, WIDTH, 124), theme.PAPER)
    canvas.blend_centred(_patch(badge, 86), (50, 50), "patch")
    label = "ALL" if kind == "every" else kind.upper()
    canvas.text(label, (50, 108), 24, _TYPE_COLOURS[kind], align="centre")
    canvas.text(badge.name, (102, 33), 38, width=204)
    art.shield(canvas, str(badge.points or "?"), (WIDTH - 33, 36), 54)
    for place, resource in enumerate(cost):
        canvas.blend_centred(art.icon(resource, 52), (126 + place * 53, 94), resource)
    if not cost:
        canvas.text("Free", (102, 94), 38, art.GREEN)
    gifts = (*one_by_one(badge.gain), *_EFFECT_ICONS.get(badge.effect or "", ()), *["bird"] * badge.birds)
    lines = wrap(_effect(badge), 29, WIDTH - 24 - 48 * len(gifts), MEDIUM)
    for row, line in enumerate(lines):
        canvas.text(line, (12, 173 + 30 * row - 15 * len(lines)), 29, weight=MEDIUM)
    for place, gift in enumerate(gifts):
        canvas.blend_centred(art.icon(gift, 46), (WIDTH - 31 - 48 * place, 158), f"gives {gift}")
    return canvas


@lru_cache(maxsize=384)
def _earned(badge_id: str, size: int, ground: str, fresh: bool) -> Canvas:
    canvas = art.blank((size, size), ground)
    if fresh:
        canvas.panel((0, 0, size, size), theme.GOLD, size // 6)
    canvas.blend_centred(_patch(BADGES[badge_id], size - 2), (size // 2, size // 2), badge_id)
    return canvas


def draw_earned(canvas: Canvas, earned: Sequence[str], box: Box, ground: str, fresh: Collection[str]) -> None:
    """Patches, sorted by type, as large as `box` allows. The `fresh` ones are backed in gold."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    size = next(s for s in (76, 64, 54, 46, 40, 26, 20) if (width // s) * (height // s) >= len(earned))
    across = width // size
    top += (height - size * ceil(len(earned) / across)) // 2
    for place, badge_id in enumerate(sorted(earned, key=lambda badge_id: BADGES[badge_id].types)):
        row, column = divmod(place, across)
        patch = _earned(badge_id, size, ground, badge_id in fresh)
        canvas.paste(patch, (left + column * size, top + row * size))
