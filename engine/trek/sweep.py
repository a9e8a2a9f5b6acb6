"""Exact answers about routes of any length, where trying each route would take hours.

A route is a connected set of trails whose only odd-degree places are its two ends. The map is narrow,
so we sweep across it one trail at a time and remember only the frontier: for each half-finished place,
which piece of the route it belongs to and whether its degree is odd. Each frontier has one integer,
with bit `STRIDE * end + length` set for each partial route that fits it (end 0: no end chosen yet).
Which frontier leads to which is the same for every question, so that is worked out once.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.trek.components import PLACES

STRIDE = 80  # More than the map has trails.
NO_END = (1 << STRIDE) - 1
ALL = -1
END_SHIFT = {place: STRIDE * number for number, place in enumerate(PLACES, 1)}

# One mark a slot: 0 for an untouched place, else 2 * its piece + 1 if its degree is odd.
Frontier = tuple[int, ...]
COMPLETE: Frontier = ()
MOST_SLOTS = 8
Links = list[tuple[int, int]]  # The numbers of frontiers before and after a stage.


class Trail(NamedTuple):
    """A stage that takes or leaves a trail. Leaving it keeps each frontier's number."""

    ends: tuple[str, str]
    size: int
    links: dict[frozenset[str], Links]  # By which of its ends already have a trail.


class Finish(NamedTuple):
    """A stage that drops a place whose trails are all decided."""

    place: str
    size: int
    even: Links
    odd: Links


def _renumbered(marks: list[int]) -> Frontier:
    """Number the pieces in order of appearance, so that equal frontiers compare equal."""
    pieces = {0: 0}
    return tuple(2 * pieces.setdefault(mark >> 1, len(pieces)) + (mark & 1) for mark in marks)


def _take(frontiers: list[Frontier], slots: dict[str, int]) -> tuple[Trail, list[Frontier]]:
    """The stage for the trail between two slots, and the frontiers after it."""
    (one, first), (other, second) = slots.items()
    numbers = {frontier: number for number, frontier in enumerate(frontiers)}
    links: dict[frozenset[str], Links] = {}
    for before, frontier in enumerate(frontiers):
        if frontier != COMPLETE:
            # The pieces at both ends become one, under a spare number, and both ends change parity.
            merged = {frontier[first] >> 1, frontier[second] >> 1} - {0}
            marks = [2 * MOST_SLOTS + (mark & 1) if mark >> 1 in merged else mark for mark in frontier]
            for slot in (first, second):
                marks[slot] = 2 * MOST_SLOTS + (~frontier[slot] & 1)
            touched = frozenset(place for place, slot in slots.items() if frontier[slot])
            links.setdefault(touched, []).append(
                (before, numbers.setdefault(_renumbered(marks), len(numbers)))
            )
    return Trail((one, other), len(numbers), links), list(numbers)


def _finish(frontiers: list[Frontier], place: str, slot: int) -> tuple[Finish, list[Frontier]]:
    """The stage that frees a place's slot, and the frontiers after it."""
    numbers = {COMPLETE: 0}
    links: tuple[Links, Links] = [], []
    for before, frontier in enumerate(frontiers):
        own, after = frontier[slot] if frontier else 0, frontier
        if own:
            marks = [*frontier[:slot], 0, *frontier[slot + 1 :]]
            if any(marks) and all(mark >> 1 != own >> 1 for mark in marks):
                continue  # Its piece could never join the others.
            after = _renumbered(marks) if any(marks) else COMPLETE
        links[own & 1].append((before, numbers.setdefault(after, len(numbers))))
    return Finish(place, len(numbers), *links), list(numbers)


def _border(taken: list[str]) -> int:
    """How many of these places have a trail to one that is not among them."""
    return sum(any(other not in taken for other in PLACES[place].trails) for place in taken)


@cache
def _plan() -> list[Trail | Finish]:
    """Every stage of the sweep, in an order that keeps the frontier short."""
    order = ["virgin-islands"]  # A corner of the map.
    while len(order) < len(PLACES):
        beside = [other for place in order for other in PLACES[place].trails if other not in order]
        order.append(min(beside, key=lambda place: _border([*order, place])))
    stages: list[Trail | Finish] = []
    frontiers: list[Frontier] = [(0,) * MOST_SLOTS]
    slots: dict[str, int] = {}
    undecided = {place: len(PLACES[place].trails) for place in order}
    for place in order:
        slots[place] = min(set(range(MOST_SLOTS)) - set(slots.values()))
        for other in sorted(
            (other for other in PLACES[place].trails if other in slots), key=undecided.__getitem__
        ):
            trail, frontiers = _take(frontiers, {end: slots[end] for end in (place, other)})
            stages.append(trail)
            for end in trail.ends:
                undecided[end] -= 1
                if not undecided[end]:
                    finish, frontiers = _finish(frontiers, end, slots.pop(end))
                    stages.append(finish)
    return stages


def _ways(stage: Trail | Finish, origin: str, blocked: frozenset[str]) -> Iterator[tuple[Links, int, int]]:
    """The links open to this question, each with the routes that may use it and how far their bits move."""
    if isinstance(stage, Trail):
        # A blocked place can only end the route, so it takes one trail at most.
        yield from ((links, ALL, 1) for touched, links in stage.links.items() if not touched & blocked)
    elif stage.place == origin:
        yield stage.odd, ALL, 0
    else:
        yield stage.even, ALL, 0
        yield stage.odd, NO_END, END_SHIFT[stage.place]


@lru_cache(maxsize=1)  # Finding a route follows asking whether there is one.
def _layers(origin: str, blocked: frozenset[str]) -> list[list[int]]:
    """The partial routes that fit each frontier, before the first stage and after each."""
    layers = [[1]]
    for stage in _plan():
        old = layers[-1]
        new = old + [0] * (stage.size - len(old)) if isinstance(stage, Trail) else [0] * stage.size
        for links, allowed, shift in _ways(stage, origin, blocked):
            for before, after in links:
                if routes := old[before]:
                    new[after] |= (routes if allowed == ALL else routes & allowed) << shift
        layers.append(new)
    return layers


def exists(origin: str, destination: str, length: int, blocked: frozenset[str]) -> bool:
    bit = END_SHIFT[destination] + length
    return length < STRIDE and bool(_layers(origin, blocked)[-1][0] >> bit & 1)


def route(origin: str, destination: str, length: int, blocked: frozenset[str]) -> tuple[str, ...] | None:
    """One such route, found by going back through the stages and noting the trails that it took."""
    if not exists(origin, destination, length, blocked):
        return None
    frontier, bit = 0, END_SHIFT[destination] + length
    trails: dict[str, list[str]] = {place: [] for place in PLACES}
    for stage, old in reversed(list(zip(_plan(), _layers(origin, blocked), strict=False))):
        if isinstance(stage, Trail):
            if frontier < len(old) and old[frontier] >> bit & 1:
                continue
            trails[stage.ends[0]].append(stage.ends[1])
            trails[stage.ends[1]].append(stage.ends[0])
        frontier, bit = next(
            (before, bit - shift)
            for links, allowed, shift in _ways(stage, origin, blocked)
            for before, after in links
            if after == frontier and (old[before] & allowed) << shift >> bit & 1
        )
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
