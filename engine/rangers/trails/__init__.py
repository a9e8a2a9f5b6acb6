"""The rangers who play Trails."""

from random import Random

from engine.rangers.ranger import Ranger
from engine.rangers.trails.judges import greedy, planning
from engine.rangers.trails.lookahead import Lookahead
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.view import SeatView

_WHIM = 0.5  # Points by which easy misjudges an action.


def easy(view: SeatView, random: Random) -> Action:
    rated = Lookahead(TRAILS.sample(view, random), greedy).rate()
    return max(rated, key=lambda action: rated[action] + random.gauss(0, _WHIM))


def normal(view: SeatView, random: Random) -> Action:
    rated = Lookahead(TRAILS.sample(view, random), planning).rate()
    return max(rated, key=rated.__getitem__)


def explain(view: SeatView, action: Action) -> str:
    return "It looks best for your points and the badges ahead."


RANGER: Ranger[SeatView, Action] = Ranger({"easy": easy, "normal": normal, "hard": normal}, explain)
