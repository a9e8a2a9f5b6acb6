"""Trekking's palette and small parts: icons, stones and trek cards."""

from functools import cache, lru_cache

from PIL import Image

from bot.drawing import theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.palette import Palette
from bot.drawing.sprites import colours_in, shape, source, sprite
from bot.drawing.text import BLACK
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
    use = f'<use href="#{colour}" x="3" y="3" width="{size - 6}" height="{size - 6}" stroke-linejoin="round"'
    own = fill or STONE_PAINT[colour][0]
    layers = f'{use} stroke="{rim}" stroke-width="6"/>{use} color="{own}" stroke="{fill or theme.INK}" stroke-width="2"/>'
    symbols = source(PIECES).replace("<symbol ", '<symbol overflow="visible" ')
    return shape(f"<defs>{symbols}</defs>{layers}", size, size)


def points(canvas: Canvas, value: int, centre: Point, height: int) -> None:
    """The golden arrowhead with a score on it."""
    width = height * 52 // 60
    canvas.stamp(sprite("art/icons.svg#points", width, height), centre, "points")
    size = round(height * (0.56 if value < 100 else 0.42))
    canvas.text(str(value), (centre[0], centre[1] - height // 12), size, align="centre", weight=BLACK)


@lru_cache(maxsize=96)
def trek_card(card: Card, size: Point, ground: str) -> Canvas:
    (width, height), (own, on) = size, ICON_PAINT[ICON_OF[card]]
    tile = Canvas.blank(palette(), size, ground)
    tile.panel((0, 0, width, height), theme.PAPER, 10)
    tile.panel((3, 3, width - 3, height - 3), own, 8)
    number = str(NUMBER_OF[card])
    tile.text(number, (width // 2, height * 27 // 100), height * 44 // 100, on, align="centre", weight=BLACK)
    tile.stamp(glyph(ICON_OF[card], width * 3 // 4, on), (width // 2, height * 71 // 100), ICON_OF[card])
    return tile
