"""Trekking's palette and small parts: icons, stones and trek cards."""

import math
from functools import cache, lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.drawing import theme
from bot.drawing.canvas import Canvas, Point, Sticker, plain_card
from bot.drawing.palette import Palette
from bot.drawing.people import Identity, marker
from bot.drawing.race import RACE_EDGES
from bot.drawing.sprites import colours_in, render, shape, source, sprite
from bot.drawing.text import BLACK, emboss
from engine.trek.components import ICON_OF, NUMBER_OF, Card, Colour, Icon

Goal = Literal["open", "next", "major"]

PIECES = "trek/pieces.svg"
HOLDS_A_STONE = 60  # The size of a mark that has room for one.
EMBER, AMBER = "#6c2018", "#c47800"
SKIES = "#c8e8e4", "#f8d8a0", "#f8c8a8"
MIDNIGHT, MOONLIGHT, STARLIGHT = "#14243c", "#345068", "#98b4cc"
# Each has its own colour, and the colour of what is drawn on it.
ICON_PAINT: dict[Icon, tuple[str, str]] = {
    "paddle": ("#2074bc", theme.WHITE),
    "campfire": (theme.GOLD, theme.INK),
    "mountain": ("#7c48a4", theme.WHITE),
    "boot": ("#d43828", theme.WHITE),
    "tree": ("#2c8844", theme.WHITE),
    "paw": (theme.BARK, theme.WHITE),
}
STONE_PAINT: dict[Colour, tuple[str, str]] = {
    "yellow": ("#fcd830", theme.INK),
    "red": ("#d43828", theme.WHITE),
    "black": (theme.INK, theme.WHITE),
    "green": ("#40b858", theme.INK),
    "blue": ("#2074bc", theme.WHITE),
}


@cache
def palette() -> Palette:
    paints = [*ICON_PAINT.values(), *STONE_PAINT.values(), *zip(theme.SEATS, theme.ON_SEATS, strict=True)]
    colours = [
        EMBER,
        AMBER,
        *SKIES,
        MIDNIGHT,
        MOONLIGHT,
        STARLIGHT,
        *(own for own, _ in paints),
        *colours_in("trek/map.svg", "trek/scenes.svg"),
    ]
    return Palette(
        colours,
        [
            (MIDNIGHT, MOONLIGHT),
            (MOONLIGHT, STARLIGHT),
            (theme.RUST, EMBER),
            (theme.RUST, theme.PAPER),
            *RACE_EDGES,
            *paints,
        ],
    )


def glyph(name: str, size: int, colour: str) -> Image.Image:
    return sprite(f"{PIECES}#{name}", size, size, colour)


def disc(size: int, fill: str, rim: str, thickness: float, dashes: str = "none") -> Image.Image:
    middle = size / 2
    circle = f'<circle cx="{middle}" cy="{middle}" r="{middle - thickness / 2}" fill="{fill}"'
    return shape(
        f'{circle} stroke="{rim}" stroke-width="{thickness}" stroke-dasharray="{dashes}"/>', size, size
    )


@lru_cache(maxsize=64)
def token(icon: Icon, size: int, *, missing: bool = False) -> Image.Image:
    """One icon of a cost: solid, or hollow if the hand lacks it."""
    own, on = ICON_PAINT[icon]
    image = (
        disc(size, theme.PAPER, theme.INK, 3, "6 4") if missing else disc(size, own, theme.PAPER, 2.5)
    ).copy()
    own = AMBER if own == theme.GOLD else own  # Gold is too faint on paper.
    inner = round(size * 0.33) * 2
    image.alpha_composite(glyph(icon, inner, own if missing else on), ((size - inner) // 2,) * 2)
    return image


@lru_cache(maxsize=64)
def stone(colour: Colour, size: int, rim: str = theme.PAPER, fill: str | None = None) -> Image.Image:
    own, line = (fill, fill) if fill else (STONE_PAINT[colour][0], theme.INK)
    use = f'use href="#{colour}" x="3" y="3" width="{size - 6}" height="{size - 6}" stroke-linejoin="round"'
    layers = (
        f'<{use} stroke="{rim}" stroke-width="7"/><{use} color="{own}" stroke="{line}" stroke-width="2"/>'
    )
    return render(f"<defs>{source(PIECES)}</defs>{layers}", size, size)


def counter(colour: Colour, number: int, size: int) -> Image.Image:
    """A stone with a number on it."""
    image = stone(colour, size).copy()
    emboss(image, str(number), (size // 2, size // 2), round(size * 0.56), STONE_PAINT[colour][1])
    return image


def plate(size: Point, fill: str, radius: int, line: int) -> Image.Image:
    """A rounded rectangle outlined in ink. It is drawn at twice the size, which smooths it."""
    image = Image.new("RGBA", (size[0] * 2, size[1] * 2))
    box = 0, 0, image.width - 1, image.height - 1
    ImageDraw.Draw(image).rounded_rectangle(box, (radius + 1) * 2, fill, theme.INK, line * 2)
    return image.reduce(2)


@lru_cache(maxsize=256)
def _trekker(who: Identity, size: int, ground: str) -> Sticker:
    return Sticker.of(palette(), marker(who, size), ground)


def trekker(who: Identity, size: int, ground: str) -> Sticker:
    """A seat's marker, ready to place on a ground of about this colour."""
    return _trekker(who.nameless(), size, ground)


def draw_points(canvas: Canvas, value: int, centre: Point, height: int) -> None:
    """The golden shield with a score on it."""
    width = height * 52 // 60
    canvas.blend_centred(sprite("art/icons.svg#points", width, height), centre, "points")
    size = round(height * (0.56 if value < 100 else 0.42))
    canvas.text(str(value), (centre[0], centre[1] - height // 12), size, align="centre", weight=BLACK)


@cache
def goal_mark(kind: Goal, size: int) -> Sticker:
    """What marks a park on the map. A large one has a pale middle, on which any stone shows."""
    if kind == "open":
        image = glyph("burst", size * 5 // 4, theme.GOLD).copy()
        if size >= HOLDS_A_STONE:
            middle = disc(size * 3 // 4, theme.PAPER, theme.PAPER, 1)
            corner = (image.width - middle.width) // 2
            image.alpha_composite(middle, (corner, corner))
    elif kind == "next":
        dash = math.pi * (size - size / 16) / 13  # Thirteen dashes meet exactly.
        image = disc(size, theme.PAPER, theme.INK, size / 16, f"{dash * 0.6} {dash * 0.4}")
    else:
        frame = size // 7
        image = plate((size, size), theme.RUST, size // 6, size // 22 or 1)
        image.alpha_composite(
            plate((size - 2 * frame, size - 2 * frame), theme.PAPER, size // 12, 0), (frame, frame)
        )
    return Sticker.of(palette(), image, theme.MOSS)


@lru_cache(maxsize=384)
def trek_card(card: Card, size: Point) -> Canvas:
    """A card's number over its icon. Side by side, they would read as so many icons."""
    width, height = size
    own, on = ICON_PAINT[ICON_OF[card]]
    tile = _card_shape(size, own)
    number = str(NUMBER_OF[card])
    tile.text(number, (width // 2, height * 27 // 100), height * 44 // 100, on, align="centre", weight=BLACK)
    icon = glyph(ICON_OF[card], min(width * 3 // 4, height * 45 // 100), on)
    tile.blend_centred(icon, (width // 2, height * 71 // 100), ICON_OF[card])
    return tile


@lru_cache(maxsize=32)
def card_back(size: Point) -> Canvas:
    """A card that a plan cannot know yet."""
    tile = _card_shape(size, theme.PINE)
    tile.text("?", (size[0] // 2, size[1] // 2), 56, theme.SAGE, align="centre", weight=BLACK)
    return tile


def _card_shape(size: Point, colour: str) -> Canvas:
    tile = plain_card(palette(), size, theme.PAPER, 10)
    tile.panel((3, 3, size[0] - 3, size[1] - 3), colour, 8)
    return tile
