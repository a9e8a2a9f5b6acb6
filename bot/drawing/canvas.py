"""A picture in mode P that smooth sprites and text can be drawn on.

Each stroke blends only the patch beneath it, so it costs by its area. Draw what seldom changes on a canvas
of its own, keep that in a bounded cache, and `copy` or `paste` it, which is nearly free.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, Self

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.palette import Palette
from bot.drawing.text import BOLD, fit, lettering, measure

Point = tuple[int, int]
Box = tuple[int, int, int, int]
Align = Literal["left", "centre", "right"]
# By its opacity, whether a sprite's pixel is part of a sticker.
_SOLID = [255 if alpha >= 48 else 0 for alpha in range(256)]


class Mark(NamedTuple):
    """Something that must stay legible, and the box (left, top, right, bottom) that it covers."""

    name: str
    box: Box
    is_text: bool
    size: int = 0  # Of its lettering.


class Sticker(NamedTuple):
    """A sprite whose edge is already blended with the likely ground. Several times quicker to place."""

    image: Image.Image
    outline: Image.Image

    @classmethod
    def of(cls, palette: Palette, sprite: Image.Image, ground: str) -> "Sticker":
        """Cut out an RGBA sprite. `ground` is the likeliest colour behind it, and softens its edge."""
        backed = Image.new("RGB", sprite.size, ground)
        backed.paste(sprite, (0, 0), sprite)
        return cls(palette.reduce(backed), sprite.getchannel("A").point(_SOLID, "1"))


@lru_cache(maxsize=2048)
def _lettered(palette: Palette, text: str, size: int, weight: int, colour: str, ground: str) -> Image.Image:
    """A line of text on a flat ground, cropped to its ink."""
    mask = lettering(text, size, weight).mask
    patch = Image.new("RGB", mask.size, ground)
    patch.paste(colour, (0, 0), mask)
    return palette.reduce(patch)


class Canvas:
    def __init__(self, palette: Palette, image: Image.Image) -> None:
        """Start from an RGB or RGBA picture, or from one already in this palette."""
        self.palette = palette
        if image.mode == "RGBA":
            image = image.convert("RGB")
        self.image = image if image.mode == "P" else palette.reduce(image)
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
        for name, (left, top, right, bottom), is_text, size in tile.marks:
            self.marks.append(Mark(name, (left + x, top + y, right + x, bottom + y), is_text, size))

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(self.palette.index(colour), box)

    def panel(self, box: Box, colour: str, radius: int = 12) -> None:
        """A rounded rectangle. For a border, draw a smaller one inside it."""
        left, top, right, bottom = box
        disc = sprites.shape(
            f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="{colour}"/>', radius * 2, radius * 2
        )
        for x, from_x in ((left, 0), (right - radius, radius)):
            for y, from_y in ((top, 0), (bottom - radius, radius)):
                self.blend_at(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
        self.fill((left + radius, top, right - radius, bottom), colour)
        self.fill((left, top + radius, right, bottom - radius), colour)

    def blend_at(self, sprite: Image.Image, at: Point) -> Box:
        """Blend in an RGBA image with its top left corner `at`."""
        return self._blend(at, (sprite, sprite))

    def blend_centred(self, sprite: Image.Image, centre: Point, name: str = "") -> None:
        """Blend in an RGBA image by its centre. A `name` marks it as something nothing may cover."""
        box = self.blend_at(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))
        if name:
            self.marks.append(Mark(name, box, False))

    def paste_at(self, sticker: Sticker, at: Point) -> None:
        """Put a sticker with its top left corner `at`."""
        self.image.paste(sticker.image, at, sticker.outline)

    def paste_centred(self, sticker: Sticker, centre: Point, name: str = "") -> None:
        """Like `blend_centred`, for a sprite that was made ready beforehand."""
        left, top = centre[0] - sticker.image.width // 2, centre[1] - sticker.image.height // 2
        self.paste_at(sticker, (left, top))
        if name:
            box = left, top, left + sticker.image.width, top + sticker.image.height
            self.marks.append(Mark(name, box, False))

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
        on: str | None = None,
    ) -> int:
        """Write one line, its capitals centred on the height of `at`, within `width`. Returns its width.

        Naming the flat colour that it is `on` makes words that recur, such as figures, several times quicker.
        """
        if width is not None:
            text, size = fit(text, size, width, weight)
        length = measure(text, size, weight)
        x, y = at[0] - {"left": 0, "centre": length // 2, "right": length}[align], at[1]
        if halo:
            mask, left, top = lettering(text, size, weight, max(2, size // 7))
            self._blend((x + left, y + top), (halo, mask))
        mask, left, top = lettering(text, size, weight)
        corner = x + left, y + top
        if on:
            self.image.paste(_lettered(self.palette, text, size, weight, colour, on), corner)
        else:
            self._blend(corner, (colour, mask))
        self.marks.append(Mark(text, (*corner, x + left + mask.width, y + top + mask.height), True, size))
        return length

    def finish(self) -> Image.Image:
        """The picture, with its marks in `info["marks"]`."""
        self.image.info["marks"] = self.marks
        return self.image

    def _blend(self, at: Point, *coats: tuple[Image.Image | str, Image.Image]) -> Box:
        width, height = coats[0][1].size
        box = (*at, at[0] + width, at[1] + height)
        if width and height:
            patch = self.image.crop(box).convert("RGB")
            for paint, mask in coats:
                patch.paste(paint, (0, 0), mask)
            self.image.paste(self.palette.reduce(patch), at)
        return box
