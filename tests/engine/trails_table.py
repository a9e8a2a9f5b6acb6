"""Trails positions to order, on the first-game layout."""

from functools import partial
from itertools import count

from engine.chance import Chance
from engine.trails import TRAILS
from engine.trails.actions import Move
from engine.trails.components import Photo
from tests.engine import playing

HEAD, EXCHANGE, LEAF, ACORN, PHOTO, ROCK, END = range(7)
BEAR_FACE = 0
KINDS = {"A": "acorn", "L": "leaf", "R": "rock"}
# With three players: the sun's stop once every site is dark, its last stop, and the sun taken.
NIGHT, LAST_STOP, SUN_TAKEN = 8, 11, 12

play = partial(playing.play, TRAILS)
after = partial(playing.after, TRAILS)
refusal = partial(playing.refusal, TRAILS)


def amounts(letters):
    """Resources from letters such as "AAL"."""
    return {kind: letters.count(letter) for letter, kind in KINDS.items() if letter in letters}


def held(state, seat=0):
    resources = state.hikers[seat].resources
    assert min(resources.values()) >= 0
    return "".join(letter * resources[kind] for letter, kind in KINDS.items())


def position(tile=HEAD, holding="", *, facing=1, players=3, sun=0, bear=None, offer=(), hand=None, earned=()):
    """Seat 0 to move. The bear is out of the way and the only badges in reach are those given."""
    state = TRAILS.new(players, "position", ["first-game"])
    me = state.hikers[0]
    me.tile, me.facing = tile, facing
    me.resources = dict.fromkeys(KINDS.values(), 0) | amounts(holding)
    me.secret_badge, me.badges = hand, list(earned)
    state.offers = {end: [*offer, None, None][:2] for end in (HEAD, END)}
    state.sun, state.bear = sun, bear or tile or ROCK
    if sun == SUN_TAKEN:
        state.last_turn = 1
    return state


def nearing_trailhead(holding, **settings):
    return position(EXCHANGE, holding, facing=-1, **settings)


def load_die(state, face):
    """Make the next roll show the site on this tile, or the bear."""
    seed = next(seed for seed in map(str, count()) if Chance(seed).below(6) == face)
    state.chance = Chance(seed)


def choices(state):
    return set(TRAILS.legal_actions(state))


def finished(*holdings):
    """The outcome of a game in which each seat ends with these badges and (points, birds) photos."""
    state = position(players=len(holdings))
    for hiker, things in zip(state.hikers, holdings, strict=True):
        hiker.badges = playing.only(str, things)
        hiker.photos = [Photo(*photo) for photo in playing.only(tuple, things)]
    state.last_turn = 0
    play(state, Move(2))
    return TRAILS.board(state).outcome
