"""Routes of an exact length: no trail twice, and never through another trekker."""

from collections.abc import Collection
from functools import cache, lru_cache

from engine.trek import sweep
from engine.trek.components import PLACES, START

Route = tuple[str, ...]

# Places that the quick search tries before it hands over to the sweep.
SEARCH_BUDGET = 2000
# The quickest way to all destinations: an index of every route, then a search for each, then one sweep.
INDEXED_LENGTH, SEARCHED_LENGTH = 9, 12

_TRAILS = sorted({tuple(sorted((place, other))) for place in PLACES for other in PLACES[place].trails})
# For each place, its neighbours, each with a bit that stands for the trail there.
_EXITS = {
    place: tuple((a if b == place else b, 1 << bit) for bit, (a, b) in enumerate(_TRAILS) if place in (a, b))
    for place in PLACES
}


def blockers(origin: str, occupied: Collection[str]) -> frozenset[str]:
    """The places that a route from `origin` may end at but not cross."""
    return frozenset(occupied).difference((START, origin))


@lru_cache(maxsize=256)
def distances(origin: str, blocked: frozenset[str] = frozenset()) -> dict[str, int]:
    """The fewest trails to each place that can be reached at all."""
    found, queue = {origin: 0}, [origin]
    for place in queue:
        for onward in PLACES[place].trails:
            if onward not in found:
                found[onward] = found[place] + 1
                if onward not in blocked:
                    queue.append(onward)
    return found


def find_route(origin: str, destination: str, length: int, occupied: Collection[str]) -> Route | None:
    """The places of one legal route, both ends included, or None if there is none."""
    if origin == destination or not 0 < length <= len(_TRAILS):
        return None
    # The route for an empty map is remembered, and usually nobody stands on it.
    route = _open_route(origin, destination, length)
    if route is None or not any(map(occupied.__contains__, route[1:-1])):
        return route
    return _search(origin, destination, length, blockers(origin, occupied))


@lru_cache(maxsize=1 << 14)
def _open_route(origin: str, destination: str, length: int) -> Route | None:
    return _search(origin, destination, length, frozenset())


def _search(origin: str, destination: str, length: int, blocked: frozenset[str]) -> Route | None:
    """Try routes depth first, and ask the sweep if that runs out of budget."""
    to_go = distances(destination, blocked)
    budget = SEARCH_BUDGET

    def extend(place: str, left: int, used: int) -> Route | None:
        nonlocal budget
        budget -= 1
        for onward, trail in _EXITS[place]:
            if used & trail or to_go.get(onward, left) >= left or budget < 0:
                continue
            if left == 1:
                return place, onward
            if onward not in blocked and (rest := extend(onward, left - 1, used | trail)):
                return place, *rest
        return None

    route = extend(origin, length, 0)
    gave_up = route is None and budget < 0
    return sweep.route(origin, destination, length, blocked) if gave_up else route


def destinations(origin: str, length: int, occupied: Collection[str]) -> list[str]:
    """Every place at the end of a legal route of this length."""
    if length <= INDEXED_LENGTH:
        ending, crossing = _index(origin, length)
        closed = 0
        for place in occupied:
            closed |= crossing[place]
        return [place for place, routes in ending if routes & closed != routes]
    if length <= SEARCHED_LENGTH:
        return [place for place in PLACES if find_route(origin, place, length, occupied)]
    blocked = blockers(origin, occupied)
    return [place for place in PLACES if sweep.exists(origin, place, length, blocked)]


@cache
def _index(origin: str, length: int) -> tuple[list[tuple[str, int]], dict[str, int]]:
    """For each place, as sets of bits, the routes that end there and those that it would block."""
    ending, crossing = dict.fromkeys(PLACES, 0), dict.fromkeys(PLACES, 0)

    def number_routes(place: str, left: int, used: int, bit: int) -> int:
        """Give each way of finishing this route a bit, from `bit` upwards. Returns the next free one."""
        for onward, trail in _EXITS[place]:
            if used & trail:
                continue
            if left == 1:
                ending[onward] |= bit
                bit <<= 1
            else:
                first = bit
                bit = number_routes(onward, left - 1, used | trail, bit)
                crossing[onward] |= bit - first  # Every bit that was just given out.
        return bit

    if length > 0:
        number_routes(origin, length, 0, 1)
    ending[origin] = 0  # A move ends somewhere new.
    crossing[origin] = crossing[START] = 0  # Nobody blocks these two.
    return [(place, routes) for place, routes in ending.items() if routes], crossing
