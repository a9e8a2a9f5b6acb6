"""The reasons that Trekking's hints give, and that the game bears them out."""

import re
from collections import Counter

import pytest

from engine.rangers import choose
from engine.rangers.trek.explanations import explain, reason
from engine.rangers.trek.intent import Intent
from engine.trek import TREK
from engine.trek.actions import Camp, Draw, Explore, Move
from engine.trek.components import ICON_OF, PLACES
from engine.trek.routes import find_route
from engine.trek.scoring import banked
from tests.engine.trek_table import cards, offered, position

BY_NAME = {place.name: place_id for place_id, place in PLACES.items() if place.cost}


def test_a_reason_names_the_park_that_the_ranger_is_after_and_how_far_it_is():
    state = position("mountain3 paddle2 paw1", at="redwood")
    expected = "It leaves you with the cards for Lassen Volcanic, which is 1 trail away."
    assert (
        reason(TREK.view(state, 0), Draw(*cards("boot1")), Intent(["lassen-volcanic"], [], None)) == expected
    )


def to_act(state, seat):
    state = TREK.copy(state)
    state.turn, state.actions_left, state.choice, state.over = seat, 2, None, False
    return state


def played(state, action):
    state = TREK.copy(state)
    TREK.apply(state, action)
    return state


def can_pay(state, seat, park):
    there = to_act(state, seat)
    there.trekkers[seat].place = park
    there.parks, there.majors = ([], (park,)) if PLACES[park].major else ([park], ())
    return bool(offered(there, Explore) + offered(there, Camp))


def can_walk_and_pay(state, seat, park):
    """Whether any number of moves gets there with enough left."""
    if not can_pay(state, seat, park) or state.trekkers[seat].place == park:
        return can_pay(state, seat, park)
    state = to_act(state, seat)
    return any(can_walk_and_pay(played(state, trip), seat, park) for trip in offered(state, Move))


def claims(text, action, before, after, seat):
    """Each kind of claim that a reason makes, and whether the game bears it out."""
    was, me = before.trekkers[seat], after.trekkers[seat]
    rivals = [trekker for trekker in after.trekkers if trekker is not me]
    park = next((BY_NAME[name] for name in sorted(BY_NAME, key=len)[::-1] if name in text), me.place)

    def points(state):
        return sum(line[seat] for line in banked(state).values())

    def lead(colour):
        return me.stones[colour] - max(rival.stones[colour] for rival in rivals)

    def trails(origin):
        occupied = [rival.place for rival in rivals]
        return next((n for n in range(1, 30) if find_route(origin, park, n, occupied)), None)

    missing = Counter(PLACES[park].cost) - Counter(ICON_OF[card] for card in me.hand)
    checks = {
        r"scores (\d+) points": lambda n: points(after) - points(before) == int(n),
        r"picks up a (\w+) stone": lambda colour: me.stones[colour] == was.stones[colour] + 1,
        r"(?:ahead|lead) in (\w+)": lambda colour: lead(colour) > 0,
        r"ties you for most (\w+)": lambda colour: lead(colour) == 0,
        r"bumps a rival": lambda _: sum(t.place == me.place for t in before.trekkers) == 1,
        r"the last round": lambda _: after.final_round and not before.final_round,
        r"(\d+) trails? away": lambda n: trails(me.place) == int(n),
        r"next park to open": lambda _: park == before.park_deck[-1],
        r"the cards (?:for|to)|can pay": lambda _: can_pay(after, seat, park),
        r"leaves you (.*) short": lambda words: (
            missing
            == {icon: ("one", "two").index(n) + 1 for n, icon in re.findall(r"(one|two) (\w+?)s?\b", words)}
        ),
        r"need another card": lambda _: not can_walk_and_pay(before, seat, park),
        r"there next": lambda _: isinstance(choose("trek", "hard", TREK.view(after, seat)), Explore | Camp),
        r"sets up a move": lambda _: choose("trek", "hard", TREK.view(after, seat)).destination == park,
        r"closer to": lambda _: trails(me.place) < trails(was.place),
        r"With it you can reach": lambda _: any(
            can_pay(played(mine, trip), seat, park)
            for mine in [to_act(after, seat)]
            for trip in offered(mine, Move)
            if trip.destination == park
        ),
        r"No face-up card pays": lambda _: not any(ICON_OF[card] in missing for card in before.row),
        r"to the (\w+) stone": lambda colour: after.stones[park] == colour,
        r"is your last action": lambda _: after.final_round and before.actions_left == 1 and action == Draw(),
    }
    return {pattern: check(found) for pattern, check in checks.items() for found in re.findall(pattern, text)}


@pytest.mark.parametrize(
    ("hand", "camps", "needs_a_card"),
    [
        ("mountain1 boot1", [], True),
        ("mountain1 boot1 paw1", [], True),
        ("mountain1 boot1 paw1", ["grand-canyon"], False),
        ("mountain1 mountain2 boot1", [], False),
        ("mountain1 boot1 paw3", [], False),
    ],
)
def test_another_card_is_said_to_be_needed_only_if_no_moves_get_there(hand, camps, needs_a_card):
    state = position(hand, camps=camps)
    said = reason(TREK.view(state, 0), Draw(), Intent(["arches"], [], None))
    assert ("need another card" in said) == needs_a_card
    assert not (needs_a_card and can_walk_and_pay(state, 0, "arches"))


def true_claims(players, seed, hinted_seats):
    """Follow the hints in some seats of a game, checking each. Counts the kinds of claim."""
    state, seen = TREK.new(players, seed, ()), Counter()
    while (seat := TREK.to_move(state)) is not None:
        before, view = TREK.copy(state), TREK.view(state, seat)
        action = choose("trek", "hard" if seat in hinted_seats else "easy", view)
        TREK.apply(state, action)
        if seat in hinted_seats:
            text = explain(view, action)
            found = claims(text, action, before, state, seat)
            assert all(found.values()) and len(text) < 150, (text, action, found)
            seen.update(list(found))
    return seen


def test_hints_are_true_throughout_games(few_deals):
    assert len(true_claims(3, "hint-3", [1])) >= 9
