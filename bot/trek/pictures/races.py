"""The panel's table of who holds which stones, what that earns, and everyone's points."""

from collections.abc import Sequence
from functools import cache, lru_cache

from bot.drawing import theme
from bot.drawing.canvas import Canvas, plain_card
from bot.drawing.people import Identity
from bot.drawing.sprites import sprite
from bot.drawing.text import BLACK, MEDIUM, measure
from bot.trek.pictures.pieces import palette, stone, trekker
from bot.trek.pictures.tally import Holding, Tally, tallies
from engine.english import counted
from engine.trek.components import PARKS_TO_END, STONES
from engine.trek.view import SeatView

WIDTH, HEIGHT, HEAD = 544, 400, 75
CELLS_LEFT, CELL = 196, (52, 60)
PITCH = CELL[0] + 3
POINTS_X = WIDTH - 37
ROOMY = 100  # A row this tall gives the name a line of its own.


@cache
def _head() -> Canvas:
    tile = Canvas.blank(palette(), (WIDTH, HEAD), theme.NIGHT)
    tile.text("STONES", (2, 18), 27, theme.GOLD, weight=BLACK)
    tile.blend_centred(sprite("art/icons.svg#crown", 26, 26, theme.GOLD), (15, 54), "crown")
    tile.text("Most earns", (34, 55), 27, theme.PAPER, weight=MEDIUM)
    for index, (colour, worth) in enumerate(STONES.items()):
        x = CELLS_LEFT + index * PITCH + CELL[0] // 2
        tile.blend_centred(stone(colour, 42), (x, 21), colour)
        tile.text(str(worth.most), (x, 56), 28, theme.GOLD, align="centre", weight=BLACK)
    tile.blend_centred(sprite("art/icons.svg#points", 42, 48), (POINTS_X, 40), "points")
    return tile


@lru_cache(maxsize=256)
def _cell(holding: Holding, ground: str) -> Canvas:
    """A count of stones, over the bonus that it earns: on gold for most, and on sage for second."""
    tile, middle = Canvas.blank(palette(), CELL, ground), CELL[0] // 2
    if holding.bonus:
        tile.panel((0, 0, *CELL), theme.GOLD if holding.leads else theme.SAGE, 8)
        tile.text(str(holding.stones), (middle, 17), 32, align="centre", weight=BLACK)
        tile.text(f"+{holding.bonus}", (middle, 45), 27, align="centre", weight=MEDIUM)
    else:
        ink = theme.INK if ground == theme.PAPER else theme.PAPER
        tile.text(
            str(holding.stones or "–"),
            (middle, 30),
            32,
            ink if holding.stones else theme.MOSS,
            align="centre",
        )
    return tile


def _shortened(name: str, size: int, width: int) -> str:
    """A name cut to fit, where smaller lettering would be too small."""
    while measure(name, size) > width:
        name = name.removesuffix("…")[:-1].rstrip() + "…"
    return name


@lru_cache(maxsize=32)  # Most rows stay as they are through a turn.
def _row(who: Identity, tally: Tally, height: int, own: bool) -> Canvas:
    ink, ground = (theme.INK, theme.PAPER) if own else (theme.PAPER, theme.PINE)
    tile = plain_card(palette(), (WIDTH, height), ground, 10)
    name, parks = "You" if own else who.label, f"{len(tally.parks)}/{PARKS_TO_END} parks"
    if height >= ROOMY:
        spare = (height - ROOMY) // 3  # Shared out above, between and below the two lines.
        name_y, y = 21 + spare, height - 33 - spare
        tile.paste_centred(trekker(who, 40, ground), (28, name_y + 1), "marker")
        tile.text(name, (54, name_y), 35, ink, width=WIDTH - 64)
        tile.text(parks, (54, y - 14), 27, ink, weight=MEDIUM)
        tile.text(counted(tally.cards, "card"), (54, y + 15), 27, ink, weight=MEDIUM)
    else:
        y = height // 2
        tile.paste_centred(trekker(who, 46, ground), (28, y), "marker")
        tile.text(_shortened(name, 27, CELLS_LEFT - 58), (54, y - 15), 27, ink)
        tile.text(parks, (54, y + 14), 27, ink, weight=MEDIUM)
    for index, holding in enumerate(tally.holdings):
        tile.paste(_cell(holding, ground), (CELLS_LEFT + index * PITCH, y - CELL[1] // 2))
    tile.text(
        str(tally.points), (POINTS_X, y), 44 if tally.points < 100 else 36, ink, align="centre", weight=BLACK
    )
    return tile


def draw_races(view: SeatView, seats: Sequence[Identity]) -> Canvas:
    """A row for each seat, in the order of play."""
    canvas = Canvas.blank(palette(), (WIDTH, HEIGHT), theme.NIGHT)
    canvas.paste(_head(), (0, 0))
    pitch = (HEIGHT - HEAD + 3) // len(seats)
    for seat, (who, tally) in enumerate(zip(seats, tallies(view.board), strict=True)):
        canvas.paste(_row(who, tally, pitch - 3, seat == view.seat), (0, HEAD + seat * pitch))
    return canvas
