"""Rangers for Trails."""

from random import Random

from engine.rangers.ranger import Ranger
from engine.rangers.trails.easy import easy
from engine.rangers.trails.evaluation import evaluate
from engine.rangers.trails.explanations import explain
from engine.rangers.trails.lookahead import Lookahead, best
from engine.rangers.trails.network import trained
from engine.rangers.trails.search import search
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.view import SeatView


def normal(view: SeatView, random: Random) -> Action:
    return best(Lookahead(TRAILS.sample(view, random), evaluate).rate())


def hard(view: SeatView, random: Random) -> Action:
    return search(view, random, trained().judge)


RANGER: Ranger[SeatView, Action] = Ranger({"easy": easy, "normal": normal, "hard": hard}, explain)
