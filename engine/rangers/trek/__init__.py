"""Rangers for Trekking the National Parks. What needs numpy is loaded on first use."""

from engine.rangers.ranger import Ranger, deferred, mixed
from engine.rangers.trek.easy import easy
from engine.rangers.trek.planner import normal
from engine.trek.actions import Action
from engine.trek.view import SeatView

RANGER: Ranger[SeatView, Action] = Ranger(
    levels={
        "easy": easy,
        "gentle": mixed(easy, normal, 0.42),
        "casual": mixed(easy, normal, 0.76),
        "normal": normal,
        "hard": deferred(f"{__name__}.search:hard"),
    },
    explain=deferred(f"{__name__}.explanations:explain"),
    model=f"{__name__}.model:MODEL",
)
