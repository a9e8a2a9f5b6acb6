"""Exact answers about routes of any length, where trying each route would take hours.

A route is a connected set of trails whose only odd-degree places are its two ends. The map is narrow,
so we sweep across it one trail at a time and remember only the frontier: for each half-finished place,
which piece of the route it belongs to and whether its degree is odd. Each frontier has one integer,
with bit `STRIDE * end + length` set for each partial route that fits it (end 0: no end chosen yet).
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.trek.components import PLACES

STRIDE = 80  # More than the map has trails.
NO_END = (1 << STRIDE) - 1
END_SHIFT = {place: STRIDE * number for number, place in enumerate(PLACES, 1)}

# One mark a slot: 0 for an untouched place, else 2 * its piece + 1 if its degree is odd.
Frontier = tuple[int, ...]
Layer = dict[Frontier, int]
COMPLETE: Frontier = ()


class Stage(NamedTuple):
    """Decide on the trail between two places or, with no second place, finish with the first."""

    place: str
    slot: int
    other: str | None = None
    other_slot: int = 0


def _border(taken: list[str]) -> int:
    return sum(any(other not in taken for other in PLACES[place].trails) for place in taken)


@cache
def _plan() -> tuple[list[Stage], Frontier]:
    order = ["acadia"]  # A corner of the map; growing from it keeps the frontier short.
    while len(order) < len(PLACES):
        beside = [other for place in order for other in PLACES[place].trails if other not in order]
        order.append(min(beside, key=lambda place: _border([*order, place])))
    stages: list[Stage] = []
    slots: dict[str, int] = {}
    undecided = {place: len(PLACES[place].trails) for place in order}
    for place in order:
        slots[place] = min(set(range(len(slots) + 1)) - set(slots.values()))
        for other in [other for other in PLACES[place].trails if other in slots]:
            stages.append(Stage(place, slots[place], other, slots[other]))
            for end in (place, other):
                undecided[end] -= 1
                if not undecided[end]:
                    stages.append(Stage(end, slots.pop(end)))
    return stages, (0,) * (1 + max(stage.slot for stage in stages))


def _renumbered(marks: list[int]) -> Frontier:
    pieces = {0: 0}
    return tuple(2 * pieces.setdefault(mark >> 1, len(pieces)) + (mark & 1) for mark in marks)


@lru_cache(maxsize=1 << 14)
def _joined(frontier: Frontier, first: int, second: int) -> Frontier:
    merged, fresh = {frontier[first] >> 1, frontier[second] >> 1} - {0}, 2 * (len(frontier) + 1)
    marks = [
        fresh + (mark & 1) if mark >> 1 in merged or slot in (first, second) else mark
        for slot, mark in enumerate(frontier)
    ]
    marks[first] ^= 1
    marks[second] ^= 1
    return _renumbered(marks)


@lru_cache(maxsize=1 << 14)
def _released(frontier: Frontier, slot: int) -> Frontier | None:
    """The frontier without a touched place, or None if that strands a piece of the route."""
    marks = [*frontier[:slot], 0, *frontier[slot + 1 :]]
    if any(mark >> 1 == frontier[slot] >> 1 for mark in marks):
        return _renumbered(marks)
    return None if any(marks) else COMPLETE


def _advance(
    layer: Layer, stage: Stage, origin: str, blocked: frozenset[str]
) -> Iterator[tuple[Frontier, Frontier, int, int]]:
    """Each way through a stage: the frontier before and after, its routes, and how far their bits moved."""
    place, slot, other, other_slot = stage
    for frontier, routes in layer.items():
        if not frontier:
            yield frontier, frontier, routes, 0
        elif other:
            yield frontier, frontier, routes, 0
            # A blocked place can only end the route, so it takes one trail at most.
            if not ((frontier[slot] and place in blocked) or (frontier[other_slot] and other in blocked)):
                yield frontier, _joined(frontier, slot, other_slot), routes << 1, 1
        elif place == origin and not frontier[slot] & 1:
            continue
        elif not frontier[slot]:
            yield frontier, frontier, routes, 0
        elif (after := _released(frontier, slot)) is not None:
            if place == origin or not frontier[slot] & 1:
                yield frontier, after, routes, 0
            elif routes & NO_END:
                yield frontier, after, (routes & NO_END) << END_SHIFT[place], END_SHIFT[place]


@lru_cache(maxsize=1)  # Finding a route follows asking whether there is one.
def _layers(origin: str, blocked: frozenset[str]) -> list[Layer]:
    stages, untouched = _plan()
    layers = [{untouched: 1}]
    for stage in stages:
        layer: Layer = {}
        for _, after, routes, _ in _advance(layers[-1], stage, origin, blocked):
            layer[after] = layer.get(after, 0) | routes
        layers.append(layer)
    return layers


@lru_cache(maxsize=256)
def _complete_routes(origin: str, blocked: frozenset[str]) -> int:
    return _layers(origin, blocked)[-1].get(COMPLETE, 0)


def exists(origin: str, destination: str, length: int, blocked: frozenset[str]) -> bool:
    return length < STRIDE and bool(_complete_routes(origin, blocked) >> END_SHIFT[destination] + length & 1)


def route(origin: str, destination: str, length: int, blocked: frozenset[str]) -> tuple[str, ...] | None:
    if not exists(origin, destination, length, blocked):
        return None
    frontier, bit = COMPLETE, END_SHIFT[destination] + length
    trails: dict[str, list[str]] = {place: [] for place in PLACES}
    for stage, layer in reversed(list(zip(_plan()[0], _layers(origin, blocked), strict=False))):
        frontier, shift = next(
            (before, shift)
            for before, after, routes, shift in _advance(layer, stage, origin, blocked)
            if after == frontier and routes >> bit & 1
        )
        bit -= shift
        if stage.other and shift:
            trails[stage.place].append(stage.other)
            trails[stage.other].append(stage.place)
    return _walk(trails, destination)


def _walk(trails: dict[str, list[str]], destination: str) -> tuple[str, ...]:
    """Hierholzer's ordering of the trails into one walk, which comes out ending where it was begun."""
    stack, walk = [destination], []
    while stack:
        if trails[stack[-1]]:
            onward = trails[stack[-1]].pop()
            trails[onward].remove(stack[-1])
            stack.append(onward)
        else:
            walk.append(stack.pop())
    return tuple(walk)
