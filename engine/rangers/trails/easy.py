"""The easy ranger: takes what pays most right now, and misjudges a little."""

from random import Random

from engine.rangers.trails.lookahead import Lookahead
from engine.rangers.trails.score_estimate import tallies
from engine.rangers.value import best
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.state import State
from engine.trails.view import SeatView

NOISE = 0.5  # Points by which it misjudges an action.


def easy(view: SeatView, random: Random) -> Action:
    rated = Lookahead(TRAILS.sample(view, random)).rate_by(_points_and_pack)
    return best({action: value + random.gauss(0, NOISE) for action, value in rated.items()})


def _points_and_pack(state: State, seat: int) -> float:
    count = tallies(state)[seat]
    return count.points + 0.3 * count.birds + 0.45 * sum(state.hikers[seat].resources.values())
