"""Trekking's setup, turns, drawing, moving and exploring. Rulings are numbered as in docs/rulings.md."""

from collections import Counter

import pytest

from engine.trek import TREK, events
from engine.trek.actions import Decline, Discard, Draw, Explore, Move
from engine.trek.components import ICON_OF
from tests.engine.playing import only
from tests.engine.trek_table import MAP, TRANSCRIBED, cards, move, offered, play, position, refusal

DOZEN = "boot1 boot1 boot1 boot1 boot2 boot2 boot2 boot2 tree1 tree1 tree1 tree1"
LASSEN = "paddle1 mountain2 boot3"


def stack(state, text):
    """Put cards on the deck."""
    state.deck += cards(text)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_setup(players):
    state = TREK.new(players, "setup", ())
    assert set(state.stones) == set(MAP) - {"start"}
    assert Counter(state.stones.values()) == {"yellow": 13, "red": 11, "black": 9, "green": 7, "blue": 5}
    assert (len(state.row), len(state.parks), len(state.park_deck)) == (5, 3, 36)
    assert [TRANSCRIBED[park]["points"] for park in set(state.majors)] == ["major"] * 3
    assert [(t.place, len(t.hand), t.parks, t.camps) for t in state.trekkers] == [
        ("start", 2, [], [])
    ] * players


def test_two_to_five_play():
    assert list(TREK.players) == [2, 3, 4, 5]


@pytest.mark.parametrize("pile", ["stones", "deck", "park_deck", "majors"])
def test_setup_shuffles(pile):
    assert len({str(getattr(TREK.new(2, str(seed), ()), pile)) for seed in range(8)}) > 4


def test_ruling_01_turns_go_round_from_the_first_seat():
    state, order = TREK.new(3, "order", ()), []
    for _ in range(8):
        order.append(TREK.to_move(state))
        play(state, Draw())
    assert order == [0, 0, 1, 1, 2, 2, 0, 0]


def test_ruling_02_there_is_no_pass_and_an_empty_hand_can_draw():
    state = position()
    assert set(TREK.legal_actions(state)) == {Draw(), *map(Draw, state.row)}
    refusal(state, Decline())
    play(state, Draw())
    refusal(state, Decline())


def test_a_turn_may_be_the_same_action_twice():
    state = position("1 1")
    play(state, move("wind-cave", "1"), move("badlands", "1"))
    assert (state.trekkers[0].place, TREK.to_move(state)) == ("badlands", 1)


def test_a_face_up_card_is_replaced_at_once():
    state = position()
    stack(state, "paw4")
    play(state, Draw(*cards("boot1")))
    assert state.trekkers[0].hand == [*cards("boot1")]
    assert sorted(state.row) == [*cards("paddle1 campfire1 mountain1 tree1 paw4")]
    refusal(state, Draw(*cards("boot1")))


def test_drawing_from_the_deck_leaves_the_row():
    state = position()
    row = state.row[:]
    stack(state, "paw4")
    play(state, Draw())
    assert (state.trekkers[0].hand, state.row) == ([*cards("paw4")], row)


def test_ruling_17_an_empty_deck_is_made_from_the_shuffled_discards():
    state = position()
    pile = state.deck
    state.deck, state.discards = [], pile[:]
    play(state, Draw())
    renewed = state.deck + state.trekkers[0].hand
    assert state.discards == []
    assert sorted(renewed) == sorted(pile)
    assert renewed not in (pile, pile[::-1])


@pytest.mark.parametrize("odd_one", ["paddle1", "paw1"])
def test_example_four_mountains_replace_all_five_cards(odd_one):
    state = position()
    state.row, state.discards = [*cards(f"mountain1 mountain2 mountain3 boot1 {odd_one}")], []
    stack(state, "paddle2 campfire2 boot2 tree2 paw2")
    stack(state, "mountain4")
    happened = play(state, Draw(*cards("boot1")))
    assert sorted(state.discards) == [*cards(f"mountain1 mountain2 mountain3 mountain4 {odd_one}")]
    assert sorted(state.row) == [*cards("paddle2 campfire2 boot2 tree2 paw2")]
    assert only(events.RowRefreshed, happened)


@pytest.mark.parametrize("row", ["boot1 boot2 boot3 tree1", "paddle4 campfire4 mountain4 boot4"])
def test_three_of_an_icon_or_five_of_a_number_stay(row):
    state = position()
    state.row = [*cards(f"{row} paw1")]
    stack(state, "tree4")
    play(state, Draw(*cards("paw1")))
    assert sorted(state.row) == [*cards(f"{row} tree4")]


def test_ruling_06_a_new_row_of_five_alike_is_replaced_again():
    state = position()
    state.row, state.discards = [*cards("mountain1 mountain2 mountain3 boot1 paw1")], []
    for text in ("paddle2 campfire2 boot2 tree2 paw2", "tree1 tree1 tree3 tree3 tree4", "mountain4"):
        stack(state, text)
    play(state, Draw(*cards("boot1")))
    assert sorted(state.row) == [*cards("paddle2 campfire2 boot2 tree2 paw2")]
    assert len(state.discards) == 10


def test_ruling_06_no_game_opens_with_four_alike():
    states = [TREK.new(2, str(seed), ()) for seed in range(300)]
    assert max(max(Counter(ICON_OF[card] for card in state.row).values()) for state in states) == 3
    assert any(state.discards for state in states)


def test_the_hand_limit_waits_for_the_end_of_the_turn():
    state = position(DOZEN)
    play(state, Draw(), move("wind-cave", "boot1"))
    assert (len(state.trekkers[0].hand), TREK.to_move(state)) == (12, 1)


def test_a_hand_over_twelve_discards_exactly_the_extras():
    state = position(DOZEN)
    play(state, Draw(), Draw())
    assert TREK.to_move(state) == 0
    for wrong in (Draw(), Decline(), Discard(cards("boot1")), Discard(cards("boot1 boot1 boot2"))):
        refusal(state, wrong)
    play(state, Discard(cards("boot1 tree1")))
    assert (len(state.trekkers[0].hand), TREK.to_move(state)) == (12, 1)
    assert sorted(state.discards[-2:]) == [*cards("boot1 tree1")]


@pytest.mark.parametrize("paid", ["2", "1 1"])
def test_example_two_trails_to_lassen_volcanic_take_only_its_stone(paid):
    # Glacier Bay is the place whose two-trail route runs through Redwood.
    state = position("1 1 2 3", at="glacier-bay")
    state.stones |= {"redwood": "yellow", "lassen-volcanic": "blue"}
    moved, *_ = play(state, move("lassen-volcanic", paid))
    assert moved.route == ("glacier-bay", "redwood", "lassen-volcanic")
    assert +Counter(state.trekkers[0].stones) == {"blue": 1}
    assert (state.stones["redwood"], state.stones.get("lassen-volcanic")) == ("yellow", None)


def test_example_a_three_cannot_pay_for_the_two_trails_to_lassen_volcanic():
    # From Pinnacles the way is two trails long, and no detour is three.
    state = position("2 3", at="pinnacles")
    assert "2 trails away" in refusal(state, move("lassen-volcanic", "3"))
    play(state, move("lassen-volcanic", "2"))


def test_example_one_two_two_and_three_move_eight_trails_as_one_action():
    state = position("1 2 2 3")
    state.discards = []
    moved, *_ = play(state, move("katmai", "1 2 2 3"))
    assert len(moved.route) - 1 == 8
    assert (state.trekkers[0].place, state.trekkers[0].hand) == ("katmai", [])
    assert (state.discards, state.actions_left, TREK.to_move(state)) == ([*cards("1 2 2 3")], 1, 0)


def test_cards_must_total_neither_more_nor_less_than_the_route():
    state = position("1 2 3")
    refusal(state, move("badlands", "1"))
    refusal(state, move("wind-cave", "2"))
    assert move("badlands", "2") in offered(state, Move)


def test_no_trail_is_used_twice():
    # Only going out and back along one trail would make this three long.
    refusal(position("3", at="pinnacles"), move("yosemite", "3"))


def test_another_trekker_blocks_the_way():
    assert move("badlands", "2") in offered(position("2"), Move)
    refusal(position("2", others=["wind-cave"]), move("badlands", "2"))


def test_landing_on_a_trekker_bumps_it_to_start():
    state = position("1", others=["voyageurs", "wind-cave"])
    moved, *_ = play(state, move("wind-cave", "1"))
    assert [trekker.place for trekker in state.trekkers] == ["wind-cave", "voyageurs", "start"]
    assert (moved.bumped, moved.stone) == (2, None)


def test_ruling_03_a_longer_route_will_do():
    moved, *_ = play(position("2"), move("mammoth-cave", "2"))
    assert moved.route[1] in ("cuyahoga-valley", "hot-springs")


def test_ruling_03_a_route_may_cross_its_own_origin():
    state = position("4", at="lassen-volcanic")
    moved, *_ = play(state, move("yosemite", "4"))
    assert moved.route[3:] == ("lassen-volcanic", "yosemite")


def test_ruling_03_a_move_ends_elsewhere_and_plays_a_card():
    assert "already" in refusal(position("3"), move("start", "3"))
    refusal(position("3", camps=["grand-canyon"]), move("wind-cave", ""))


def test_ruling_04_the_engine_finds_the_route_that_is_open():
    moved, *_ = play(position("2", others=["hot-springs"]), move("mammoth-cave", "2"))
    assert moved.route == ("start", "cuyahoga-valley", "mammoth-cave")


def test_ruling_05_a_trekker_cannot_be_crossed_on_the_way_to_bumping_it():
    # The only four-trail route enters Lassen Volcanic, circles by Redwood and comes back.
    assert move("lassen-volcanic", "4") in offered(position("4", at="yosemite"), Move)
    refusal(position("4", at="yosemite", others=["lassen-volcanic"]), move("lassen-volcanic", "4"))


def test_ruling_05_start_neither_blocks_nor_bumps():
    state = position("1 2", at="wind-cave", others=["start", "start"])
    through, onto = only(events.Moved, play(state, move("voyageurs", "2"), move("start", "1")))
    assert through.route == ("wind-cave", "start", "voyageurs")
    assert (onto.bumped, onto.stone) == (None, None)


def test_example_exploring_lassen_volcanic():
    state = position(f"{LASSEN} paw4", at="lassen-volcanic")
    state.discards = []
    play(state, Explore(cards(LASSEN)))
    me = state.trekkers[0]
    assert (me.parks, me.hand, state.discards) == (["lassen-volcanic"], [*cards("paw4")], [*cards(LASSEN)])
    assert len(state.parks) == 3
    assert TREK.board(state).scores == (7, 0)
    assert state.actions_left == 1


@pytest.mark.parametrize("paid", ["", "paddle1 mountain2", "paddle1 mountain2 paw4", f"{LASSEN} paw4"])
def test_exploring_takes_exactly_the_icons_shown(paid):
    refusal(position(f"{LASSEN} paw4", at="lassen-volcanic"), Explore(cards(paid)))


def test_a_card_is_one_icon_whatever_its_number():
    state = position("tree4 campfire4", at="yosemite", parks=["yosemite", "arches", "zion"])
    refusal(state, Explore(cards("tree4 campfire4")))


def test_exploring_needs_the_trekker_at_a_face_up_park():
    refusal(position(LASSEN, at="redwood"), Explore(cards(LASSEN)))
    refusal(position("campfire1 tree1", at="redwood"), Explore(cards("campfire1 tree1")))


def test_ruling_07_the_next_park_is_public_and_opens_only_when_another_is_taken():
    state = position(LASSEN, at="lassen-volcanic", others=["redwood"])
    state.park_deck.sort(key="redwood".__eq__)
    state.trekkers[1].hand = [*cards("campfire1 tree1")]
    assert TREK.board(state).next_park == "redwood"
    early = TREK.copy(state)
    play(early, Draw(), Draw())
    refusal(early, Explore(cards("campfire1 tree1")))
    play(state, Explore(cards(LASSEN)), Draw(), Explore(cards("campfire1 tree1")))
    assert state.trekkers[1].parks == ["redwood"]


def test_ruling_08_parks_stones_tents_and_hand_sizes_are_public():
    state = position(f"{LASSEN} 1 4", at="redwood", camps=["denali"])
    state.stones["lassen-volcanic"] = "blue"
    play(state, move("lassen-volcanic", "1"), Explore(cards(LASSEN)))
    shown = TREK.board(state).players[0]
    assert (shown.parks, shown.camps, shown.hand_size) == (("lassen-volcanic",), ("denali",), 1)
    assert shown.stones["blue"] == 1
    assert TREK.view(state, 0).hand == cards("4")
