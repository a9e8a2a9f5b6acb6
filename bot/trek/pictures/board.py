"""The public picture."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.drawing import theme
from bot.drawing.canvas import Canvas, Sticker
from bot.drawing.people import Person, identify
from bot.drawing.scoresheet import verdict
from bot.drawing.text import fit
from bot.trek.pictures.layout import SIZE, spots
from bot.trek.pictures.map import draw_goals, draw_trekkers, empty_map
from bot.trek.pictures.pieces import disc, palette, stone
from bot.trek.pictures.players import draw_banner, draw_players
from bot.trek.pictures.routes import draw_origins, draw_routes
from bot.trek.pictures.sidebar import draw_headings, draw_sidebar
from engine.trek.components import START, Colour
from engine.trek.events import Event, Moved
from engine.trek.view import Board


@cache
def _empty_board() -> Canvas:
    canvas = Canvas.blank(palette(), SIZE, theme.NIGHT)
    canvas.paste(empty_map(), (0, 0))
    for place in spots().keys() - {START}:
        canvas.paste_centred(_piece(None), spots()[place].at)
    draw_headings(canvas)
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
    painted_over = {*board.parks, *board.majors, board.next_park}.union(*(move.route for move in moves))
    for place in painted_over - {START, *board.stones}:
        canvas.paste_centred(_piece(None), spots()[place].at)
    for place, colour in board.stones.items():
        canvas.paste_centred(_piece(colour), spots()[place].at, f"{colour} stone at {place}")
    draw_origins(canvas, board, seats, moves)
    draw_trekkers(canvas, board, seats)
    draw_sidebar(canvas, board, seats)
    if board.outcome:
        draw_banner(canvas, board, verdict(board.outcome, seats), None)
    elif board.to_move is not None:
        who = seats[board.to_move]
        draw_banner(canvas, board, f"{fit(who.label, 40, 560)[0]} to play", who)
    draw_players(canvas, board, seats)
    return canvas.finish()
