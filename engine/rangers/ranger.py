"""What a game's computer players provide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, get_args

from engine.game import A, V

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class Ranger(Generic[V, A]):
    levels: Mapping[Level, Callable[[V, Random], A]]
    """For each level, its action in the view of the seat to move."""

    explain: Callable[[V, A], str]
    """One line on why an action is good, from what that seat can see."""
