"""The board's right-hand column: open parks, the next park, major parks and the face-up trek cards."""

from collections.abc import Sequence
from functools import cache

from bot.drawing import theme
from bot.drawing.canvas import Canvas, plain_card
from bot.drawing.people import Identity
from bot.drawing.text import BLACK
from bot.trek.pictures.park_cards import MAJOR, PARK, WIDTH, draw_cost, draw_tents, major_card, park_card
from bot.trek.pictures.pieces import draw_points, palette, trek_card
from engine.trek.components import PLACES, TENT_POINTS
from engine.trek.view import Board

LEFT, GAP = 1408, 8
NEXT = WIDTH, 84
PARKS_TOP, NEXT_TOP, MAJORS_TOP, ROW_TOP = 42, 486, 610, 992


def draw_headings(canvas: Canvas) -> None:
    headings = (
        ("PARKS TO EXPLORE", PARKS_TOP),
        (f"MAJOR PARKS · {TENT_POINTS} POINTS", MAJORS_TOP),
        ("FACE-UP CARDS", ROW_TOP),
    )
    for heading, top in headings:
        canvas.text(heading, (LEFT + 2, top - 19), 27, theme.GOLD, weight=BLACK)


@cache
def _next_card(park: str) -> Canvas:
    tile = plain_card(palette(), NEXT, theme.PINE, 12)
    draw_points(tile, PLACES[park].points, (31, 42), 48)
    tile.text(PLACES[park].name, (62, 18), 28, theme.PAPER, width=WIDTH - 70)
    tile.text("NEXT", (WIDTH - 12, 59), 27, theme.SAGE, align="right", weight=BLACK)
    draw_cost(tile, park, (82, 59), 44)
    return tile


def draw_sidebar(canvas: Canvas, board: Board, seats: Sequence[Identity]) -> None:
    for index, park in enumerate(board.parks):
        canvas.paste(park_card(park), (LEFT, PARKS_TOP + index * (PARK[1] + GAP)))
    canvas.paste(_next_card(board.next_park), (LEFT, NEXT_TOP))
    for index, park in enumerate(board.majors):
        corner = LEFT, MAJORS_TOP + index * (MAJOR[1] + GAP)
        canvas.paste(major_card(park), corner)
        campers = [who for who, player in zip(seats, board.players, strict=True) if park in player.camps]
        draw_tents(canvas, park, corner, campers)
    canvas.text(f"Deck {board.deck_size}", (LEFT + WIDTH - 2, ROW_TOP - 19), 26, theme.SAGE, align="right")
    for index, card in enumerate(board.row):
        canvas.paste(trek_card(card, (64, 116)), (LEFT + index * 69, ROW_TOP))
