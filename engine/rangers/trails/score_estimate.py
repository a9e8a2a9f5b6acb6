"""Estimates who is ahead, without the rivals' secrets, and how long the game has to run."""

from functools import cache, lru_cache
from math import ceil, sqrt, tanh
from typing import NamedTuple

from engine.rangers.trails.lookahead import UNSEEN
from engine.trails.components import STRIDE, SUN_TILES, TRAIL_END, TROPHY_POINTS, Photo
from engine.trails.scoring import badge_values, birds
from engine.trails.state import Hiker, State

# A photo is the better of two, so it averages more than the deck does.
_UNSEEN_POINTS, _UNSEEN_BIRDS = 1.8, 0.8
LAP = 2 * TRAIL_END
_LAP_TURNS = 6


class Tally(NamedTuple):
    points: float
    birds: float
    trophy: int  # What having the most birds would add.
    unseen: int


@lru_cache(maxsize=1024)
def tally(badges: tuple[str, ...], photos: tuple[Photo, ...]) -> Tally:
    seen = [photo for photo in photos if photo != UNSEEN]
    unseen = len(photos) - len(seen)
    points = sum(badge_values(badges))
    return Tally(
        points + sum(photo.points for photo in seen) + unseen * _UNSEEN_POINTS,
        birds(badges, seen) + unseen * _UNSEEN_BIRDS,
        TROPHY_POINTS + sum(badge_values(badges, most_birds=True)) - points,
        unseen,
    )


def tallies(state: State) -> tuple[Tally, ...]:
    return tuple([tally(tuple(hiker.badges), tuple(hiker.photos)) for hiker in state.hikers])


@lru_cache(maxsize=1024)
def lead(counts: tuple[Tally, ...], seat: int, turns: int) -> tuple[float, float]:
    """The seat's lead in points, with the trophy shared out by its odds, and its lead in birds."""
    spread = sqrt(0.1 + 1.8 * sum(count.unseen for count in counts) / len(counts) + 0.8 * turns)
    ahead = [own.birds - max(other.birds for other in _without(counts, at)) for at, own in enumerate(counts)]
    totals = tuple(
        own.points + own.trophy * (1 + tanh((by + 0.5) / spread)) / 2 * (turns > 0 or own.birds > 0)
        for own, by in zip(counts, ahead, strict=True)
    )
    rivals = totals[:seat] + totals[seat + 1 :]
    # Early on any rival may be the one to beat; at the end only the best is.
    focus = 1 / (1 + turns / 6)
    return totals[seat] - focus * max(rivals) - (1 - focus) * sum(rivals) / len(rivals), ahead[seat]


def _without(counts: tuple[Tally, ...], seat: int) -> tuple[Tally, ...]:
    return counts[:seat] + counts[seat + 1 :]


def lap_position(hiker: Hiker) -> int:
    """How far round the lap from the Trailhead a hiker is."""
    return hiker.tile if hiker.facing > 0 else LAP - hiker.tile


def stops_left(state: State) -> int:
    return len(SUN_TILES[len(state.hikers)]) - state.sun


def turns_left(state: State) -> tuple[int, ...]:
    """How many more turns each seat gets, if all keep a steady pace."""
    players = len(state.hikers)
    if state.last_turn is None:
        span = _turns_to_sunset(
            tuple(map(lap_position, state.hikers)), state.turn % players, stops_left(state)
        )
    else:
        span = state.last_turn + 1 - state.turn
    return _shared_out(span, state.turn % players, players)


@cache
def _shared_out(turns: int, mover: int, players: int) -> tuple[int, ...]:
    return tuple((turns - (seat - mover) % players - 1) // players + 1 for seat in range(players))


@lru_cache(maxsize=4096)
def _turns_to_sunset(steps: tuple[int, ...], mover: int, stops: int) -> int:
    players = len(steps)
    arrivals = sorted(
        (ceil(((TRAIL_END - at) % LAP or LAP) / STRIDE) - 1 + lap * _LAP_TURNS) * players
        + (seat - mover) % players
        for seat, at in enumerate(steps)
        for lap in range(stops)
    )
    return arrivals[stops - 1] + players
