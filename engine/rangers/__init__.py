"""Computer players. `engine.rangers.<game>.RANGER` plays each game, and sees one seat's view alone."""

from importlib import import_module
from random import Random
from typing import Any

import msgspec

from engine.rangers.ranger import Level, Ranger


def ranger_for(game: str) -> Ranger[Any, Any]:
    ranger: Ranger[Any, Any] = import_module(f"{__name__}.{game}").RANGER
    return ranger


def seeded_by(view: object) -> Random:
    """A ranger's source of chance, so that the same view always gets the same answer."""
    return Random(msgspec.json.encode(view))


def choose(game: str, level: Level, view: Any) -> Any:
    """A ranger's action in the view of the seat to move."""
    return ranger_for(game).levels[level](view, seeded_by(view))


def hint(game: str, view: Any) -> tuple[Any, str]:
    """What the hard ranger would do, and a line on why."""
    action = choose(game, "hard", view)
    return action, ranger_for(game).explain(view, action)
