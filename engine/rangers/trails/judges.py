"""What the easy and normal rangers think of a position."""

from engine.rangers.trails.plans import (
    NEVER,
    hauls,
    missing,
    route,
    shortfall,
    turns_to_gather,
    walking_turns,
)
from engine.rangers.trails.standing import lead, tallies, turns_left
from engine.trails.components import TRAIL_END, TRAILHEAD
from engine.trails.state import State, sun_tile

RESOURCE = 0.8
TURN = 0.7
CANTEEN = 1.0
NEAR = 0.8
FAR = 0.4
LACK = 0.8


def greedy(state: State, seat: int) -> float:
    """Points and a full pack, with no thought for what comes next."""
    count = tallies(state)[seat]
    return count.points + 0.3 * count.birds + 0.45 * sum(state.hikers[seat].resources.values())


def planning(state: State, seat: int) -> float:
    """The lead, and what the pack, the canteen and the badges ahead promise in the time that is left."""
    hiker, turns = state.hikers[seat], turns_left(state)[seat]
    value = lead(tallies(state), seat, turns)[0]
    if not turns:
        return value
    held, earned = tuple(hiker.resources.values()), tuple(hiker.badges)
    resource = RESOURCE * min(1, turns / 6)
    ahead = route(state.sites, sun_tile(state) or TRAILHEAD, hiker.tile, hiker.facing)
    near, far = (TRAIL_END, TRAILHEAD)[:: hiker.facing]
    walk = walking_turns(ahead)
    best = later = 0.0
    for haul in hauls((*state.offers[near], hiker.secret_badge), earned):
        short = shortfall(haul.need, held)
        takes = 1 if hiker.canteen and turns < walk and not missing(short) else turns_to_gather(ahead, short)
        if takes < NEVER and takes <= turns:
            best = max(best, NEAR * (haul.worth - resource * haul.spent) - TURN * max(0, takes - walk))
    if turns > walk + 1:
        for haul in hauls((*state.offers[far], hiker.secret_badge), earned):
            profit = haul.worth - resource * haul.spent
            later = max(later, FAR * (profit - LACK * missing(shortfall(haul.need, held))))
    canteen = CANTEEN * hiker.canteen * (0.5 if near == TRAILHEAD else 1)
    return value + resource * sum(held) + best + later + canteen
