"""Trekking's palette and small parts: icons, stones and trek cards."""

from functools import cache, lru_cache

from PIL import Image

from bot.drawing import theme
from bot.drawing.canvas import Canvas, Point, Sticker
from bot.drawing.palette import Palette
from bot.drawing.sprites import colours_in, render, shape, source, sprite
from bot.drawing.text import BLACK, emboss
from engine.trek.components import ICON_OF, NUMBER_OF, Card, Colour, Icon

PIECES = "trek/pieces.svg"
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


@lru_cache(maxsize=256)
def counter(colour: Colour | None, number: int, size: int, ground: str) -> Sticker:
    """A number on a stone, or on a plain disc."""
    image = (stone(colour, size) if colour else disc(size, theme.PAPER, theme.INK, 2)).copy()
    height = round(size * (0.54 if colour else 0.7))
    emboss(
        image, str(number), (size // 2, size // 2), height, STONE_PAINT[colour][1] if colour else theme.INK
    )
    return Sticker.of(palette(), image, ground)


def plate(size: Point, fill: str, radius: int, line: int) -> Image.Image:
    """A rounded rectangle outlined in ink."""
    width, height = size
    box = f'x="{line / 2}" y="{line / 2}" width="{width - line}" height="{height - line}" rx="{radius}"'
    return render(f'<rect {box} fill="{fill}" stroke="{theme.INK}" stroke-width="{line}"/>', width, height)


def draw_points(canvas: Canvas, value: int, centre: Point, height: int) -> None:
    """The golden arrowhead with a score on it."""
    width = height * 52 // 60
    canvas.blend_centred(sprite("art/icons.svg#points", width, height), centre, "points")
    size = round(height * (0.56 if value < 100 else 0.42))
    canvas.text(str(value), (centre[0], centre[1] - height // 12), size, align="centre", weight=BLACK)


@lru_cache(maxsize=100)
def trek_card(card: Card | None, size: Point) -> Canvas:
    """A card, or the empty slot for one."""
    width, height = size
    tile = Canvas.blank(palette(), size, theme.NIGHT)
    if card is None:
        tile.panel((0, 0, width, height), theme.PINE, 10)
        return tile
    own, on = ICON_PAINT[ICON_OF[card]]
    tile.panel((0, 0, width, height), theme.PAPER, 10)
    tile.panel((3, 3, width - 3, height - 3), own, 8)
    number = str(NUMBER_OF[card])
    tile.text(number, (width // 2, height * 27 // 100), height * 44 // 100, on, align="centre", weight=BLACK)
    tile.blend_centred(
        glyph(ICON_OF[card], width * 3 // 4, on), (width // 2, height * 71 // 100), ICON_OF[card]
    )
    return tile
