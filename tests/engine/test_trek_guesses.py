"""The suggestions that panels and commands make, against the legal actions."""

from random import Random

import pytest

from engine.trek import TREK
from engine.trek.actions import Camp, Discard, Draw, Explore, Move, Step
from engine.trek.components import DECK, MAJORS, PARKS
from engine.trek.guesses import (
    best_discard,
    best_payment,
    best_trips,
    steps,
    trips_to,
    trips_with,
    why_no_move,
)
from tests.engine.playing import only, some
from tests.engine.trek_table import MAP, cards, offered, play, position


def random_position(seed, hand_sizes):
    random = Random(seed)
    places, majors = random.sample(list(MAP), 5), random.sample(MAJORS, 3)
    camps = random.sample(["acadia", "grand-canyon"], random.randint(0, 2))
    others = [*places[1 : random.randint(1, 4)], "start"]
    state = position("", places[0], others, camps, random.sample(PARKS, 3), majors)
    state.trekkers[0].hand = sorted(random.sample(DECK, random.choice(hand_sizes)))
    return state, random


def can_visit(state):
    return bool(only((Explore, Camp), TREK.legal_actions(state)))


def check_trip(state, trip, action=None):
    """The trip is legal and leads to what it says."""
    after = TREK.copy(state)
    moved = TREK.apply(after, action or Move(trip.destination, trip.cards))[0]
    assert (trip.length, trip.stone, trip.bumps) == (len(moved.route) - 1, moved.stone, moved.bumped)
    at_a_park = trip.destination in (*state.parks, *state.majors)
    assert trip.can_visit == (at_a_park and can_visit(after))


@pytest.mark.parametrize("seed", range(40))
def test_trips_are_exactly_the_legal_moves(seed):
    state, random = random_position(seed, range(5))
    seen, moves = TREK.view(state, 0), set(offered(state, Move))
    trips = best_trips(seen)
    assert sorted(trip.destination for trip in trips) == sorted({move.destination for move in moves})
    for trip in trips:
        assert Move(trip.destination, trip.cards) in moves
        check_trip(state, trip)
    for paid in some(sorted({move.cards for move in moves}), 2, random):
        trips = trips_with(seen, paid)
        assert sorted(t.destination for t in trips) == sorted(m.destination for m in moves if m.cards == paid)
        for trip in some(trips, 5, random):
            check_trip(state, trip)
    for place in some(MAP, 3, random):
        totals = {sum(card % 4 + 1 for card in move.cards) for move in moves if move.destination == place}
        assert sorted(sum(card % 4 + 1 for card in t.cards) for t in trips_to(seen, place)) == sorted(totals)


def test_no_cards_make_no_trip_even_with_grand_canyon():
    assert trips_with(TREK.view(position("1", camps=["grand-canyon"]), 0), ()) == []


def best_trip(state, destination):
    return next(trip for trip in best_trips(TREK.view(state, 0)) if trip.destination == destination)


def test_a_trip_keeps_the_cards_needed_on_arrival():
    trip = best_trip(position("mountain2 boot2 paw1 tree1"), "arches")
    assert (trip.cards, trip.can_visit) == (cards("paw1 tree1"), True)


def test_a_trip_keeps_enough_cards_for_acadias_pairs_on_arrival():
    # Other parks want the 2 but not the 1s, and yet only spending the 2 leaves two pairs.
    state = position("boot2 1 1 3 3", at="olympic", camps=["acadia"])
    trip = best_trip(state, "denali")
    assert (trip.cards, trip.can_visit) == (cards("boot2"), True)


@pytest.mark.parametrize("seed", range(12))
def test_a_trip_can_visit_whenever_some_payment_could(seed):
    state, _ = random_position(seed, [4, 5])
    seen, moves = TREK.view(state, 0), offered(state, Move)
    for trip in best_trips(seen):
        if trip.destination in seen.targets and not trip.can_visit:
            for move in (move for move in moves if move.destination == trip.destination):
                after = TREK.copy(state)
                TREK.apply(after, move)
                assert best_payment(TREK.view(after, 0), trip.destination) is None


@pytest.mark.parametrize(
    ("needed", "parks", "majors", "next_park"),
    [
        ("paddle", ["lassen-volcanic", "arches", "zion"], ["acadia", "denali", "grand-canyon"], "saguaro"),
        ("paddle", ["redwood", "arches", "zion"], ["acadia", "denali", "everglades"], "saguaro"),
        ("paddle", ["redwood", "arches", "zion"], ["acadia", "denali", "grand-canyon"], "olympic"),
        ("paw", ["badlands", "arches", "zion"], ["acadia", "denali", "grand-canyon"], "saguaro"),
    ],
    ids=["open park", "major park", "next park", "other icon"],
)
def test_a_trip_keeps_a_card_that_a_visible_park_needs(needed, parks, majors, next_park):
    state = position("paddle1 paw1", parks=parks, majors=majors)
    state.park_deck.sort(key=next_park.__eq__)
    assert best_trip(state, "wind-cave").cards == cards("paw1" if needed == "paddle" else "paddle1")


def test_a_step_is_described_as_it_turns_out():
    state = position("mountain1 boot1 boot2 campfire1", "arches", ["mesa-verde"], ["hawaii-volcanoes"])
    play(state, Explore(cards("mountain1 boot1")))
    trips = {trip.destination: trip for trip in steps(TREK.view(state, 0))}
    for place in MAP["arches"]:
        check_trip(state, trips[place], Step(place))


def test_a_best_payment_exists_exactly_when_exploring_or_camping_is_legal():
    outcomes = set()
    for seed in range(150):
        state, random = random_position(seed, range(2, 7))
        me = state.trekkers[0]
        me.place = random.choice(TREK.view(state, 0).targets)
        state.trekkers[1:] = state.trekkers[-1:]
        me.hand = [card - card % 4 for card in me.hand]  # Ones, which leave few moves to list.
        legal = [action.cards for action in only((Explore, Camp), TREK.legal_actions(state))]
        paid = best_payment(TREK.view(state, 0), me.place)
        assert paid in (legal or [None])
        assert not paid or len(paid) == min(map(len, legal))
        outcomes.add(bool(paid))
    assert outcomes == {True, False}


def test_a_best_payment_spends_low_numbers_and_pairs_that_no_park_needs():
    state = position("mountain1 mountain4 campfire1 paw2 paw3", at="arches", camps=["acadia"])
    state.park_deck.sort(key="redwood".__eq__)
    assert best_payment(TREK.view(state, 0), "arches") == cards("mountain1 paw2 paw3")


@pytest.mark.parametrize("seed", range(10))
def test_the_best_discard_is_legal(seed):
    state, _ = random_position(seed, [11, 12])
    TREK.apply(state, Draw())
    TREK.apply(state, Draw())
    play(state, Discard(best_discard(TREK.view(state, 0))))
    assert len(state.trekkers[0].hand) == 12


def test_the_best_discard_is_a_low_card_that_no_park_needs():
    needed = "paddle1 paddle1 campfire1 mountain1 mountain1 boot1 tree1 tree1"
    state = position(f"{needed} paw2 paw3 paw3 paw4 paw4")
    state.park_deck.sort(key="redwood".__eq__)
    assert best_discard(TREK.view(state, 0)) == cards("paw2")


def test_a_hand_within_the_limit_discards_nothing():
    assert best_discard(TREK.view(position("1 1 1 2 2 2 3 3 3 4"), 0)) == ()


@pytest.mark.parametrize(
    ("hand", "others", "destination", "paid", "told"),
    [
        ("1", ["start"], "start", "1", ["already at START"]),
        ("4 4", ["channel-islands", "yosemite"], "pinnacles", "4 4", ["block every route to Pinnacles"]),
        ("1 boot2", ["start"], "badlands", "1", ["2 trails away and", "total 1.", "Try boot 2"]),
        ("2 boot1", ["start"], "wind-cave", "2", ["1 trail away", "exactly that long", "Try boot 1"]),
        ("2 boot3", ["wind-cave"], "badlands", "2", ["3 trails away around", "Try boot 3"]),
        ("1", ["start"], "badlands", "", ["2 trails away.", "No cards in your hand"]),
    ],
    ids=["already there", "walled in", "too short", "too long", "detour", "out of reach"],
)
def test_why_no_move_gives_the_reason_and_what_would_work(hand, others, destination, paid, told):
    reason = why_no_move(TREK.view(position(hand, others=others), 0), destination, cards(paid))
    assert [words for words in told if words not in reason] == []
