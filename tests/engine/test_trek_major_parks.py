"""Camping, and the six abilities. Rulings are numbered as in docs/rulings.md."""

from collections import Counter

import pytest

from engine.trek import TREK, events
from engine.trek.actions import Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from tests.engine.playing import only
from tests.engine.trek_table import cards, move, offered, play, position, refusal

ARCHES = "mountain1 boot1"
PAYMENTS = {
    "acadia": "tree1 tree2",
    "denali": "mountain1 mountain2",
    "everglades": "paddle1 paddle2",
    "grand-canyon": "boot1 boot2",
    "hawaii-volcanoes": "campfire1 campfire2",
    "yellowstone": "paw1 paw2",
}


def at_major(park, spare="", **settings):
    majors = [park, *[other for other in PAYMENTS if other != park][:2]]
    return position(f"{PAYMENTS[park]} {spare}", at=park, majors=majors, **settings)


def camp(park):
    return Camp(cards(PAYMENTS[park]))


@pytest.mark.parametrize("park", PAYMENTS)
def test_camping_spends_the_icons_and_scores_five(park):
    state = at_major(park)
    state.discards = []
    refusal(state, Explore(cards(PAYMENTS[park])))
    refusal(state, Camp(cards(PAYMENTS[park])[:1]))
    play(state, camp(park))
    assert (state.trekkers[0].camps, state.discards) == ([park], [*cards(PAYMENTS[park])])
    assert TREK.board(state).scores == (5, 0)
    assert park in state.majors
    assert (len(state.trekkers[0].hand), state.actions_left) == (2 if park == "denali" else 0, 1)


def test_a_player_camps_at_each_major_park_once():
    assert "already" in refusal(at_major("yellowstone", camps=["yellowstone"]), camp("yellowstone"))


def test_several_players_may_camp_at_one_major_park():
    state = at_major("yellowstone")
    state.trekkers[1].camps = ["yellowstone"]
    play(state, camp("yellowstone"))
    assert TREK.board(state).scores == (5, 5)


def test_camping_needs_the_trekker_at_a_major_park():
    refusal(position(PAYMENTS["acadia"], at="isle-royale"), camp("acadia"))
    refusal(position(ARCHES, at="arches"), Camp(cards(ARCHES)))


def test_ruling_13_a_major_park_out_of_play_is_a_place_with_a_stone():
    state = position("paw1 paw2 boot2")
    moved, *_ = play(state, move("yellowstone", "boot2"))
    assert moved.stone
    refusal(state, camp("yellowstone"))
    refusal(state, Explore(cards("paw1 paw2")))


def test_an_ability_belongs_only_to_those_who_camped():
    state = position("mountain1 boot1 paw1 paw2", at="arches")
    state.trekkers[1].camps = ["acadia", "grand-canyon", "hawaii-volcanoes", "yellowstone"]
    refusal(state, Explore(cards("mountain1 paw1 paw2")))
    refusal(state, move("start", "paw1"))
    play(state, Explore(cards(ARCHES)))
    assert (state.choice, len(state.trekkers[0].hand)) == (None, 2)


def test_acadia_makes_a_wild_card_of_any_two_as_often_as_needed():
    state = position("mountain1 paddle1 tree2 paw3 paw3", at="arches", camps=["acadia"])
    assert {action.cards for action in offered(state, Explore)} == {
        cards(text)
        for text in (
            "mountain1 paddle1 tree2",
            "mountain1 paddle1 paw3",
            "mountain1 tree2 paw3",
            "mountain1 paw3 paw3",
            "mountain1 paddle1 tree2 paw3",
            "mountain1 paddle1 paw3 paw3",
            "mountain1 tree2 paw3 paw3",
            "paddle1 tree2 paw3 paw3",
        )
    }
    refusal(state, Explore(cards("paddle1 tree2 paw3")))
    refusal(state, Explore(cards("mountain1 paddle1 tree2 paw3 paw3")))


def test_acadia_also_pays_for_camping():
    state = position("mountain1 boot1 paw1", at="denali", camps=["acadia"])
    play(state, Camp(cards("mountain1 boot1 paw1")))
    assert state.trekkers[0].camps == ["acadia", "denali"]


def test_ruling_10_a_pair_may_stand_in_for_an_icon_that_is_held():
    state = position(f"{ARCHES} paw1 tree2", at="arches", camps=["acadia"])
    play(state, Explore(cards("mountain1 paw1 tree2")))
    assert state.trekkers[0].hand == [*cards("boot1")]


def test_ruling_10_pairs_cannot_pay_for_acadia_itself():
    refusal(position("tree1 paw1 paw2", at="acadia"), Camp(cards("tree1 paw1 paw2")))


def test_denali_draws_the_top_two_cards_once():
    state = at_major("denali")
    top = sorted(state.deck[-2:])
    play(state, camp("denali"))
    assert state.trekkers[0].hand == top
    later = position(ARCHES, at="arches", camps=["denali"])
    play(later, Explore(cards(ARCHES)))
    assert later.trekkers[0].hand == []


def camped_at_everglades(*stones):
    state = at_major("everglades", others=["start"] * (len(stones) - 1))
    for trekker, held in zip(state.trekkers, stones, strict=True):
        trekker.stones |= held
    play(state, camp("everglades"))
    return state


def test_everglades_swaps_one_stone_with_any_player_at_no_action():
    state = camped_at_everglades({"red": 2}, {"blue": 1}, {"green": 2})
    assert set(TREK.legal_actions(state)) == {Swap("red", 1, "blue"), Swap("red", 2, "green"), Decline()}
    for wrong in (Swap("red", 1, "green"), Swap("black", 1, "blue"), Swap("red", -1, "green"), Draw()):
        refusal(state, wrong)
    play(state, Swap("red", 2, "green"))
    held = [+Counter(trekker.stones) for trekker in state.trekkers]
    assert held == [{"red": 1, "green": 1}, {"blue": 1}, {"red": 1, "green": 1}]
    assert (state.choice, state.actions_left, TREK.to_move(state)) == (None, 1, 0)


def test_ruling_11_the_swap_is_optional():
    state = camped_at_everglades({"red": 1}, {"blue": 1})
    play(state, Decline())
    assert [+Counter(trekker.stones) for trekker in state.trekkers] == [{"red": 1}, {"blue": 1}]


@pytest.mark.parametrize("stones", [({"red": 1, "blue": 1}, {}), ({}, {"red": 1}), ({"red": 1}, {"red": 1})])
def test_ruling_11_the_swap_needs_different_stones_on_both_sides(stones):
    assert Draw() in TREK.legal_actions(camped_at_everglades(*stones))


def test_example_grand_canyon_moves_three_with_a_two():
    moved, *_ = play(position("2", camps=["grand-canyon"]), move("glacier", "2"))
    assert len(moved.route) - 1 == 3


def test_ruling_09_grand_canyon_adds_one_if_wanted_and_once_a_move():
    state = position("1 1", at="pinnacles", camps=["grand-canyon"])
    moves = offered(state, Move)
    assert {move("yosemite", "1"), move("lassen-volcanic", "1"), move("redwood", "1 1")} <= set(moves)
    refusal(state, move("redwood", "1"))
    refusal(state, move("olympic", "1 1"))
    play(state, move("lassen-volcanic", "1"), move("olympic", "1"))


def test_yellowstone_draws_the_top_card_after_exploring():
    state = position(ARCHES, at="arches", camps=["yellowstone"])
    top = state.deck[-1]
    play(state, Explore(cards(ARCHES)))
    assert (state.trekkers[0].hand, state.actions_left) == ([top], 1)


def test_camping_triggers_neither_yellowstone_nor_hawaii():
    state = at_major("acadia", camps=["yellowstone", "hawaii-volcanoes"])
    play(state, camp("acadia"))
    assert (state.trekkers[0].hand, state.choice) == ([], None)


def explored_with_hawaii(*camps, **settings):
    state = position(ARCHES, at="arches", camps=["hawaii-volcanoes", *camps], **settings)
    play(state, Explore(cards(ARCHES)))
    return state


def test_hawaii_steps_one_trail_after_exploring_for_no_card_or_action():
    state = explored_with_hawaii()
    assert set(TREK.legal_actions(state)) == {*map(Step, ["mesa-verde", "rocky-mountain", "zion"]), Decline()}
    colour = state.stones["zion"]
    play(state, Step("zion"))
    assert (state.trekkers[0].place, state.trekkers[0].stones[colour]) == ("zion", 1)
    assert (state.actions_left, TREK.to_move(state)) == (1, 0)
    refusal(state, Step("arches"))


def test_ruling_12_the_step_is_optional():
    state = explored_with_hawaii()
    play(state, Decline())
    assert (state.trekkers[0].place, state.actions_left) == ("arches", 1)


def test_ruling_12_the_step_bumps():
    state = explored_with_hawaii(others=["zion"])
    play(state, Step("zion"))
    assert state.trekkers[1].place == "start"


def test_ruling_12_the_step_may_go_to_start():
    parks = ["hot-springs", "arches", "zion"]
    state = position("tree1 campfire1", at="hot-springs", camps=["hawaii-volcanoes"], parks=parks)
    happened = play(state, Explore(cards("tree1 campfire1")), Step("start"))
    assert [(moved.route, moved.bumped) for moved in only(events.Moved, happened)] == [
        (("hot-springs", "start"), None)
    ]


def test_ruling_12_yellowstone_draws_first_and_grand_canyon_adds_nothing():
    state = explored_with_hawaii("yellowstone", "grand-canyon")
    assert (len(state.trekkers[0].hand), state.choice) == (1, "step")
    refusal(state, Step("death-valley"))


def test_a_step_after_the_second_action_comes_before_the_hand_limit():
    spare = "1 1 1 1 tree1 tree1 tree1 tree1 paddle1 paddle1 paddle1 paddle1"
    state = position(f"{ARCHES} {spare}", at="arches", camps=["hawaii-volcanoes"])
    play(state, Draw(), Explore(cards(ARCHES)), Step("zion"))
    assert TREK.to_move(state) == 0
    play(state, Discard(cards("1")))
    assert (TREK.to_move(state), state.actions_left) == (1, 2)
