"""The column at the right: open parks, the next park, major parks and the face-up trek cards."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point, Sticker
from bot.drawing.people import Identity, inscribe
from bot.drawing.text import BLACK, MEDIUM
from bot.trek.pictures.layout import spots
from bot.trek.pictures.pieces import EMBER, SKIES, draw_points, palette, token, trek_card
from engine.trek.abilities import ABILITIES
from engine.trek.components import PLACES, TENT_POINTS, Icon
from engine.trek.guesses import can_afford
from engine.trek.payments import missing_icons
from engine.trek.view import Board, SeatView

LEFT, WIDTH, GAP = 1408, 340, 8
READY = "READY"
PARK, NEXT, MAJOR = (WIDTH, 140), (WIDTH, 84), (WIDTH, 108)
PARKS_TOP, NEXT_TOP, MAJORS_TOP, ROW_TOP = 42, 486, 610, 992


class Need(NamedTuple):
    """How near a hand is to paying for a park."""

    words: str = ""
    lacking: tuple[Icon, ...] = ()


def draw_headings(canvas: Canvas) -> None:
    headings = (
        ("PARKS TO EXPLORE", PARKS_TOP),
        (f"MAJOR PARKS · {TENT_POINTS} EACH", MAJORS_TOP),
        ("TREK CARDS", ROW_TOP),
    )
    for heading, top in headings:
        canvas.text(heading, (LEFT + 2, top - 19), 27, theme.GOLD, weight=BLACK)


def landscape(park: str) -> Image.Image:
    """A park's landscape. Parks that share one see it at different times of day."""
    by_scene = sorted(spots(), key=lambda place: spots()[place].scene)
    sky = SKIES[by_scene.index(park) % len(SKIES)]
    return sprites.artwork(f"trek/scenes.svg#{spots()[park].scene}", *PARK, sky)


@cache
def _scene(park: str, size: Point, *, rust: bool = False) -> Canvas:
    width, height = size
    view = landscape(park).crop((0, PARK[1] - height, *PARK))
    if rust:
        view = ImageOps.colorize(view.convert("L"), EMBER, theme.RUST, blackpoint=90, whitepoint=200)
    tile = Canvas(palette(), view)
    frame = f'<rect x="-3" y="-3" width="{width + 6}" height="{height + 6}" rx="15" fill="none"'
    tile.blend_at(sprites.render(f'{frame} stroke="{theme.NIGHT}" stroke-width="6"/>', width, height), (0, 0))
    return tile


@lru_cache(maxsize=128)
def _tent(who: Identity) -> Sticker:
    outline = f'fill="{who.colour}" stroke="{theme.PAPER}" stroke-width="2" stroke-linejoin="round"'
    image = sprites.shape(f'<path d="M21 1L36 11l5 24H1l5-24z" {outline}/>', 42, 36).copy()
    inscribe(image, who, (21, 21), 33)
    return Sticker.of(palette(), image, theme.RUST)


def _draw_cost(tile: Canvas, park: str, first: Point, size: int, lacking: tuple[Icon, ...]) -> None:
    cost = PLACES[park].cost
    for index, icon in enumerate(cost):
        missing = cost[index:].count(icon) <= lacking.count(icon)
        centre = first[0] + index * (size + 2), first[1]
        name = f"missing {icon}" if missing else icon
        tile.blend_centred(token(icon, size, missing=missing), centre, f"{name} for {park}")


def _draw_tag(tile: Canvas, words: str, corner: Point) -> None:
    left, top = corner
    colour, on_colour = (theme.GOLD, theme.INK) if words == READY else (theme.INK, theme.PAPER)
    if words:
        tile.panel((left, top, left + 104, top + 32), colour, 8)
        tile.text(words, (left + 52, top + 16), 26, on_colour, align="centre", weight=BLACK)


@lru_cache(maxsize=48)
def _park(park: str, need: Need) -> Canvas:
    tile = _scene(park, PARK).copy()
    draw_points(tile, PLACES[park].points, (31, 36), 58)
    name = PLACES[park].name
    tile.text(name, (60, 27), 34 if len(name) < 20 else 30, weight=BLACK, width=WIDTH - 66)
    size = 52 if need.words else 58
    _draw_cost(tile, park, (9 + size // 2, 132 - size // 2), size, need.lacking)
    _draw_tag(tile, need.words, (WIDTH - 111, 101))
    return tile


@lru_cache(maxsize=16)
def _next(park: str, lacking: tuple[Icon, ...]) -> Canvas:
    tile = Canvas.blank(palette(), NEXT, theme.NIGHT)
    tile.panel((0, 0, *NEXT), theme.PINE)
    draw_points(tile, PLACES[park].points, (31, 42), 48)
    tile.text(PLACES[park].name, (62, 18), 28, theme.PAPER, width=WIDTH - 70)
    tile.text("NEXT", (WIDTH - 12, 59), 27, theme.SAGE, align="right", weight=BLACK)
    _draw_cost(tile, park, (82, 59), 44, lacking)
    return tile


@lru_cache(maxsize=24)
def _major(park: str, need: Need) -> Canvas:
    tile = _scene(park, MAJOR, rust=True).copy()
    tile.text(PLACES[park].name, (12, 21), 32, theme.PAPER, weight=BLACK, width=WIDTH - 122)
    tile.text(ABILITIES[park].caption, (12, 91), 24, theme.PAPER, weight=MEDIUM, width=WIDTH - 24)
    _draw_cost(tile, park, (WIDTH - 81, 31), 50, need.lacking)
    _draw_tag(tile, need.words, (10, 42))
    return tile


def _need(park: str, seen: SeatView | None) -> Need:
    if seen is None:
        return Need()
    if park in seen.me.camps:
        return Need("CAMPED")
    lacking = tuple(missing_icons(park, seen.hand))
    return Need(READY if can_afford(park, seen.hand, seen.me.camps) else f"NEED {len(lacking)}", lacking)


def draw_sidebar(canvas: Canvas, board: Board, seen: SeatView | None = None) -> None:
    """With a seat's view, icons that its hand lacks are hollow and each park says how many."""
    for index, park in enumerate(board.parks):
        canvas.paste(_park(park, _need(park, seen)), (LEFT, PARKS_TOP + index * (PARK[1] + GAP)))
    canvas.paste(_next(board.next_park, _need(board.next_park, seen).lacking), (LEFT, NEXT_TOP))
    for index, park in enumerate(board.majors):
        canvas.paste(_major(park, _need(park, seen)), (LEFT, MAJORS_TOP + index * (MAJOR[1] + GAP)))
    canvas.text(f"Deck {board.deck_size}", (LEFT + WIDTH - 2, ROW_TOP - 19), 26, theme.SAGE, align="right")
    for index, card in enumerate(board.row):
        canvas.paste(trek_card(card, (64, 116)), (LEFT + index * 69, ROW_TOP))


def draw_tents(canvas: Canvas, board: Board, seats: Sequence[Identity]) -> None:
    for index, park in enumerate(board.majors):
        y = MAJORS_TOP + index * (MAJOR[1] + GAP) + 59
        campers = [who for who, player in zip(seats, board.players, strict=True) if park in player.camps]
        for pitch, who in enumerate(campers):
            canvas.paste_centred(
                _tent(who.nameless()), (LEFT + 32 + pitch * 43, y), f"tent of {who.initials} at {park}"
            )
