"""The hard ranger: rates its whole turn with the network, and plays close calls on over sampled cards."""

from random import Random

from engine.rangers.network import trained
from engine.rangers.second_look import Look, second_look
from engine.rangers.trails.model import MODEL, rate_turn
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.components import STRIDE, TRAIL_END
from engine.trails.view import Board, SeatView

USUAL = Look(close=0.045, heats=((3, 5), (2, 5), (2, 8)), rounds=1)
# Two rounds further is then the end of the game, where little is left to guess and only winning matters.
AT_SUNSET = Look(close=0.25, heats=((4, 5), (3, 5), (2, 10)), rounds=2, margin=0.25)


def hard(view: SeatView, random: Random) -> Action:
    rated = rate_turn(trained(TRAILS.name), view, random, ())
    # Actions of the very same value are one turn in different orders.
    distinct = {action: value for value, action in {rated[each]: each for each in reversed(rated)}.items()}
    return second_look(MODEL, view, distinct, AT_SUNSET if _may_end_soon(view.board) else USUAL, random)


def _may_end_soon(board: Board) -> bool:
    near = any(p.facing > 0 and (p.canteen or TRAIL_END - p.tile <= STRIDE) for p in board.players)
    return board.final_round or (near and board.sun == len(board.sun_rewards) - 1)
