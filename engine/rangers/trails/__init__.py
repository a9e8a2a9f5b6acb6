"""Rangers for Trails. What needs numpy is loaded on first use."""

from engine.rangers.ranger import Ranger, deferred, ladder
from engine.rangers.trails.easy import easy
from engine.rangers.trails.normal import normal
from engine.trails.actions import Action
from engine.trails.view import SeatView

RANGER: Ranger[SeatView, Action] = Ranger(
    levels=ladder(easy, normal, hard=deferred(f"{__name__}.search:hard")),
    explain=deferred(f"{__name__}.explanations:explain"),
    model=f"{__name__}.model:MODEL",
)
