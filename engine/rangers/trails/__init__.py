"""The rangers who play Trails."""

from random import Random

from engine.rangers.ranger import Ranger
from engine.rangers.trails.explanations import explain
from engine.rangers.trails.heuristics import greedy, planning
from engine.rangers.trails.lookahead import Lookahead, best
from engine.rangers.trails.network import trained
from engine.rangers.trails.search import deliberate
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.view import SeatView

_WHIM = 0.5  # Points by which easy misjudges an action.


def easy(view: SeatView, random: Random) -> Action:
    rated = Lookahead(TRAILS.sample(view, random), greedy).rate()
    return best({action: value + random.gauss(0, _WHIM) for action, value in rated.items()})


def normal(view: SeatView, random: Random) -> Action:
    return best(Lookahead(TRAILS.sample(view, random), planning).rate())


def hard(view: SeatView, random: Random) -> Action:
    return deliberate(view, random, trained().judge)


RANGER: Ranger[SeatView, Action] = Ranger({"easy": easy, "normal": normal, "hard": hard}, explain)
