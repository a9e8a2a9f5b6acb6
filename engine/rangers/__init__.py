"""Computer players. `engine.rangers.<game>.RANGER` plays each game, and sees one seat's view alone."""

from importlib import import_module
from random import Random
from typing import Any

import msgspec

from engine.rangers.ranger import Level, Ranger


def ranger_for(game: str) -> Ranger[Any, Any]:
    ranger: Ranger[Any, Any] = import_module(f"{__name__}.{game}").RANGER
    return ranger


def choose(game: str, level: Level, view: Any) -> Any:
    """A ranger's action. Its chance is seeded by the view, so the same view gets the same answer."""
    return ranger_for(game).levels[level](view, Random(msgspec.json.encode(view)))
