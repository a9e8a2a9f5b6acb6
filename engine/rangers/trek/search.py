"""The hard ranger: searches its turn, gets a second opinion, and plays out endings."""

from random import Random

from engine.rangers.network import trained
from engine.rangers.playouts import play_on
from engine.rangers.trek.model import MODEL, rate_turn
from engine.rangers.trek.normal import LONG_GAME, normal, second_opinion
from engine.rangers.trek.shortlist import shortlist
from engine.rangers.value import Value, best, mean
from engine.trek import TREK
from engine.trek.actions import Action, Draw, Explore
from engine.trek.components import PARKS_TO_END
from engine.trek.guesses import can_afford
from engine.trek.previews import triggers_end
from engine.trek.state import State
from engine.trek.view import SeatView

CANDIDATES, CLOSE = 6, 0.06  # How many actions get a second look, and how far behind in worth they may be.
PLANNED_POINT = 0.035  # The worth of a point by the rules of thumb.
ENDING_DEALS = 20
SAFE_WIN = 0.95  # With such a chance it ends the game, and does not play on for a wider margin.


def hard(view: SeatView, random: Random) -> Action:
    if view.board.round >= LONG_GAME:  # The network would put off a loss for ever.
        return normal(view, random)
    state = TREK.sample(view, random)
    sure, explorations = _sure_things(view, state), _explorations(state)
    values = rate_turn(trained(TREK.name), view, random, [*sure, *explorations])
    rated = {action: values[action][0] for action in sure or values}
    promising = sorted(rated, key=rated.__getitem__, reverse=True)[:CANDIDATES]
    if view.board.final_round:
        return best(_played_out(view, promising, random))
    enders = [action for action in dict.fromkeys(promising + explorations) if triggers_end(view, action)]
    endings = _played_out(view, enders, random)
    if endings and endings[best(endings)][1] >= SAFE_WIN:
        return best(endings)
    rated |= {action: worth for action, (worth, _) in endings.items()}
    close = [action for action in promising if rated[action] > max(rated.values()) - CLOSE]
    if len(close) < 2 or view.board.choice or any(triggers_end(view, action) for action in close):
        return best(rated)
    # The network and the rules of thumb err in different places, so together they do better than either.
    points = second_opinion(view, close)
    return best({action: rated[action] + PLANNED_POINT * points[action] for action in close})


def _played_out(view: SeatView, actions: list[Action], random: Random) -> dict[Action, Value]:
    """The value of actions that end the game, with the rivals' last turns played in sampled deals."""
    if not actions:
        return {}
    deals = [TREK.sample(view, random) for _ in range(ENDING_DEALS)]
    found = play_on(MODEL, trained(TREK.name), deals, actions, 1)
    return {
        action: mean([playout.value for playout in playouts if playout.value])
        for action, playouts in zip(actions, found, strict=True)
    }


def _explorations(state: State) -> list[Action]:
    return [action for action in shortlist(state) if isinstance(action, Explore)]


def _sure_things(view: SeatView, state: State) -> list[Action]:
    """The ways to explore here within this turn, unless that would end the game.

    To a search, a park now and the same park a turn later look much alike, so it might put one off for long.
    """
    me, board = view.me, view.board
    if me.place not in board.parks or board.choice or board.final_round or len(me.parks) == PARKS_TO_END - 1:
        return []
    visits = _explorations(state)
    if visits or board.actions_left == 1:
        return visits
    return [Draw(card) for card in board.row if can_afford(me.place, (*view.hand, card), me.camps)]
