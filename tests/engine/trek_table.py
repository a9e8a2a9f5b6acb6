"""Trekking positions to order, and the map as its transcription gives it."""

import csv
from functools import partial
from pathlib import Path

from engine.trek import TREK
from engine.trek.actions import Move
from engine.trek.components import PARKS, card
from tests.engine import playing

with Path(__file__).with_name("trek-places.csv").open(encoding="utf-8") as table:
    TRANSCRIBED = {row["id"]: row for row in csv.DictReader(table)}
MAP = {place: row["trails"].split() for place, row in TRANSCRIBED.items()}

play = partial(playing.play, TREK)
after = partial(playing.after, TREK)
refusal = partial(playing.refusal, TREK)


def cards(text):
    """Cards from words such as "boot2 tree4", in a hand's order. A bare number is a paw."""
    return tuple(sorted(card(word[:-1] or "paw", int(word[-1])) for word in text.split()))


def position(hand="", at="start", others=("start",), camps=(), parks=None, majors=None):
    """Seat 0 to move, with the other seats standing at `others`."""
    state = TREK.new(1 + len(others), "position", ())
    for trekker, place in zip(state.trekkers, (at, *others), strict=True):
        trekker.place = place
        state.stones.pop(place, None)
    state.trekkers[0].hand = list(cards(hand))
    state.trekkers[0].camps = list(camps)
    state.row = list(cards("paddle1 campfire1 mountain1 boot1 tree1"))
    state.parks = list(parks or ("lassen-volcanic", "arches", "zion"))
    state.park_deck = [park for park in PARKS if park not in state.parks]
    state.majors = tuple(majors or ("acadia", "denali", "everglades"))
    return state


def move(destination, text):
    return Move(destination, cards(text))


def offered(state, kind):
    return playing.only(kind, TREK.legal_actions(state))


def ends_by_brute_force(origin, length, occupied):
    """Where the walks of this length end, found by trying every one."""

    def walk(place, used):
        if len(used) == length:
            yield place
        elif not used or place == "start" or place not in occupied:
            for onward in MAP[place]:
                if (trail := frozenset((place, onward))) not in used:
                    yield from walk(onward, used | {trail})

    return set(walk(origin, frozenset())) - {origin}
