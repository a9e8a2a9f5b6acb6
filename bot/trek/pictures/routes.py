"""The latest moves and bumps, drawn on the map."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.people import Identity, marker
from bot.trek.pictures.chart import standings
from bot.trek.pictures.layout import label_clearance, spots
from bot.trek.pictures.pieces import disc, glyph
from engine.trek.components import START
from engine.trek.events import Moved
from engine.trek.view import Board

# Routes that share a trail run side by side, this far from its middle.
_LANES = (0, 11, -11, 22, -22)


@lru_cache(maxsize=320)
def _stroke(across: int, down: int, thickness: int) -> Image.Image:
    """The mask of a line through its middle."""
    width, height = abs(across) + thickness + 2, abs(down) + thickness + 2
    line = f"M{(width - across) / 2} {(height - down) / 2}l{across} {down}"
    markup = f'<path d="{line}" stroke="#000" stroke-width="{thickness}" stroke-linecap="round"/>'
    return sprites.render(markup, width, height).getchannel("A")


def _arrow(degrees: int, colour: str) -> Image.Image:
    return sprites.shape(
        f'<path d="M33 18L8 31l5-13L8 5z" transform="rotate({degrees} 18 18)" fill="{colour}"'
        f' stroke="{theme.INK}" stroke-width="2.5" stroke-linejoin="round"/>',
        36,
        36,
    )


def _trail(canvas: Canvas, origin: str, destination: str, colour: str, lane: int) -> None:
    (x, y), (end_x, end_y) = sorted((spots()[origin].at, spots()[destination].at))
    across, down = end_x - x, end_y - y
    length = math.hypot(across, down)
    centre = round(x + across / 2 - down * lane / length), round(y + down / 2 + across * lane / length)
    for paint, thickness in ((theme.INK, 15), (colour, 10)):
        canvas.stencil(_stroke(across, down, thickness), centre, paint)
    heading = math.degrees(math.atan2(down, across)) + (0 if spots()[origin].at == (x, y) else 180)
    canvas.stamp(_arrow(round(heading), colour), centre)


def _tumble(canvas: Canvas, origin: Point, landing: Point, colour: str) -> None:
    """A dotted arc, which passes behind the labels."""
    (x, y), across, down = origin, landing[0] - origin[0], landing[1] - origin[1]
    steps, bow = round(math.hypot(across, down) / 20), math.copysign(0.5, across)
    for step in range(1, steps):
        part = step / steps
        lift = bow * part * (1 - part)
        dot = round(x + across * part + down * lift), round(y + down * part - across * lift)
        if label_clearance(dot) > 4:
            canvas.stamp(disc(13, colour, theme.INK, 2), dot)


def draw_routes(canvas: Canvas, board: Board, seats: Sequence[Identity], moves: Sequence[Moved]) -> None:
    walked: Counter[frozenset[str]] = Counter()
    for move in moves:
        for origin, destination in pairwise(move.route):
            trail = frozenset((origin, destination))
            _trail(canvas, origin, destination, seats[move.seat].colour, _LANES[walked[trail] % len(_LANES)])
            walked[trail] += 1
    for move in moves:
        if move.bumped is not None:
            at, still_there = spots()[move.route[-1]].at, board.players[move.bumped].place == START
            landing = standings(board)[move.bumped] if still_there else spots()[START].at
            _tumble(canvas, at, landing, seats[move.bumped].colour)
            canvas.stamp(glyph("burst", 94, seats[move.bumped].colour), at)


def draw_origins(canvas: Canvas, board: Board, seats: Sequence[Identity], moves: Sequence[Moved]) -> None:
    """A small marker where each seat set out from, so that a route is known by more than its colour."""
    origins = {move.seat: move.route[0] for move in reversed(moves)}
    covered = {START, *board.stones, *(player.place for player in board.players)}
    for seat, place in origins.items():
        if place not in covered:
            canvas.stamp(marker(seats[seat], 36), spots()[place].at)
