"""A picture in mode P that smooth sprites and text can be drawn on.

Each stroke blends only the patch beneath it, so it costs by its area. Draw what seldom changes on a canvas
of its own, keep that in a bounded cache, and `copy` or `paste` it, which is nearly free.
"""

from typing import Literal, NamedTuple, Self

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.palette import Palette
from bot.drawing.text import BOLD, fit, lettering, measure

Point = tuple[int, int]
Box = tuple[int, int, int, int]
Align = Literal["left", "centre", "right"]


class Mark(NamedTuple):
    """Something that must stay legible, and the box (left, top, right, bottom) that it covers."""

    name: str
    box: Box
    is_text: bool


class Canvas:
    def __init__(self, palette: Palette, image: Image.Image) -> None:
        """Start from an RGB or RGBA picture, or from one already in this palette."""
        self.palette = palette
        self.image = image if image.mode == "P" else palette.reduce(image.convert("RGB"))
        self.marks: list[Mark] = []

    @classmethod
    def blank(cls, palette: Palette, size: Point, colour: str) -> Self:
        return cls(palette, palette.flat(size, colour))

    def copy(self) -> "Canvas":
        twin = Canvas(self.palette, self.image.copy())
        twin.marks = self.marks.copy()
        return twin

    def paste(self, tile: "Canvas", at: Point) -> None:
        """Put an opaque canvas of the same palette with its top left corner `at`."""
        x, y = at
        self.image.paste(tile.image, at)
        for name, (left, top, right, bottom), is_text in tile.marks:
            self.marks.append(Mark(name, (left + x, top + y, right + x, bottom + y), is_text))

    def fill(self, box: Box, colour: str) -> None:
        left, top, right, bottom = box
        self.image.paste(self.palette.flat((1, 1), colour).getpixel((0, 0)) or 0, (left, top, right, bottom))

    def panel(self, box: Box, colour: str, radius: int = 12) -> None:
        """A rounded rectangle. For a border, draw a smaller one inside it."""
        left, top, right, bottom = box
        disc = sprites.shape(
            f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="{colour}"/>', radius * 2, radius * 2
        )
        for x, from_x in ((left, 0), (right - radius, radius)):
            for y, from_y in ((top, 0), (bottom - radius, radius)):
                self.overlay(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
        self.fill((left + radius, top, right - radius, bottom), colour)
        self.fill((left, top + radius, right, bottom - radius), colour)

    def overlay(self, sprite: Image.Image, at: Point) -> Box:
        """Blend in an RGBA image with its top left corner `at`."""
        return self._blend(sprite, sprite, at)

    def stamp(self, sprite: Image.Image, centre: Point, name: str = "") -> None:
        """Blend in an RGBA image by its centre. A `name` marks it as something nothing may cover."""
        box = self.overlay(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))
        if name:
            self.marks.append(Mark(name, box, False))

    def stencil(self, mask: Image.Image, centre: Point, colour: str) -> None:
        """Paint through a mask in mode L, placed by its centre."""
        self._blend(colour, mask, (centre[0] - mask.width // 2, centre[1] - mask.height // 2))

    def text(
        self,
        text: str,
        at: Point,
        size: int,
        colour: str = theme.INK,
        *,
        align: Align = "left",
        weight: int = BOLD,
        width: int | None = None,
        halo: str | None = None,
    ) -> int:
        """Write one line, its capitals centred on the height of `at`, within `width`. Returns its width."""
        if width is not None:
            text, size = fit(text, size, width, weight)
        length = measure(text, size, weight)
        x, y = at[0] - {"left": 0, "centre": length // 2, "right": length}[align], at[1]
        if halo:
            mask, left, top = lettering(text, size, weight, max(2, size // 7))
            self._blend(halo, mask, (x + left, y + top))
        mask, left, top = lettering(text, size, weight)
        self.marks.append(Mark(text, self._blend(colour, mask, (x + left, y + top)), True))
        return length

    def finish(self) -> Image.Image:
        """The picture, with its marks in `info["marks"]`."""
        self.image.info["marks"] = self.marks
        return self.image

    def _blend(self, paint: Image.Image | str, mask: Image.Image, at: Point) -> Box:
        box = (*at, at[0] + mask.width, at[1] + mask.height)
        if mask.width and mask.height:
            patch = self.image.crop(box).convert("RGB")
            patch.paste(paint, (0, 0), mask)
            self.image.paste(self.palette.reduce(patch), at)
        return box
