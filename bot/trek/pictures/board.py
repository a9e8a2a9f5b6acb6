"""The public picture."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Sticker
from bot.drawing.people import Person, identify
from bot.drawing.scoresheet import verdict
from bot.drawing.text import BLACK, fit
from bot.trek.pictures.layout import MAP, TITLE, spots
from bot.trek.pictures.map import backdrop, draw_goals, draw_trekkers, trails
from bot.trek.pictures.pieces import disc, palette, stone
from bot.trek.pictures.players import draw_banner, draw_players
from bot.trek.pictures.routes import draw_origins, draw_routes
from bot.trek.pictures.sidebar import draw_sidebar, draw_tents
from engine.trek.components import START, Colour
from engine.trek.events import Event, Moved
from engine.trek.view import Board


@cache
def _empty_board() -> Canvas:
    casing = trails(f'stroke="{theme.PAPER}" stroke-width="10"')
    tread = trails(f'stroke="{theme.BARK}" stroke-width="4.5" stroke-dasharray="16 5"')
    land = sprites.render(sprites.source("trek/map.svg") + casing + tread, *MAP)
    canvas = backdrop(land, theme.INK, theme.PAPER)
    canvas.text("TREKKING", (TITLE[0], TITLE[1] - 12), 48, theme.PAPER, align="centre", weight=BLACK)
    canvas.text("THE NATIONAL PARKS", (TITLE[0], TITLE[1] + 22), 22, theme.PAPER, align="centre")
    return canvas


@cache
def _piece(colour: Colour | None) -> Sticker:
    return Sticker.of(
        palette(), stone(colour, 48) if colour else disc(24, theme.PAPER, theme.BARK, 4), theme.SAGE
    )


def draw_board(board: Board, people: Sequence[Person], recent: Sequence[Event]) -> Image.Image:
    """The table as everyone may see it, with the moves among `recent` marked."""
    canvas, seats = _empty_board().copy(), identify(people)
    moves = [event for event in recent if isinstance(event, Moved)]
    draw_routes(canvas, board, seats, moves)
    draw_goals(canvas, board)
    covered = {START, *(player.place for player in board.players)}
    for place, spot in spots().items():
        if colour := board.stones.get(place):
            canvas.paste_centred(_piece(colour), spot.at, f"{colour} stone at {place}")
        elif place not in covered:
            canvas.paste_centred(_piece(None), spot.at)
    draw_origins(canvas, board, seats, moves)
    draw_trekkers(canvas, board, seats, board.to_move)
    draw_sidebar(canvas, board)
    draw_tents(canvas, board, seats)
    if board.outcome:
        draw_banner(canvas, board, verdict(board.outcome, seats), None)
    elif board.to_move is not None:
        who = seats[board.to_move]
        draw_banner(canvas, board, f"{fit(who.label, 40, 560)[0]} to play", who)
    draw_players(canvas, board, seats)
    return canvas.finish()
