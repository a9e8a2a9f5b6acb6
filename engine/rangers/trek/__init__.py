"""Rangers for Trekking the National Parks. What needs numpy is loaded on first use."""

from engine.rangers.ranger import Ranger, deferred, ladder
from engine.rangers.trek.easy import easy
from engine.rangers.trek.normal import normal
from engine.trek.actions import Action
from engine.trek.view import SeatView

RANGER: Ranger[SeatView, Action] = Ranger(
    levels=ladder(easy, normal, hard=deferred(f"{__name__}.search:hard")),
    explain=deferred(f"{__name__}.explanations:explain"),
    model=f"{__name__}.model:MODEL",
)
