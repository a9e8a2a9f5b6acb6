"""Rangers for Trekking the National Parks."""

from random import Random

from engine.rangers.ranger import Ranger
from engine.rangers.trek.easy import easy
from engine.rangers.trek.explanations import explain
from engine.rangers.trek.search import plan
from engine.rangers.trek.weights import Weights, tuned
from engine.trek.actions import Action
from engine.trek.view import SeatView

NORMAL_DEPTH, NORMAL_WIDTH = 2, 2
HARD_DEPTH, HARD_WIDTH = 7, 10


def normal(view: SeatView, random: Random) -> Action:
    return plan(view, random, Weights(), NORMAL_DEPTH, NORMAL_WIDTH)


def hard(view: SeatView, random: Random) -> Action:
    return plan(view, random, tuned().at_table_of(len(view.board.players)), HARD_DEPTH, HARD_WIDTH)


RANGER: Ranger[SeatView, Action] = Ranger({"easy": easy, "normal": normal, "hard": hard}, explain)
