"""Lays out, in arrays, the positions that many actions lead to, as the seat that takes them sees them.

Draws and moves are most of the candidates, so they are applied to all positions at once here. The engine
plays the rest. Whatever an action would turn up stays unknown, so that no plan rests on a lucky guess.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.rangers.network import Ints
from engine.trek import TREK
from engine.trek.actions import Action, Draw, Explore, Move, Step
from engine.trek.components import (
    COLOURS,
    ICON_OF,
    ICONS,
    MAJORS,
    NUMBERS,
    PARKS_TO_END,
    PLACES,
    START,
    TENT_POINTS,
    Cards,
)
from engine.trek.payments import without
from engine.trek.state import State, Trekker

INDEX = {place: index for index, place in enumerate(PLACES)}
NOWHERE = len(PLACES)
_COLOUR_INDEX = {colour: index for index, colour in enumerate(COLOURS)}
GOALS = 7


class Positions(NamedTuple):
    """The last axis of each array is the position. Seats are in turn order, from the one that acted."""

    hand: Ints  # Icon × number: how many are held.
    row: Ints  # The same for the face-up cards.
    stones: NDArray[np.int64]  # For each colour, a bit for each place that has one.
    goals: Ints  # The open parks, the next to open, and the major parks; NOWHERE if unknown or camped at.
    unseen: Ints  # Cards just drawn blind.
    actions_left: Ints  # In this turn.
    stepping: Ints
    swapping: Ints
    final_round: Ints
    later_seats: Ints  # How many seats follow in the round.
    place: Ints  # This and the rest are by seat.
    hand_size: Ints
    parks: Ints
    park_points: Ints  # With the tents.
    camps: Ints  # A bit for each of MAJORS.
    held: Ints  # Colour × seat.
    known: Ints  # Icon × seat.


Choice = tuple[State, int, Sequence[Action | None]]
"""A state, a seat, and its actions. None leaves the state as it is."""


def positions(choices: Sequence[Choice]) -> Positions:
    starts: list[list[int]] = []  # Positions to start from, and for each action:
    changes: list[int] = []  # its start, where it goes, how many cards it draws blind, and actions it uses.
    spent: list[bytes] = []
    taken: list[bytes] = []
    for state, seat, actions in choices:
        start = len(starts)
        starts.append(_numbers(state, seat, state.turn % len(state.trekkers) == seat and not state.over))
        for action in actions:
            pays = takes = _NO_CARDS
            if type(action) is Move:
                changes += start, INDEX[action.destination], 0, 1
                pays = _counts(action.cards)
            elif type(action) is Draw:
                changes += start, NOWHERE, action.card is None, 1
                takes = _NO_CARDS if action.card is None else _counts((action.card,))
            elif type(action) is Step:
                changes += start, INDEX[action.destination], 0, 0
            elif action is None:
                changes += start, NOWHERE, 0, 0
            else:
                changes += len(starts), NOWHERE, 0, 0
                starts.append(_played(state, seat, action))
            spent.append(pays)
            taken.append(takes)
    origins, destinations, blind, used = np.array(changes).reshape(-1, 4).T
    found = _unpack(np.array(starts).T, origins)
    _draw_and_pay(found, _cards(taken), _cards(spent), blind)
    _land(found, destinations)
    found.actions_left[:] -= used
    found.final_round[:] |= ~found.stones.any(axis=0) | (found.parks[0] >= PARKS_TO_END)
    return found


def _draw_and_pay(found: Positions, taken: Ints, spent: Ints, blind: Ints) -> None:
    found.hand[:] += taken - spent
    found.row[:] -= taken
    found.unseen[:] += blind
    found.hand_size[0] = found.hand.sum(axis=(0, 1), dtype=np.int16) + found.unseen


def _land(found: Positions, destinations: Ints) -> None:
    moved = destinations != NOWHERE
    found.place[found.place == destinations] = INDEX[START]
    found.place[0, moved] = destinations[moved]
    collected = found.stones & (1 << destinations)
    found.stones[:] ^= collected
    found.held[:, 0] += collected > 0
    found.stepping[moved] = 0


def _played(state: State, seat: int, action: Action) -> list[int]:
    after = TREK.copy(state)
    TREK.apply(after, action)
    me = after.trekkers[seat]
    kept = without(state.trekkers[seat].hand, getattr(action, "cards", ()))
    unseen, me.hand = len(me.hand) - len(kept), kept
    return _numbers(after, seat, after.turn == state.turn, unseen, next_known=type(action) is not Explore)


def _numbers(state: State, seat: int, acting: bool, unseen: int = 0, next_known: bool = True) -> list[int]:
    """One position, in the order of Positions' fields, but with each seat's numbers together."""
    me = state.trekkers[seat]
    stones = [0] * len(COLOURS)
    for place, colour in state.stones.items():
        stones[_COLOUR_INDEX[colour]] |= 1 << INDEX[place]
    numbers = [*_counts(tuple(me.hand)), *_counts(tuple(state.row)), *stones]
    numbers += [INDEX[park] for park in state.parks]
    numbers += [INDEX[state.park_deck[-1]] if next_known else NOWHERE]
    numbers += [NOWHERE if park in me.camps else INDEX[park] for park in state.majors]
    choice, actions_left = (state.choice, state.actions_left) if acting else (None, 0)
    numbers += unseen, actions_left, choice == "step", choice == "swap", state.final_round
    numbers.append(len(state.trekkers) - 1 - seat)
    for trekker in state.trekkers[seat:] + state.trekkers[:seat]:
        numbers += _seat_numbers(trekker)
    return numbers


def _seat_numbers(trekker: Trekker) -> list[int]:
    points = sum([PLACES[park].points for park in trekker.parks]) + TENT_POINTS * len(trekker.camps)
    camps = sum([1 << MAJORS.index(park) for park in trekker.camps])
    known = [0] * len(ICONS)
    for card in trekker.known:
        known[card // len(NUMBERS)] += 1
    held = map(trekker.stones.__getitem__, COLOURS)
    return [INDEX[trekker.place], len(trekker.hand), len(trekker.parks), points, camps, *held, *known]


def _unpack(starts: NDArray[np.int64], origins: Ints) -> Positions:
    cards, colours = len(ICON_OF), len(COLOURS)
    stones = starts[2 * cards : 2 * cards + colours].take(origins, axis=1)
    numbers = starts.astype(np.int16).take(origins, axis=1)
    hand, row, _, goals, turn, seats = np.split(numbers, np.cumsum([cards, cards, colours, GOALS, 6]))
    by_seat = seats.reshape(-1, 5 + colours + len(ICONS), len(origins)).swapaxes(0, 1)
    shape = len(ICONS), len(NUMBERS), -1
    own: list[Any] = [hand.reshape(shape), row.reshape(shape), stones, goals, *turn]
    return Positions(*own, *by_seat[:5], *np.split(by_seat[5:], [colours]))


@lru_cache(maxsize=4096)
def _counts(cards: Cards) -> bytes:
    counts = bytearray(len(ICON_OF))
    for card in cards:
        counts[card] += 1
    return bytes(counts)


_NO_CARDS = _counts(())


def _cards(counts: list[bytes]) -> Ints:
    by_card = np.frombuffer(b"".join(counts), np.int8).reshape(len(counts), -1).T
    return by_card.astype(np.int16, order="C").reshape(len(ICONS), len(NUMBERS), -1)
