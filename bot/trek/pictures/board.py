"""The public picture."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas
from bot.drawing.people import Person, identify
from bot.drawing.scoresheet import verdict
from bot.drawing.text import BLACK
from bot.trek.pictures.chart import draw_goals, draw_trekkers, trails, write_label
from bot.trek.pictures.layout import MAP, SIZE, TITLE, spots
from bot.trek.pictures.offers import draw_headings, draw_offers
from bot.trek.pictures.pieces import disc, palette, stone
from bot.trek.pictures.players import draw_banner, draw_players
from bot.trek.pictures.routes import draw_origins, draw_routes
from engine.trek.components import START
from engine.trek.events import Event, Moved
from engine.trek.view import Board


@cache
def _empty_board() -> Canvas:
    casing = trails(f'stroke="{theme.PAPER}" stroke-width="10"')
    tread = trails(f'stroke="{theme.BARK}" stroke-width="4.5"')
    land = sprites.render(sprites.source("trek/map.svg") + casing + tread, *MAP)
    canvas = Canvas.blank(palette(), SIZE, theme.NIGHT)
    canvas.paste(Canvas(palette(), land), (0, 0))
    for spot in spots().values():
        write_label(canvas, spot, spot.label, theme.INK, theme.PAPER)
    canvas.text("TREKKING", (TITLE[0], TITLE[1] - 12), 48, theme.PAPER, align="centre", weight=BLACK)
    canvas.text("THE NATIONAL PARKS", (TITLE[0], TITLE[1] + 22), 22, theme.PAPER, align="centre")
    draw_headings(canvas)
    return canvas


def draw_board(board: Board, people: Sequence[Person], recent: Sequence[Event]) -> Image.Image:
    """The table as everyone may see it, with the moves among `recent` marked."""
    canvas, seats = _empty_board().copy(), identify(people)
    moves = [event for event in recent if isinstance(event, Moved)]
    draw_routes(canvas, board, seats, moves)
    draw_goals(canvas, board)
    covered = {START, *(player.place for player in board.players)}
    for place, spot in spots().items():
        if colour := board.stones.get(place):
            canvas.stamp(stone(colour, 46), spot.at, f"{colour} stone at {place}")
        elif place not in covered:
            canvas.stamp(disc(24, theme.PAPER, theme.BARK, 4), spot.at)
    draw_origins(canvas, board, seats, moves)
    draw_trekkers(canvas, board, seats, board.to_move)
    draw_offers(canvas, board, seats)
    if board.outcome:
        draw_banner(canvas, board, verdict(board.outcome, seats), None)
    elif board.to_move is not None:
        draw_banner(canvas, board, f"{seats[board.to_move].label} to play", seats[board.to_move])
    draw_players(canvas, board, seats)
    return canvas.finish()
