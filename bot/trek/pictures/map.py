"""The map, and what stands on it in both the public and the private picture."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point, Sticker
from bot.drawing.people import Identity, marker
from bot.drawing.text import BOLD, emboss
from bot.trek.pictures.layout import LABEL_LEADING, LABEL_SIZE, SIZE, Spot, spots
from bot.trek.pictures.pieces import disc, glyph, palette, plate
from bot.trek.pictures.sidebar import draw_headings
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


def _lines(spot: Spot, centre: Point) -> list[tuple[str, Point]]:
    top = centre[1] - LABEL_LEADING * (len(spot.lines) - 1) // 2 - 1
    return [(line, (centre[0], top + row * LABEL_LEADING)) for row, line in enumerate(spot.lines)]


def backdrop(land: Image.Image, colour: str, halo: str) -> Canvas:
    """A whole picture with nothing on it but this map, its labels and the headings."""
    canvas = Canvas.blank(palette(), SIZE, theme.NIGHT)
    canvas.paste(Canvas(palette(), land), (0, 0))
    for spot in spots().values():
        for line, at in _lines(spot, spot.label):
            canvas.text(line, at, LABEL_SIZE, colour, align="centre", halo=halo)
    draw_headings(canvas)
    return canvas


def draw_plaque(canvas: Canvas, place: str, colour: str, on_colour: str) -> None:
    """Put a place's name on a coloured plate, over its plain label."""
    canvas.paste_centred(_plaque(place, colour, on_colour), spots()[place].label)


@lru_cache(maxsize=384)
def _plaque(place: str, colour: str, on_colour: str) -> Sticker:
    left, top, right, bottom = spots()[place].label_box
    image = plate((right - left, bottom - top), colour, 8, 2)
    for line, at in _lines(spots()[place], (image.width // 2, image.height // 2)):
        emboss(image, line, at, LABEL_SIZE, on_colour, BOLD)
    return Sticker.of(palette(), image, theme.MOSS)


@cache
def _rings() -> list[Sticker]:
    major, upcoming = plate((66, 66), theme.RUST, 12, 3), disc(66, theme.PAPER, theme.INK, 4, "9 5.98")
    return [
        Sticker.of(palette(), ring, theme.MOSS) for ring in (major, upcoming, glyph("burst", 82, theme.GOLD))
    ]


def draw_goals(canvas: Canvas, board: Board) -> None:
    """Ring and name the major parks, the next park and the open ones."""
    goals = (
        (board.majors, theme.RUST, theme.PAPER),
        ((board.next_park,), theme.PAPER, theme.INK),
        (board.parks, theme.INK, theme.GOLD),
    )
    for ring, (places, colour, on_colour) in zip(_rings(), goals, strict=True):
        for place in places:
            canvas.paste_centred(ring, spots()[place].at)
            draw_plaque(canvas, place, colour, on_colour)


@cache
def _start_sign() -> Image.Image:
    paint = f'fill="{theme.INK}" stroke="{theme.PAPER}" stroke-width="3"'
    image = sprites.render(f'<path d="M14 2h84l12 18-12 18H14L2 20z" {paint}/>', 112, 40)
    emboss(image, "START", (56, 20), 28, theme.PAPER)
    return image


def trekker_centres(board: Board) -> list[Point]:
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
    centres = trekker_centres(board)
    sizes = [WAITING if player.place == START else TREKKER for player in board.players]
    if focus is not None:
        canvas.blend_centred(disc(sizes[focus] + 16, theme.WHITE, theme.INK, 3), centres[focus])
    canvas.blend_centred(_start_sign(), spots()[START].at, START)
    for who, player, centre, size in zip(seats, board.players, centres, sizes, strict=True):
        if player.place not in (START, *board.parks, *board.majors):
            draw_plaque(canvas, player.place, who.colour, who.on_colour)
        canvas.blend_centred(marker(who, size), centre, f"trekker {who.initials}")
