"""A position as the named numbers that the network reads.

They come in groups, each a function of a few small arguments, so that a search can reuse most of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine.rangers.trails.candidates import (
    NEVER,
    Counts,
    Route,
    hauls,
    missing,
    route,
    shortfall,
    turns_to_gather,
    walking_turns,
)
from engine.rangers.trails.lookahead import UNSEEN
from engine.rangers.trails.score_estimate import LAP, lap_position, lead, stops_left, tallies, turns_left
from engine.trails.components import BADGES, RESOURCES, STRIDE, TRAIL_END, TRAILHEAD, Photo, Site
from engine.trails.state import State, sun_tile

Features = dict[str, float]
Group = tuple[Callable[..., Features], *tuple[Any, ...]]  # A function and its arguments.
Slots = tuple[str | None, ...]
_PLENTY = 8  # Photos.


@dataclass(slots=True)
class _BestHauls:
    """The worth of the best haul at the next end, under each of several conditions."""

    now: float = 0  # With the pack as it is.
    brisk: float = 0  # Gathering at full stride.
    soon: float = 0  # Taking one turn more.
    ever: float = 0  # At any pace.
    in_time: float = 0  # Before the game ends.
    profit: float = 0  # Less the resources and turns that it costs.
    safe: float = 0  # The same, among badges that no rival reaches first.
    hope: float = 0  # Discounted for what it lacks.


def describe(state: State, seat: int) -> tuple[float, int, list[Group]]:
    """The seat's lead, its turns left, and the groups of features."""
    players, turns, counts = len(state.hikers), turns_left(state), tallies(state)
    stops, sun = stops_left(state), sun_tile(state) or TRAILHEAD
    points, birds = lead(counts, seat, turns[seat])
    top = state.photo_discards[-1] if state.photo_discards else UNSEEN
    photos = min(len(state.photo_deck) + len(state.photo_discards), _PLENTY)
    under_sun = state.sites[sun - 1] if TRAILHEAD < sun < TRAIL_END else None
    groups: list[Group] = [
        (_clock, players, stops, turns[seat], top, photos, under_sun),
        (_race, points, birds, turns[seat], counts[seat].trophy),
    ]
    ends = tuple(state.offers[TRAIL_END]), tuple(state.offers[TRAILHEAD])
    claims: dict[str, int] = {}
    for offset in range(players - 1, -1, -1):
        at = (seat + offset) % players
        hiker = state.hikers[at]
        if not turns[at] and not stops:
            continue
        who = ("rival", 1 / (players - 1)) if offset else ("own", 1)
        ahead = route(state.sites, sun, hiker.tile, hiker.facing)
        near, far = ends[:: hiker.facing]
        held, earned = tuple(hiker.resources.values()), tuple(hiker.badges)
        contested: Slots = ()
        if offset:
            for badge, takes in _claims(ahead, held, near, earned):
                claims[badge] = min(takes, claims.get(badge, NEVER))
        elif claims:
            contested = tuple(
                [badge for badge in near if badge and claims.get(badge, NEVER) <= walking_turns(ahead)]
            )
        pace = min(turns[at], 12), hiker.canteen
        groups += [
            (_place, who, state.sites, sun, lap_position(hiker), state.bear, min(stops, 4), *pace),
            (_pack, who, ahead, held, near, far, hiker.secret_badge, contested, earned, *pace),
        ]
    return points, turns[seat], groups


@lru_cache(maxsize=1024)
def _claims(ahead: Route, held: Counts, offers: Slots, earned: tuple[str, ...]) -> list[tuple[str, int]]:
    """The face-up badges that a rival can be expected to earn, and in how many turns."""
    single = [haul for haul in hauls(offers, earned) if len(haul.badges) == 1]
    return [(haul.badges[0], turns_to_gather(ahead, shortfall(haul.need, held))) for haul in single]


def _clock(players: int, stops: int, turns: int, top: Photo, photos: int, under_sun: Site | None) -> Features:
    return {
        f"players {players}": 1,
        f"stops {stops} {players > 2}": 1,
        f"turns {min(turns, 8)}": 1,
        "turns": turns / 10,
        f"discard {top.points} {top.birds}": 1,
        "few photos": 1 - photos / _PLENTY,
        f"sun over {'resource' if under_sun in RESOURCES else under_sun}": 1,
    }


def _race(points: float, birds: float, turns: int, trophy: int) -> Features:
    late = 3 / (3 + turns)
    points, birds = max(-3, min(3, points / 6)), max(-2, min(2, birds / 3))
    return {
        "lead": points,
        "late lead": points * late,
        "close": late / (1 + 2 * points * points),
        "birds": birds,
        "late birds": birds * late,
        "birds close": 1 / (1 + 2 * birds * birds),
        "trophy": trophy / 4 - 1,
    }


def _place(
    who: tuple[str, float],
    sites: tuple[Site, ...],
    sun: int,
    at: int,
    bear: int,
    stops: int,
    turns: int,
    canteen: bool,
) -> Features:
    found: Features = {f"step {at} {canteen}": 1, "canteen": canteen, f"turns {turns}": 1}
    found[f"step {at} {canteen} stops {stops}"] = 1
    if turns <= 4:
        found[f"step {at} {canteen} turns {turns}"] = 1
    passed_end = False
    for distance in range(1, TRAIL_END + 1):
        tile = TRAIL_END - abs(TRAIL_END - (at + distance) % LAP)
        if tile in (TRAILHEAD, TRAIL_END):
            passed_end = True
            continue
        site = sites[tile - 1]
        reach = "later" if passed_end else "walk" if distance <= STRIDE else "jump" if canteen else "far"
        kind = f"{'resource' if site in RESOURCES else site} {tile > sun}"
        for thing in (kind, "bear") if tile == bear else (kind,):
            found[f"{thing} in {distance} {passed_end}"] = 1
            found[f"{thing} {reach}"] = 1
    return _owned(who, found)


def _pack(
    who: tuple[str, float],
    ahead: Route,
    held: Counts,
    near: Slots,
    far: Slots,
    hand: str | None,
    contested: Slots,
    earned: tuple[str, ...],
    turns: int,
    canteen: bool,
) -> Features:
    walk, total = walking_turns(ahead), sum(held)
    time = min(turns, 6) / 6
    best = _BestHauls()
    left = total
    found: Features = {}
    for badges, need, spent, worth in hauls((*near, hand), earned):
        short = shortfall(need, held)
        lack = missing(short)
        delay = turns_to_gather(ahead, short) - walk if lack <= 2 * len(ahead) else NEVER
        if len(badges) == 1:
            name = f"{'hand' if badges[0] == hand else 'near'} {min(lack, 4)} {min(delay, 3)}"
            found[name] = found.get(name, 0) + worth / 4
        best.hope = max(best.hope, worth / (1 + lack))
        if not lack:
            best.now = max(best.now, worth)
        if delay + walk <= turns or (canteen and not lack):
            best.in_time = max(best.in_time, worth)
        if delay <= 3:
            if worth > best.ever:
                best.ever, left = worth, total + lack - spent
            best.brisk = max(best.brisk, worth * (delay == 0))
            best.soon = max(best.soon, worth * (delay <= 1))
            gain = worth - 0.5 * (spent + delay)
            best.profit = max(best.profit, gain)
            if not contested or not any(badge in contested for badge in badges):
                best.safe = max(best.safe, gain)
    found |= {
        f"holds {total}": 1,
        f"kinds {held.count(0)}": 1,
        "resources": total * time / 4,
        "most": max(held) * time / 4,
        "now": best.now / 5,
        "jump": best.now * canteen / 5,
        "brisk": best.brisk / 5,
        "soon": best.soon / 5,
        "ever": best.ever / 5,
        "left": left * time / 4,
        "profit": best.profit / 3,
        "safe": best.safe / 3,
        "hope": best.hope / 5,
        "last haul": best.in_time * (1 - time) / 4,
        f"blank near {near.count(None)}": time,
    }
    if turns <= 3:
        found[f"last haul {turns}"] = best.in_time / 5
    if turns > 1:
        found |= _beyond(held, far, hand, earned, min(1, max(0.2, (turns - walk) / 4)))
    return _owned(who, found)


@lru_cache(maxsize=1024)
def _beyond(held: Counts, far: Slots, hand: str | None, earned: tuple[str, ...], time: float) -> Features:
    """What waits at the other end, and what the badges already earned will add."""
    now = hope = profit = 0.0
    for _, need, spent, worth in hauls((*far, hand), earned):
        lack = missing(shortfall(need, held))
        now, hope = max(now, worth * (not lack)), max(hope, worth / (1 + lack / 2))
        profit = max(profit, worth - 0.5 * spent - 0.4 * lack)
    effects = [BADGES[badge].effect for badge in earned]
    return {
        "far now": now * time / 5,
        "far hope": hope * time / 5,
        "far profit": profit * time / 3,
        f"blank far {far.count(None)}": time,
        f"hand {hand and BADGES[hand].name}": time,
        "collectors": effects.count("collector") * time,
        "badges": len(earned) * time / 5,
    }


def _owned(who: tuple[str, float], found: Features) -> Features:
    owner, share = who
    return {f"{owner} {name}": amount * share for name, amount in found.items() if amount}
