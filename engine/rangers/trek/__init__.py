"""Rangers for Trekking the National Parks. The trained ones are loaded on first use, as they need numpy."""

from engine.rangers.ranger import Ranger, deferred, mixed
from engine.rangers.trek.easy import easy
from engine.rangers.trek.normal import normal
from engine.trek.actions import Action
from engine.trek.view import SeatView

RANGER: Ranger[SeatView, Action] = Ranger(
    levels={
        "easy": easy,
        "casual": mixed(easy, normal, 0.6),
        "normal": normal,
        "skilled": deferred(f"{__name__}.search:skilled"),
        "hard": deferred(f"{__name__}.search:hard"),
    },
    explain=deferred(f"{__name__}.explanations:explain"),
    model=f"{__name__}.model:MODEL",
)
