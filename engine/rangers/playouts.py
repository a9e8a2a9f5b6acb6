"""Plays on from a seat's view, in several deals of what it cannot see, with the network in every seat."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from engine.game import A, S, V
from engine.rangers.model import Model
from engine.rangers.network import Network
from engine.rangers.value import Value, best, ending

INTENT_DEALS, AGREEING = 5, 2  # What happens in fewer of them is chance, not a plan.


@dataclass
class Playout(Generic[S, A]):
    state: S
    action: A  # The one to be played next.
    own_actions: list[A] = field(default_factory=list)  # The seat's, after the first.
    turns: int = 0  # Of the seat's, finished.
    first_end: Any = None  # The position in which the first of them ended.
    value: Value | None = None  # To the seat, where the playout stopped.


def play_on(
    model: Model[S, A, V, Any],
    network: Network,
    deals: Sequence[S],
    actions: Sequence[A],
    turns: int,
) -> list[list[Playout[S, A]]]:
    """For each action and deal, play so many of the mover's turns, and on until its next is decided."""
    game, seat = model.game, model.game.to_move(deals[0])
    assert seat is not None
    found = [[Playout(game.copy(deal), action) for deal in deals] for action in actions]
    going = [playout for playouts in found for playout in playouts]
    while going:
        for playout in going:
            _advance(model, playout, seat)
        going = [playout for playout in going if not playout.value]
        for playout, rated in zip(
            going, model.rate(network, [p.state for p in going]) if going else (), strict=True
        ):
            playout.action = best(rated)
            if game.to_move(playout.state) != seat:
                continue
            if playout.turns >= turns and model.rates_to_end_of_turn(playout.state):
                playout.value = rated[playout.action]
            else:
                playout.own_actions.append(playout.action)
        going = [playout for playout in going if not playout.value]
    return found


def _advance(model: Model[Any, A, Any, Any], playout: Playout[Any, A], seat: int) -> None:
    game, state = model.game, playout.state
    mover = game.to_move(state)
    if not playout.turns:
        playout.first_end = model.position_after(state, playout.action)
    game.apply(state, playout.action)
    if game.to_move(state) != mover:
        playout.turns += mover == seat
        model.realign(state)
    if game.to_move(state) is None:
        playout.value = ending(game.score(state), seat)


def surprises(
    model: Model[S, A, V, Any],
    network: Network,
    view: V,
    actions: Sequence[A],
    deals: int,
    rounds: int,
    random: Random,
) -> list[list[Value]]:
    """For each action and deal: how much better things look some rounds later than as its turn ended.

    Starting from the end of the turn leaves out the luck of the seat's own draws and dice, and all actions
    meet the same deals, so that few are needed to tell them apart.
    """
    found = play_on(model, network, [model.game.sample(view, random) for _ in range(deals)], actions, rounds)
    before = iter(network.values(model.describe([each.first_end for playouts in found for each in playouts])))
    return [[_difference(each.value, next(before)) for each in playouts] for playouts in found]


def _difference(later: Value | None, earlier: Value) -> Value:
    assert later
    return later[0] - earlier[0], later[1] - earlier[1]


def intentions(model: Model[S, A, V, Any], network: Network, view: V, action: A, turns: int) -> list[list[A]]:
    """What the seat goes on to do after an action, in each of a few deals."""
    random = Random(0)
    deals = [model.game.sample(view, random) for _ in range(INTENT_DEALS)]
    return [playout.own_actions for playout in play_on(model, network, deals, [action], turns)[0]]
