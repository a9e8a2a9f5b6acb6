"""Trekking's two endings and its score. Rulings are numbered as in docs/rulings.md."""

import pytest

from engine.trek import TREK, events
from engine.trek.actions import Camp, Draw, Explore, Step
from tests.engine.playing import only
from tests.engine.trek_table import cards, move, play, position, refusal

FOUR_PARKS = ["redwood", "saguaro", "pinnacles", "hot-springs"]
ARCHES, ZION = "mountain1 boot1", "campfire1 boot1"


def seats_until_the_end(state):
    """Who moves, one entry an action, when everyone only draws."""
    seats = []
    while (seat := TREK.to_move(state)) is not None and len(seats) < 12:
        seats.append(seat)
        play(state, Draw())
    return seats


def finished(*holdings):
    """The outcome of a game in which each seat ends with these parks, camps and colours of stone."""
    state = position(others=["start"] * (len(holdings) - 1))
    for trekker, held in zip(state.trekkers, holdings, strict=True):
        trekker.parks, trekker.camps = held.get("parks", []), held.get("camps", [])
        trekker.stones = {colour: held.get(colour, 0) for colour in trekker.stones}
    state.final_round = True
    seats_until_the_end(state)
    return TREK.board(state).outcome


@pytest.mark.parametrize(("seat", "rest"), [(0, [0, 1, 1, 2, 2]), (1, [1, 2, 2]), (2, [2])])
@pytest.mark.parametrize("cause", ["parks", "stones"])
def test_either_ending_gives_everyone_equal_turns(cause, seat, rest):
    state = position(others=["start", "start"])
    state.turn, me = 3 + seat, state.trekkers[seat]
    me.place, me.hand = "arches", [*cards(ARCHES)]
    if cause == "parks":
        me.parks = FOUR_PARKS[:]
    else:
        state.stones = {"zion": "red"}
    happened = play(state, Explore(cards(ARCHES)) if cause == "parks" else move("zion", "boot1"))
    assert only(events.FinalRound, happened) == [events.FinalRound(seat, cause)]
    assert TREK.board(state).outcome is None
    assert seats_until_the_end(state) == rest
    assert TREK.board(state).round == 2
    assert "over" in refusal(state, Draw())


def test_a_fourth_park_tents_and_one_stone_left_end_nothing():
    state = position(f"{ARCHES} tree1 tree1", at="arches")
    state.trekkers[0].parks, state.stones = FOUR_PARKS[:3], {"zion": "red"}
    play(state, Explore(cards(ARCHES)))
    state.trekkers[0].place = "acadia"
    play(state, Camp(cards("tree1 tree1")), Draw(), Draw())
    assert (state.final_round, TREK.to_move(state)) == (False, 0)


def test_a_free_step_onto_the_last_stone_ends_the_game():
    state = position(ARCHES, at="arches", camps=["hawaii-volcanoes"])
    state.stones = {"zion": "red"}
    play(state, Draw(), Explore(cards(ARCHES)), Step("zion"))
    assert seats_until_the_end(state) == [1, 1]


def test_ruling_14_a_sixth_park_counts():
    state = position(f"{ARCHES} {ZION}", at="arches", camps=["hawaii-volcanoes"])
    state.trekkers[0].parks = FOUR_PARKS[:]
    play(state, Explore(cards(ARCHES)), Step("zion"), Explore(cards(ZION)), Step("arches"), Draw(), Draw())
    assert TREK.board(state).outcome.lines["Parks"] == (30, 0)


def test_example_john_scores_62():
    john = {
        "parks": ["yosemite", "badlands", "arches", "zion", "redwood"],
        "camps": ["acadia", "denali"],
        **{"red": 4, "black": 3, "yellow": 2, "green": 1, "blue": 1},
    }
    terry = {"red": 4, "black": 4, "yellow": 6, "green": 2, "blue": 2}
    charlie = {"red": 3, "black": 2, "yellow": 5, "green": 4, "blue": 2}
    outcome = finished(john, terry, charlie)
    johns = {line: points[0] for line, points in outcome.lines.items() if points[0]}
    assert johns == {"Parks": 32, "Major parks": 10, "Stones": 11, "Red bonus": 6, "Black bonus": 3}
    assert outcome.lines["Red bonus"] == (6, 6, 0)
    assert (outcome.totals[0], outcome.winners, outcome.tie_break) == (62, [0], None)


def bonuses(colour, *counts):
    return finished(*[{colour: count} for count in counts]).lines[f"{colour.capitalize()} bonus"]


@pytest.mark.parametrize(
    ("colour", "most", "second"),
    [("yellow", 7, 5), ("red", 6, 4), ("black", 5, 3), ("green", 4, 2), ("blue", 3, 1)],
)
def test_the_most_and_second_most_of_a_colour_earn_its_bonuses(colour, most, second):
    assert bonuses(colour, 1, 3, 0) == (second, most, 0)


def test_third_most_earns_nothing():
    assert bonuses("yellow", 1, 2, 3) == (0, 5, 7)


def test_a_tie_for_most_pays_all_and_cancels_second():
    assert bonuses("yellow", 3, 3, 3, 2, 1) == (7, 7, 7, 0, 0)


def test_a_tie_for_second_pays_all():
    assert bonuses("yellow", 2, 4, 2, 1) == (5, 7, 5, 0)


def test_two_players_score_no_second_bonus():
    assert bonuses("yellow", 5, 4) == (7, 0)
    assert bonuses("yellow", 4, 4) == (7, 7)


def test_ruling_15_a_bonus_needs_a_stone():
    assert bonuses("blue", 0, 0, 0) == (0, 0, 0)
    assert bonuses("blue", 0, 2, 0) == (0, 3, 0)


def test_a_tie_goes_to_the_most_points_from_parks_and_tents():
    outcome = finished({"parks": ["badlands"], "blue": 2}, {"parks": ["big-bend"], "camps": ["denali"]})
    assert (outcome.totals, outcome.ranks, outcome.tie_break) == ((12, 12), (2, 1), "most points from parks")


def test_a_further_tie_goes_to_the_most_stones():
    outcome = finished({"parks": ["zion"], "yellow": 1}, {"camps": ["denali"], "blue": 5})
    assert (outcome.totals, outcome.ranks, outcome.tie_break) == ((13, 13), (2, 1), "most stones")


def test_players_tied_in_every_way_share_the_victory():
    outcome = finished({"red": 2}, {"blue": 1}, {"red": 2})
    assert (outcome.winners, outcome.ranks, outcome.tie_break) == ([0, 2], (1, 3, 1), None)


def test_ruling_16_there_is_no_solo_mode():
    assert 1 not in TREK.players
    assert not TREK.variants
