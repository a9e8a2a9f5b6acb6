"""The map and the cards as arrays, so that features of many positions are looked up at once.

A set of places is an integer with a bit for each. Tables by place have a last entry for NOWHERE.
"""

from itertools import combinations

import numpy as np

from engine.rangers.network import Ints
from engine.rangers.trek.positions import INDEX, NOWHERE
from engine.trek.components import COLOURS, ICONS, MAJORS, NUMBERS, PLACES, STONES
from engine.trek.routes import destinations, distances

_LONGEST = 7  # Routes of an exact length are tabulated up to here. Nearly all longer ones exist.
FAR = 12


def _bits(places: list[str]) -> int:
    return sum(1 << INDEX[place] for place in places)


def _members(numbers: int) -> list[int]:
    """A set of numbers has a bit for each, from 1."""
    return [bit + 1 for bit in range(numbers.bit_length()) if numbers >> bit & 1]


def _totals(numbers: int) -> int:
    """A bit for each total that cards of these numbers can make."""
    return sum({1 << sum(cards) for size in NUMBERS for cards in combinations(_members(numbers), size)})


def numbers_by_icon(cards: Ints) -> Ints:
    """For each icon, the set of numbers among these cards."""
    found: Ints = ((cards > 0) << (NUMBER - 1)).sum(axis=1, dtype=np.int16)
    return found


NUMBER = np.array(NUMBERS, np.int16)[:, None]
MOST, SECOND = np.array([(STONES[c].most, STONES[c].second) for c in COLOURS], np.float32).T[..., None]
TOTALS = np.array([_totals(numbers) for numbers in range(1 << len(NUMBERS))], np.int16)

COST = np.array([[*(place.cost.count(icon) for place in PLACES.values()), 0] for icon in ICONS], np.int16)
POINTS = np.array([*(place.points for place in PLACES.values()), 0], np.float32)
CAMP_BIT = np.array([*(1 << MAJORS.index(p) if p in MAJORS else 0 for p in PLACES), 0], np.int16)

TRAILS = np.pad([[distances(a)[b] for b in PLACES] for a in PLACES], (0, 1), constant_values=FAR).astype(
    np.int16
)
CLOSENESS = np.exp(-np.arange(FAR + 1, dtype=np.float32) / 3)
REMOTENESS = TRAILS[:, :NOWHERE].mean(axis=1, dtype=np.float32) - 4

# For each length from 0 and each place: the places at the end of such a route, and of any up to that long.
ENDS = np.array([[*(_bits(destinations(a, n, ())) for a in PLACES), 0] for n in range(_LONGEST + 1)])
WITHIN = np.bitwise_or.accumulate(ENDS)
# For each set of lengths, Grand Canyon's longest included, and each place: where those routes end.
REACH = np.array([np.bitwise_or.reduce(ENDS[_members(lengths)]) for lengths in range(2 << len(NUMBERS))])
# For each pair of places: a bit for each length of route between them.
LENGTHS = np.sum(
    [(ends[:, None] >> np.arange(NOWHERE + 1) & 1) << length for length, ends in enumerate(ENDS)], axis=0
).astype(np.int16)
LENGTHS[TRAILS <= _LONGEST + 1] |= 0b111 << (_LONGEST + 1)
