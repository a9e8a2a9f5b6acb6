"""Plays games among any players, and keeps every decision."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.game import AnyGame, Outcome

Player = Callable[[Any], Any]
"""From a seat's view to its action."""


def record(game: AnyGame, players: Sequence[Player], deal: str) -> tuple[list[tuple[Any, Any]], Outcome]:
    """A game's decisions as a review takes them, and its outcome."""
    state, decisions = game.new(len(players), deal, ()), []
    while (seat := game.to_move(state)) is not None:
        decisions.append((game.copy(state), players[seat](game.view(state, seat))))
        game.apply(state, decisions[-1][1])
    return decisions, game.score(state)
