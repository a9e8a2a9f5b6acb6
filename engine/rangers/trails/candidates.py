"""Which badges a hiker could earn together at an end, and how soon."""

from functools import lru_cache
from itertools import permutations
from math import ceil
from typing import NamedTuple

from engine.trails.choices import badge_cost
from engine.trails.components import BADGES, RESOURCE_LIMIT, RESOURCES, SITES, STRIDE, TRAIL_END, Effect, Site
from engine.trails.scoring import badge_values

Counts = tuple[int, ...]  # One number for each of RESOURCES.
Route = tuple[tuple[Site, bool], ...]  # The sites up to the next end, each with whether it is night there.
NEVER = 9

_BIRD_WORTH = 0.6
_EFFECT_WORTH: dict[Effect | None, float] = {
    "any-resource": 0.8,
    "exchange": 0.8,
    "free-photo": 2.4,
    "two-photos": 4.8,
    "wildlife": 1.3,
    "sunshine": 1.3,
    "most-birds": 1.0,
    "collector": 1.0,
}


class Haul(NamedTuple):
    """Badges earned in one visit."""

    badges: tuple[str, ...]
    need: Counts  # What to arrive with.
    spent: int  # Less what the badges give back.
    worth: float


@lru_cache(maxsize=2048)
def hauls(reach: tuple[str | None, ...], earned: tuple[str, ...]) -> tuple[Haul, ...]:
    """Each set of the badges in reach that a hiker could carry enough for, in its cheapest order."""
    badges = [badge for badge in reach if badge]
    cheapest: dict[tuple[str, ...], tuple[int, Counts, int, tuple[str, ...]]] = {}
    for size in range(1, len(badges) + 1):
        for order in permutations(badges, size):
            need, spent = _price(order, earned)
            if sum(need) <= RESOURCE_LIMIT + 1:
                chosen, way = tuple(sorted(order)), (sum(need), need, spent, order)
                cheapest[chosen] = min(way, cheapest.get(chosen, way))
    held = sum(badge_values(earned))
    return tuple(
        Haul(order, need, spent, sum(badge_values(earned + order)) - held + sum(map(_extras, order)))
        for _, need, spent, order in cheapest.values()
    )


def _extras(badge: str) -> float:
    return _BIRD_WORTH * BADGES[badge].birds + _EFFECT_WORTH.get(BADGES[badge].effect, 0)


def _price(order: tuple[str, ...], earned: tuple[str, ...]) -> tuple[Counts, int]:
    need, spent = dict.fromkeys(RESOURCES, 0), dict.fromkeys(RESOURCES, 0)
    free = False
    for at, badge in enumerate(order):
        if not free:
            for kind, count in badge_cost(badge, earned + order[:at]).items():
                spent[kind] += count
                need[kind] = max(need[kind], spent[kind])
        for kind, count in BADGES[badge].gain.items():
            spent[kind] -= count
        free = BADGES[badge].effect == "free-badge"
    return tuple(need.values()), sum(spent.values())


@lru_cache(maxsize=1024)
def route(sites: tuple[Site, ...], sun_tile: int, tile: int, facing: int) -> Route:
    ahead = range(tile + facing, TRAIL_END if facing > 0 else 0, facing)
    return tuple((sites[at - 1], at > sun_tile) for at in ahead)


def walking_turns(ahead: Route) -> int:
    return ceil((len(ahead) + 1) / STRIDE)


def shortfall(need: Counts, held: Counts) -> Counts:
    """What is missing of each kind, or -1 where there is some to spare."""
    acorn, leaf, rock = need[0] - held[0], need[1] - held[1], need[2] - held[2]
    return (acorn if acorn >= 0 else -1, leaf if leaf >= 0 else -1, rock if rock >= 0 else -1)


def missing(short: Counts) -> int:
    return sum(short) + short.count(-1)


@lru_cache(maxsize=16384)
def turns_to_gather(ahead: Route, short: Counts) -> int:
    """The fewest turns to walk to the end and make up a shortfall on the way, or NEVER."""
    if max(short) <= 0:
        return walking_turns(ahead)
    fewest = NEVER
    for at, stop in enumerate(ahead[:STRIDE], 1):
        for left in _after_stop(stop, short):
            fewest = min(fewest, 1 + turns_to_gather(ahead[at:], left))
    return fewest


@lru_cache(maxsize=4096)
def _after_stop(stop: tuple[Site, bool], short: Counts) -> tuple[Counts, ...]:
    site, night = stop
    reward = SITES[site].night if night else SITES[site].day
    gains = [tuple(reward.gain.get(kind, 0) for kind in RESOURCES)]
    kinds = range(len(RESOURCES))
    spare = [kind for kind in kinds if short[kind] < 0]
    if reward.task == "night-exchange":
        gains += [tuple(-1 if kind == give else 1 for kind in kinds) for give in spare]
    elif reward.task == "exchange":
        trades = [(give, take) for give in spare for take in kinds if short[take] > 0]
        gains += [tuple(2 * (kind == take) - (kind == give) for kind in kinds) for give, take in trades]
    return tuple(shortfall(short, gain) for gain in gains)
