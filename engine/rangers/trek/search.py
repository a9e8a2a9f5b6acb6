"""The hard ranger: rates its whole turn with the network, and plays close calls on over sampled hands."""

from random import Random

from engine.rangers.network import trained
from engine.rangers.second_look import Look, second_look
from engine.rangers.trek.model import MODEL, rate_turn
from engine.rangers.trek.normal import FEW_STONES, LONG_GAME, normal
from engine.rangers.trek.shortlist import shortlist
from engine.rangers.value import Value
from engine.trek import TREK
from engine.trek.actions import Action, Camp, Draw, Explore, Move
from engine.trek.components import PARKS_TO_END
from engine.trek.guesses import can_afford
from engine.trek.view import Board, SeatView

USUAL = Look(close=0.035, heats=((4, 3), (3, 3), (2, 4)), rounds=2)
# The network misjudges most who can end the game and when, and by then only winning matters.
NEAR_THE_END = Look(close=0.12, heats=((6, 3), (3, 4), (2, 6)), rounds=2, margin=0.25)


def hard(view: SeatView, random: Random) -> Action:
    board = view.board
    if board.round >= LONG_GAME:  # The network would put off a loss for ever.
        return normal(view, random)
    sure = _sure_things(view, random)
    rated = rate_turn(trained(TREK.name), view, random, sure)
    look = NEAR_THE_END if _may_end_soon(board) else USUAL
    if len(board.players) > 2:
        look = look._replace(rounds=1)
    candidates = {action: rated[action] for action in sure} or _one_of_each_kind(rated)
    return second_look(MODEL, view, candidates, look, random)


def _may_end_soon(board: Board) -> bool:
    return len(board.stones) <= FEW_STONES or any(len(p.parks) >= PARKS_TO_END - 1 for p in board.players)


def _one_of_each_kind(rated: dict[Action, Value]) -> dict[Action, Value]:
    """Only the best way to pay for each move or visit, since its other ways would crowd out the rest."""
    kinds: dict[object, Action] = {}
    for action in sorted(rated, key=rated.__getitem__, reverse=True):
        visit = isinstance(action, Explore | Camp)
        kinds.setdefault(action.destination if isinstance(action, Move) else visit or action, action)
    return {action: rated[action] for action in kinds.values()}


def _sure_things(view: SeatView, random: Random) -> list[Action]:
    """The ways to explore here within this turn, unless that would end the game.

    To a search, a park now and the same park a turn later look much alike, so it might put one off for long.
    """
    me, board = view.me, view.board
    if me.place not in board.parks or board.choice or board.final_round or len(me.parks) == PARKS_TO_END - 1:
        return []
    visits: list[Action] = [
        each for each in shortlist(TREK.sample(view, random)) if isinstance(each, Explore)
    ]
    if visits or board.actions_left == 1:
        return visits
    return [Draw(card) for card in board.row if can_afford(me.place, (*view.hand, card), me.camps)]
