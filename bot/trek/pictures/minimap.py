"""The panel's small map. It has no room for names, so each park is known by its distance."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point, Sticker
from bot.drawing.people import Identity
from bot.drawing.text import BLACK, MEDIUM
from bot.trek.pictures.layout import MAP, spots
from bot.trek.pictures.pieces import (
    MIDNIGHT,
    MOONLIGHT,
    STARLIGHT,
    Goal,
    disc,
    goal_mark,
    palette,
    stone,
    trekker,
)
from engine.trek.components import PLACES, START, Colour
from engine.trek.guesses import distances_from
from engine.trek.view import SeatView

SIZE = 500, 400
_LAND, _CORNER = (476, 340), (12, 8)
# Where each rival at START stands, from its centre, which is kept for one's own trekker.
_AROUND_START = ((36, -14), (-36, -14), (22, 32), (-22, 32))


def _at(place: str) -> Point:
    x, y = spots()[place].at
    return _CORNER[0] + x * _LAND[0] // MAP[0], _CORNER[1] + y * _LAND[1] // MAP[1]


@cache
def _empty_map() -> Canvas:
    """The map after dark, against which the pieces stand out."""
    day = sprites.artwork("trek/map.svg", MAP[0] // 2, MAP[1] // 2).convert("L").resize(_LAND)
    night = Image.new("RGB", (SIZE[0] - 8, _LAND[1] + 16), MIDNIGHT)
    land = ImageOps.colorize(day, MIDNIGHT, MOONLIGHT, blackpoint=150, whitepoint=200)
    night.paste(land, (_CORNER[0] - 4, _CORNER[1] - 4))
    canvas = Canvas.blank(palette(), SIZE, theme.NIGHT)
    canvas.panel((0, 0, *SIZE), MIDNIGHT)
    canvas.paste(Canvas.of(palette(), night), (4, 4))
    ends = [(_at(a), _at(b)) for a in PLACES for b in PLACES[a].trails if a < b]
    path = "".join(f"M{a[0]} {a[1]}L{b[0]} {b[1]}" for a, b in ends)
    dots = "".join('<circle cx="{}" cy="{}" r="4.5"/>'.format(*_at(place)) for place in PLACES)
    trails = f'<path d="{path}" stroke="{STARLIGHT}" stroke-width="2"/><g fill="{STARLIGHT}">{dots}</g>'
    canvas.blend_at(sprites.render(trails, *SIZE), (0, 0))
    canvas.blend_centred(disc(18, theme.INK, theme.PAPER, 3), _at(START))
    caption = "Numbers count the trails from you"
    canvas.text(caption, (SIZE[0] // 2, SIZE[1] - 24), 28, STARLIGHT, align="centre", weight=MEDIUM)
    return canvas


@cache
def _stone(colour: Colour) -> Sticker:
    return Sticker.of(palette(), stone(colour, 25), MOONLIGHT)


def draw_minimap(view: SeatView, seats: Sequence[Identity]) -> Canvas:
    canvas, board, trails_to = _empty_map().copy(), view.board, distances_from(view)
    goals: dict[str, Goal] = {park: "major" if PLACES[park].major else "open" for park in view.targets}
    if board.next_park:
        goals[board.next_park] = "next"
    for place, colour in board.stones.items():
        x, y = _at(place)
        aside = 17 if place in goals else 0  # So that it shows from behind the park's mark.
        canvas.paste_centred(_stone(colour), (x + aside, y + aside))
    for park, kind in goals.items():
        canvas.paste_centred(goal_mark(kind, 40), _at(park))
    waiting = iter(_AROUND_START)
    for seat in sorted(range(len(seats)), key=lambda seat: seat == view.seat):  # One's own goes on top.
        place = board.players[seat].place
        x, y = _at(place)
        across, down = next(waiting) if place == START and seat != view.seat else (0, 0)
        if seat == view.seat:
            canvas.blend_centred(disc(48, theme.WHITE, theme.INK, 2), (x + across, y + down))
        canvas.paste_centred(trekker(seats[seat], 36, MOONLIGHT), (x + across, y + down))
    for park in goals:
        if trails_to.get(park) and park not in view.occupied:
            canvas.text(str(trails_to[park]), _at(park), 27, align="centre", weight=BLACK)
    return canvas
