"""Rangers for Trekking the National Parks."""

from engine.rangers.ranger import LEVELS, Ranger
from engine.rangers.trek.easy import easy
from engine.trek.actions import Action
from engine.trek.view import SeatView

RANGER: Ranger[SeatView, Action] = Ranger(
    dict.fromkeys(LEVELS, easy), lambda view, action: "It works towards the park that is least trouble."
)
