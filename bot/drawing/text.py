"""Lettering, cached as masks. The basic layout engine gives the same pixels on every host."""

from functools import lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

MEDIUM, BOLD, BLACK = 500, 700, 800
# Four tones look as smooth as 256, and compress much better.
_TONES = [round(tone / 85) * 85 for tone in range(256)]


class Lettering(NamedTuple):
    """A mask of the ink, placed from the line's left end at half the capitals' height."""

    mask: Image.Image
    left: int
    top: int


@lru_cache(maxsize=64)
def font(size: int, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    path = fontpkg.path("Fira Sans Condensed", weight)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    def looks(text: str) -> tuple[tuple[int, int], bytes]:
        mask = _letter(text, 24, BOLD, 0).mask
        return mask.size, mask.tobytes()

    return looks(character) != looks("\uffff")


@lru_cache(maxsize=4096)
def _advance(character: str, size: int, weight: int) -> int:
    return round(font(size, weight).getlength(character))


def measure(text: str, size: int, weight: int = BOLD) -> int:
    return sum(_advance(character, size, weight) for character in text)


@lru_cache(maxsize=2048)
def _letter(character: str, size: int, weight: int, outline: int) -> Lettering:
    face = font(size, weight)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls", stroke_width=outline))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, face, "ls", stroke_width=outline)
    return Lettering(mask.point(_TONES), left, top + round(size * 0.345))


@lru_cache(maxsize=512)
def lettering(text: str, size: int, weight: int = BOLD, outline: int = 0) -> Lettering:
    """Set from cached letters, which for a new name is far quicker than asking FreeType."""
    letters, pen = [], 0
    for character in text or " ":
        mask, left, top = _letter(character, size, weight, outline)
        letters.append(Lettering(mask, pen + left, top))
        pen += _advance(character, size, weight)
    left, top = min(each.left for each in letters), min(each.top for each in letters)
    right = max(each.left + each.mask.width for each in letters)
    bottom = max(each.top + each.mask.height for each in letters)
    line = Image.new("L", (right - left, bottom - top))
    for each in letters:
        line.paste(255, (each.left - left, each.top - top), each.mask)
    return Lettering(line, left, top)


@lru_cache(maxsize=1024)
def fit(text: str, size: int, width: int, weight: int = BOLD) -> tuple[str, int]:
    """The text and size that fit `width`: up to a quarter smaller, then cut short with an ellipsis."""
    for smaller in range(size, round(size * 0.77) - 1, -2):
        if measure(text, smaller, weight) <= width:
            return text, smaller
    while text and measure(text + "…", smaller, weight) > width:
        text = text[:-1].rstrip()
    return text + "…", smaller


def wrap(text: str, size: int, width: int, weight: int = BOLD) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def emboss(
    image: Image.Image, text: str, centre: tuple[int, int], size: int, colour: str, weight: int = BLACK
) -> None:
    """Write on an RGBA sprite of one's own, centred on the ink."""
    mask, _, top = lettering(text, size, weight)
    image.paste(colour, (centre[0] - mask.width // 2, centre[1] + top), mask)
