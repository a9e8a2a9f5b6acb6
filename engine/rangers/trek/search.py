"""The hard ranger: follows the planner, and plays endings out over sampled hands."""

from random import Random

from engine.rangers.network import trained
from engine.rangers.playouts import play_on
from engine.rangers.trek.model import MODEL, rate_turn
from engine.rangers.trek.planner import LONG_GAME, deep_plan
from engine.rangers.trek.shortlist import shortlist
from engine.rangers.value import Value, best, mean
from engine.trek import TREK
from engine.trek.actions import Action, Draw, Explore
from engine.trek.components import PARKS_TO_END
from engine.trek.guesses import can_afford
from engine.trek.previews import triggers_end
from engine.trek.state import State
from engine.trek.view import SeatView

CANDIDATES = 6  # How many of the network's favourites are played out.
ENDING_DEALS = 20
SAFE_WIN = 0.95  # With such a chance it ends the game, and does not play on for a wider margin.
SURE_LOSS = 0.1  # With such a chance it does not end the game.


def hard(view: SeatView, random: Random) -> Action:
    planned = deep_plan(view, random)
    if view.board.round >= LONG_GAME:  # The network would put off a loss for ever.
        return planned
    state = TREK.sample(view, random)
    sure, explorations = _sure_things(view, state), _explorations(state)
    if sure:
        return planned if planned in sure else sure[0]
    if not (view.board.final_round or any(triggers_end(view, action) for action in [planned, *explorations])):
        return planned
    values = rate_turn(trained(TREK.name), view, random, [planned, *explorations])
    promising = sorted(values, key=values.__getitem__, reverse=True)[:CANDIDATES]
    candidates = list(dict.fromkeys([planned, *promising, *explorations]))
    if view.board.final_round:
        return best(_played_out(view, candidates, random))
    endings = _played_out(view, [action for action in candidates if triggers_end(view, action)], random)
    if endings[best(endings)][1] >= SAFE_WIN:
        return best(endings)
    if planned in endings and endings[planned][1] <= SURE_LOSS:
        return next((action for action in promising if action not in endings), planned)
    return planned


def _played_out(view: SeatView, actions: list[Action], random: Random) -> dict[Action, Value]:
    """The value of actions that end the game, with the rivals' last turns played in sampled deals."""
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
