"""The hard ranger's choice: close calls are played a little further, in several deals of the hidden cards."""

from random import Random
from statistics import fmean

from engine.chance import Chance
from engine.rangers.trails.lookahead import Judge, Lookahead, best, hide_secrets, play_turn
from engine.trails import TRAILS
from engine.trails.actions import Action, KeepPhoto, TakePhoto
from engine.trails.choices import SKIP
from engine.trails.state import State
from engine.trails.view import SeatView

_CLOSE = 1.0  # How far behind the best an action may be and still get a closer look, at the first deal.
_CANDIDATES = 3
_DEALS = 6
_POSITIONS = 1200  # Judged for a move; a choice later in the turn gets a third as many.
_TRUST = 0.8  # In what the deals add to the first impression.


def search(view: SeatView, random: Random, judge: Judge) -> Action:
    budget = _POSITIONS if view.stage == "move" else _POSITIONS // 3

    def metered(state: State, seat: int) -> float:
        nonlocal budget
        budget -= 1
        return judge(state, seat)

    rated = Lookahead(TRAILS.sample(view, random), metered).rate()
    if _needs_no_search(view):
        return best(rated)
    if view.tasks and best(rated) != SKIP:
        del rated[SKIP]
    surprises: dict[Action, list[float]] = {action: [] for action in rated}
    values = dict(rated)
    for deal in range(_DEALS):
        top = max(values.values())
        close = [action for action in values if values[action] > top - _CLOSE / (1 + deal / 2)]
        values = {action: values[action] for action in sorted(close, key=values.__getitem__)[-_CANDIDATES:]}
        if len(values) == 1 or budget <= 0:
            break
        world = TRAILS.sample(view, random)
        for action in values:
            surprises[action].append(_surprise(TRAILS.copy(world), action, metered))
            values[action] = rated[action] + _TRUST * (deal + 1) / (deal + 2) * fmean(surprises[action])
    return best(values)


def _needs_no_search(view: SeatView) -> bool:
    """Whether a few deals would only add noise: to a choice of photo, or once the last move is made."""
    photo = any(type(action) in (TakePhoto, KeepPhoto) for action in view.actions)
    return photo or (view.board.final_round and view.stage != "move")


def _surprise(state: State, action: Action, judge: Judge) -> float:
    """How much better things look a round after an action than they did as its turn ended.

    Comparing each position with what the next turn promises leaves out the luck of the seat's own dice.
    """
    seat, turn, seed = state.turn % len(state.hikers), state.turn, state.chance.seed
    position = hide_secrets(state, seat)
    TRAILS.apply(state, action)
    if state.turn == turn:
        position = play_turn(state, judge)[1]
    else:
        TRAILS.apply(position, action)
    while (mover := TRAILS.to_move(state)) is not None:
        state.chance = Chance(f"{seed} {state.turn}")  # Every action meets the same dice.
        if mover == seat:
            return max(Lookahead(state, judge).rate().values()) - judge(position, seat)
        play_turn(state, judge)
    return judge(hide_secrets(state, seat), seat) - judge(position, seat)
