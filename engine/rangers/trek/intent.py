"""Finds what the hard ranger means an action for, by letting it play on."""

from collections import Counter
from random import Random
from typing import NamedTuple

from engine.rangers import choose
from engine.rangers.network import trained
from engine.rangers.playouts import intentions
from engine.rangers.trek.model import MODEL
from engine.trek import TREK
from engine.trek.actions import Action, Camp, Explore, Move, Step
from engine.trek.view import SeatView

TURNS = 3
AGREEING = 2  # Deals. What happens in fewer is chance, not a plan.


class Intent(NamedTuple):
    parks: list[str]  # Those in sight that it goes on to visit, the likeliest first.
    moves: list[Move]  # Its next move, the likeliest first.
    then: Action | None  # Its very next action, if that is this turn and nothing unseen comes between.


def intent_of(view: SeatView, action: Action) -> Intent:
    lines = intentions(MODEL, trained(TREK.name), view, action, TURNS)
    visits = Counter(park for line in lines for park in _visits(view, [action, *line]))
    moves = Counter(move for line in lines for move in [each for each in line if type(each) is Move][:1])
    in_sight = (*view.targets, view.board.next_park)
    parks = [park for park, count in visits.most_common() if count >= AGREEING and park in in_sight]
    return Intent(parks, [move for move, _ in moves.most_common()], _then(view, action))


def _visits(view: SeatView, line: list[Action]) -> list[str]:
    place, visited = view.me.place, []
    for action in line:
        if isinstance(action, Move | Step):
            place = action.destination
        elif isinstance(action, Explore | Camp):
            visited.append(place)
    return visited


def _then(view: SeatView, action: Action) -> Action | None:
    state = TREK.sample(view, Random(0))
    if any(event.reveals for event in TREK.apply(state, action)) or state.turn != view.board.turn:
        return None
    then: Action = choose(TREK.name, "hard", TREK.view(state, view.seat))
    return then
