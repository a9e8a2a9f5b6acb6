"""The column at the right: open parks, the next park, major parks and the face-up trek cards."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.people import Identity, inscribe
from bot.drawing.text import BLACK, MEDIUM
from bot.trek.pictures.layout import spots
from bot.trek.pictures.pieces import EMBER, SKIES, palette, points, token, trek_card
from engine.trek import components
from engine.trek.components import PLACES, TENT_POINTS, Icon
from engine.trek.options import can_afford
from engine.trek.payments import missing_icons
from engine.trek.view import Board, SeatView

LEFT, WIDTH = 1408, 340
PARK, NEXT, MAJOR = (WIDTH, 140), (WIDTH, 84), (WIDTH, 108)
PARKS_TOP, NEXT_TOP, MAJORS_TOP, ROW_TOP = 42, 486, 610, 992
ABILITIES = {
    components.ACADIA: "Any 2 cards count as any icon",
    components.DENALI: "Draw 2 cards, once",
    components.EVERGLADES: "Swap a stone, once",
    components.GRAND_CANYON: "Moves may go 1 trail further",
    components.HAWAII: "Step 1 trail after exploring",
    components.YELLOWSTONE: "Draw a card after exploring",
}


def draw_headings(canvas: Canvas) -> None:
    headings = (
        ("PARKS TO EXPLORE", PARKS_TOP),
        (f"MAJOR PARKS · {TENT_POINTS} EACH", MAJORS_TOP),
        ("TREK CARDS", ROW_TOP),
    )
    for heading, top in headings:
        canvas.text(heading, (LEFT + 2, top - 19), 27, theme.GOLD, weight=BLACK)


def _scene(park: str, size: Point, *, rust: bool = False) -> Canvas:
    width, height = size
    scene = spots()[park].scene
    # Parks that share a scene see it at different times of day.
    by_scene = sorted(spots(), key=lambda place: spots()[place].scene)
    sky = SKIES[by_scene.index(park) % len(SKIES)]
    view = sprites.artwork(f"trek/scenes.svg#{scene}", *PARK, sky).crop((0, PARK[1] - height, *PARK))
    if rust:
        view = ImageOps.colorize(view.convert("L"), EMBER, theme.RUST, blackpoint=60, whitepoint=210)
    tile = Canvas(palette(), view)
    frame = f'<rect x="-3" y="-3" width="{width + 6}" height="{height + 6}" rx="15" fill="none"'
    tile.overlay(sprites.shape(f'{frame} stroke="{theme.NIGHT}" stroke-width="6"/>', width, height), (0, 0))
    return tile


@cache
def _park(park: str) -> Canvas:
    tile = _scene(park, PARK)
    points(tile, PLACES[park].points, (31, 36), 58)
    tile.text(PLACES[park].name, (62, 27), 35, weight=BLACK, width=WIDTH - 68)
    return tile


@cache
def _next(park: str) -> Canvas:
    tile = Canvas.blank(palette(), NEXT, theme.NIGHT)
    tile.panel((0, 0, *NEXT), theme.PINE)
    points(tile, PLACES[park].points, (31, 42), 48)
    tile.text(PLACES[park].name, (62, 19), 28, theme.PAPER, width=WIDTH - 70)
    tile.text("NEXT", (WIDTH - 12, 59), 27, theme.SAGE, align="right", weight=BLACK)
    return tile


@cache
def _major(park: str) -> Canvas:
    tile = _scene(park, MAJOR, rust=True)
    tile.text(PLACES[park].name, (12, 22), 32, theme.PAPER, weight=BLACK, width=WIDTH - 122)
    tile.text(ABILITIES[park], (12, 90), 24, theme.PAPER, weight=MEDIUM, width=WIDTH - 24)
    return tile


@lru_cache(maxsize=128)
def _tent(who: Identity) -> Image.Image:
    outline = f'fill="{who.colour}" stroke="{theme.PAPER}" stroke-width="2" stroke-linejoin="round"'
    image = sprites.shape(f'<path d="M21 1L36 11l5 24H1l5-24z" {outline}/>', 42, 36).copy()
    inscribe(image, who, (21, 21), 33)
    return image


def _cost(canvas: Canvas, park: str, first: Point, size: int, seen: SeatView | None) -> None:
    """A park's icons; for a seat, ticked where its hand has them and hollow where not."""
    lacking: list[Icon] = missing_icons(park, seen.hand) if seen else []
    cost = PLACES[park].cost
    for index, icon in enumerate(cost):
        missing = cost[index:].count(icon) <= lacking.count(icon)
        centre = first[0] + index * (size + 2), first[1]
        canvas.stamp(token(icon, size, missing=missing), centre, f"{'missing ' * missing}{icon} for {park}")


def _verdict(canvas: Canvas, park: str, corner: Point, seen: SeatView) -> None:
    """A tag, by its top right corner, that says how near the hand is to paying for a park."""
    if park in seen.me.camps:
        words, colour, on_colour = "CAMPED", theme.INK, theme.SAGE
    elif can_afford(park, seen.hand, seen.me.camps):
        words, colour, on_colour = "READY", theme.GOLD, theme.INK
    else:
        words, colour, on_colour = f"NEED {len(missing_icons(park, seen.hand))}", theme.INK, theme.PAPER
    right, top = corner
    canvas.panel((right - 104, top, right, top + 32), colour, 8)
    canvas.text(words, (right - 52, top + 16), 26, on_colour, align="centre", weight=BLACK)


def draw_offers(
    canvas: Canvas, board: Board, seats: Sequence[Identity], seen: SeatView | None = None
) -> None:
    for index, park in enumerate(board.parks):
        top = PARKS_TOP + index * (PARK[1] + 8)
        canvas.paste(_park(park), (LEFT, top))
        _cost(canvas, park, (LEFT + 35, top + 105), 52, seen)
        if seen:
            _verdict(canvas, park, (LEFT + WIDTH - 7, top + 101), seen)
    canvas.paste(_next(board.next_park), (LEFT, NEXT_TOP))
    _cost(canvas, board.next_park, (LEFT + 82, NEXT_TOP + 58), 42, seen)
    for index, park in enumerate(board.majors):
        top = MAJORS_TOP + index * (MAJOR[1] + 8)
        canvas.paste(_major(park), (LEFT, top))
        _cost(
            canvas, park, (LEFT + WIDTH - 81, top + 31), 50, seen if seen and park in seen.targets else None
        )
        if seen:
            _verdict(canvas, park, (LEFT + 114, top + 42), seen)
            continue
        campers = [who for who, player in zip(seats, board.players, strict=True) if park in player.camps]
        for pitch, who in enumerate(campers):
            canvas.stamp(_tent(who), (LEFT + 32 + pitch * 43, top + 58), f"tent {who.initials}")
    canvas.text(f"Deck {board.deck_size}", (LEFT + WIDTH - 2, ROW_TOP - 19), 26, theme.SAGE, align="right")
    for index, card in enumerate(board.row):
        canvas.paste(trek_card(card, (64, 116), theme.NIGHT), (LEFT + index * 69, ROW_TOP))
