"""What the charts share: smooth lines, round steps for an axis, and labels kept apart."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.drawing.canvas import Box, Canvas

Spot = tuple[float, float]
_SCALE = 2


class Plot:
    """Shapes in one box of a canvas, drawn at twice the size and then shrunk, which smooths their edges.

    Positions are the canvas's own. Nothing reaches the canvas until `paste_on`.
    """

    def __init__(self, box: Box, ground: str) -> None:
        left, top, right, bottom = self._box = box
        self._image = Image.new("RGB", ((right - left) * _SCALE, (bottom - top) * _SCALE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, spots: Sequence[Spot]) -> list[Spot]:
        left, top, _, _ = self._box
        return [((x - left) * _SCALE, (y - top) * _SCALE) for x, y in spots]

    def line(self, spots: Sequence[Spot], colour: str, width: int) -> None:
        """A line with round ends and joints."""
        scaled = self._scaled(spots)
        self._draw.line(scaled, colour, width * _SCALE)
        if width > 2:
            for spot in scaled:
                self._draw.circle(spot, width * _SCALE / 2 - 1, colour)

    def area(self, corners: Sequence[Spot], colour: str) -> None:
        self._draw.polygon(self._scaled(corners), colour)

    def paste_on(self, canvas: Canvas) -> None:
        canvas.paste(Canvas.of(canvas.palette, self._image.reduce(_SCALE)), self._box[:2])


def ticks(most: int, room: int) -> range:
    """Round numbers from 0 up to `most`, with at most `room` steps between the first and the last."""
    steps = (1, 2, 5, 10, 20, 50, 100, 200, 500)
    return range(0, most + 1, next((step for step in steps if most <= step * room), most))


def spread(wanted: Sequence[int], gap: int, low: int, high: int) -> list[int]:
    """Positions near those wanted and in their order, at least `gap` apart, from `low` to `high`."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])
    placed = list(wanted)
    for index in order:
        placed[index] = max(placed[index], low)
        low = placed[index] + gap
    for index in reversed(order):
        placed[index] = min(placed[index], high)
        high = placed[index] - gap
    return placed
