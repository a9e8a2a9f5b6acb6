"""The map, and what stands on it in both the public and the private picture."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.people import Identity, marker
from bot.drawing.text import BLACK
from bot.trek.pictures.layout import LABEL_LEADING, LABEL_SIZE, Spot, spots
from bot.trek.pictures.pieces import disc, glyph, palette
from engine.trek.components import PLACES, START
from engine.trek.view import Board

TREKKER, WAITING = 58, 52
# Around the sign at START, by how many stand there.
_AROUND_START = (
    ((0, -46),),
    ((-27, -46), (27, -46)),
    ((-53, -46), (0, -46), (53, -46)),
    ((-27, -46), (27, -46), (-27, 46), (27, 46)),
    ((-53, -46), (0, -46), (53, -46), (-27, 46), (27, 46)),
)


def trails(style: str) -> str:
    """Every trail, as an SVG path with these attributes."""
    ends = [(spots()[a].at, spots()[b].at) for a in PLACES for b in PLACES[a].trails if a < b]
    return f'<path {style} d="' + "".join(f"M{a[0]} {a[1]}L{b[0]} {b[1]}" for a, b in ends) + '"/>'


def write_label(canvas: Canvas, spot: Spot, at: Point, colour: str, halo: str | None = None) -> None:
    top = at[1] - LABEL_LEADING * (len(spot.lines) - 1) // 2 - 1
    for row, line in enumerate(spot.lines):
        canvas.text(line, (at[0], top + row * LABEL_LEADING), LABEL_SIZE, colour, align="centre", halo=halo)


def plaque(canvas: Canvas, place: str, colour: str, on_colour: str) -> None:
    """Put a place's name on a coloured plate, over its plain label."""
    canvas.stamp(_plaque(place, colour, on_colour), spots()[place].label)


@lru_cache(maxsize=192)
def _plaque(place: str, colour: str, on_colour: str) -> Image.Image:
    left, top, right, bottom = spots()[place].label_box
    width, height = right - left, bottom - top
    tile = Canvas.blank(palette(), (width, height), colour)
    write_label(tile, spots()[place], (width // 2, height // 2), on_colour)
    image = tile.image.convert("RGBA")
    plate = f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="8" stroke="{theme.INK}" stroke-width="2"'
    image.alpha_composite(sprites.render(f'{plate} fill="none"/>', width, height))
    image.putalpha(sprites.render(f"{plate}/>", width, height).getchannel("A"))
    return image


def draw_goals(canvas: Canvas, board: Board) -> None:
    """Ring and name the open parks, the next one and the major parks."""
    tile = f'<rect x="2" y="2" width="62" height="62" rx="12" fill="{theme.RUST}" stroke="{theme.INK}" stroke-width="3"/>'
    goals = [
        (board.majors, sprites.shape(tile, 66, 66), theme.RUST, theme.PAPER),
        ([board.next_park], disc(66, theme.PAPER, theme.INK, 4, "9 5.98"), theme.PAPER, theme.INK),
        (board.parks, glyph("burst", 82, theme.GOLD), theme.INK, theme.GOLD),
    ]
    for places, ring, colour, on_colour in goals:
        for place in places:
            canvas.stamp(ring, spots()[place].at)
            plaque(canvas, place, colour, on_colour)


@cache
def _start_sign() -> Image.Image:
    plate = f'<path d="M14 2h84l12 18-12 18H14L2 20z" fill="{theme.INK}" stroke="{theme.PAPER}" stroke-width="3"/>'
    image = sprites.render(plate, 112, 40)
    words = Canvas.blank(palette(), (84, 30), theme.INK)
    words.text("START", (42, 15), 28, theme.PAPER, align="centre", weight=BLACK)
    image.paste(words.image.convert("RGB"), (14, 5))
    return image


def standings(board: Board) -> list[Point]:
    """Where each seat's marker goes."""
    waiting = [seat for seat, player in enumerate(board.players) if player.place == START]
    beside = dict(zip(waiting, _AROUND_START[len(waiting) - 1], strict=False))
    found = []
    for seat, player in enumerate(board.players):
        (x, y), (across, down) = spots()[player.place].at, beside.get(seat, (0, 0))
        found.append((x + across, y + down))
    return found


def draw_trekkers(canvas: Canvas, board: Board, seats: Sequence[Identity], focus: int | None) -> None:
    """Everyone's marker, with a ring around that of `focus`."""
    centres = standings(board)
    sizes = [WAITING if player.place == START else TREKKER for player in board.players]
    if focus is not None:
        canvas.stamp(disc(sizes[focus] + 16, theme.WHITE, theme.INK, 3), centres[focus])
    canvas.stamp(_start_sign(), spots()[START].at, START)
    for who, player, centre, size in zip(seats, board.players, centres, sizes, strict=True):
        if player.place not in (START, *board.parks, *board.majors):
            plaque(canvas, player.place, who.colour, who.on_colour)
        canvas.stamp(marker(who, size), centre, f"trekker {who.initials}")
