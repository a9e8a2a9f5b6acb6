"""Whole games among computer players."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal

from engine.game import AnyGame
from engine.rangers import choose
from engine.rangers.ranger import Level

Contender = Level | Literal["random"]


def play_out(
    game: AnyGame, state: Any, seats: Sequence[Contender], seed: str
) -> Iterator[tuple[int, list[Any]]]:
    """Play `state` to its end in place, yielding each action's seat and events."""
    random = Random(seed)
    while (seat := game.to_move(state)) is not None:
        level = seats[seat]
        if level == "random":
            action = random.choice(game.legal_actions(state))
        else:
            action = choose(game.name, level, game.view(state, seat))
        yield seat, game.apply(state, action)
