"""The hard ranger's choice: close calls are played a little further, in several deals of the hidden cards."""

from random import Random
from statistics import fmean

from engine.chance import Chance
from engine.rangers.trails.lookahead import Judge, Lookahead, best, blur, play_turn
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.state import State
from engine.trails.view import SeatView

_CLOSE = 1.5  # Points behind the best action, within which another is worth a closer look.
_CANDIDATES = 3
_DEALS = 12
_ROUNDS = 1
_POSITIONS = 2500  # Judged for a move; a choice later in the turn gets half as many.
_TRUST = 0.7  # In what the deals add to the first impression.


def search(view: SeatView, random: Random, judge: Judge) -> Action:
    budget = _POSITIONS if view.stage == "move" else _POSITIONS // 2

    def counted(state: State, seat: int) -> float:
        nonlocal budget
        budget -= 1
        return judge(state, seat)

    rated = Lookahead(TRAILS.sample(view, random), counted).rate()
    surprises: dict[Action, list[float]] = {action: [] for action in rated}
    values = dict(rated)
    for deal in range(_DEALS):
        top = max(values.values())
        close = [action for action in values if values[action] > top - _CLOSE / (1 + deal / 6)]
        values = {action: values[action] for action in sorted(close, key=values.__getitem__)[-_CANDIDATES:]}
        if len(values) == 1 or budget <= 0:
            break
        world = TRAILS.sample(view, random)
        for action in values:
            surprises[action].append(_surprise(TRAILS.copy(world), action, counted))
            values[action] = rated[action] + _TRUST * (deal + 1) / (deal + 2) * fmean(surprises[action])
    return best(values)


def _surprise(state: State, action: Action, judge: Judge) -> float:
    """How much better things look some rounds after an action than they did as its turn ended.

    Comparing each position with what the next turn promises leaves out the luck of the seat's own dice.
    """
    seat, turn, seed = state.turn % len(state.hikers), state.turn, state.chance.seed
    position = blur(state, seat)
    TRAILS.apply(state, action)
    if state.turn == turn:
        position = play_turn(state, judge)[1]
    else:
        TRAILS.apply(position, action)
    surprise = 0.0
    for _ in range(_ROUNDS * len(state.hikers)):
        mover = TRAILS.to_move(state)
        if mover is None:
            break
        state.chance = Chance(f"{seed} {state.turn}")  # Every action meets the same dice.
        expected, reached = play_turn(state, judge)
        if mover == seat:
            surprise += expected - judge(position, seat)
            position = reached
        elif state.stage == "over":
            surprise += judge(blur(state, seat), seat) - judge(position, seat)
    return surprise
