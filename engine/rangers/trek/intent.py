"""Finds what the hard ranger means an action for, from the line that its search chose."""

from random import Random
from typing import NamedTuple

from engine.rangers import choose
from engine.rangers.trek.planner import line_after
from engine.trek import TREK
from engine.trek.actions import Action
from engine.trek.view import SeatView


class Intent(NamedTuple):
    parks: list[str]  # Those that its line goes on to visit, in order.
    stones: list[str]  # The places at which it takes stones, in order.
    then: Action | None  # Its very next action, if that is this turn and nothing unseen comes between.


def intent_of(view: SeatView, action: Action) -> Intent:
    line = line_after(view, action)
    parks, stones = (line.visited, line.stones) if line else ((), ())
    return Intent(list(parks), list(stones), _then(view, action))


def _then(view: SeatView, action: Action) -> Action | None:
    state = TREK.sample(view, Random(0))
    if any(event.reveals for event in TREK.apply(state, action)) or state.turn != view.board.turn:
        return None
    then: Action = choose(TREK.name, "hard", TREK.view(state, view.seat))
    return then
