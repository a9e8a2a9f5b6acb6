"""Trails' setup, moves, sites, bear and limit. Rulings are numbered as in docs/rulings.md."""

from collections import Counter

import pytest

from engine.chance import Chance
from engine.trails import TRAILS, events
from engine.trails.actions import Earn, Exchange, Move, PlaceBear, Return, Skip, TakePhoto
from engine.trails.components import Photo
from tests.engine.playing import only
from tests.engine.trails_table import (
    ACORN,
    BEAR_FACE,
    END,
    EXCHANGE,
    HEAD,
    LEAF,
    NIGHT,
    PHOTO,
    ROCK,
    choices,
    held,
    load_die,
    nearing_trailhead,
    play,
    position,
    refusal,
)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_setup(players):
    state = TRAILS.new(players, "setup", ())
    board = TRAILS.board(state)
    assert [(held(state, seat), p.canteen) for seat, p in enumerate(board.players)] == [
        ("ALR", True)
    ] * players
    assert all(hiker.secret_badge for hiker in state.hikers)
    assert [len(list(filter(None, offer))) for offer in board.offers.values()] == [2, 2]
    assert (board.badge_deck_size, board.photo_deck_size, board.top_discard) == (38 - players, 32, None)
    assert (board.bear, board.sun, board.sun_tile) == (3, 0, END)
    assert not any(tile.night for tile in board.tiles)


def test_two_to_four_play():
    assert list(TRAILS.players) == [2, 3, 4]


@pytest.mark.parametrize(
    ("players", "starts"),
    [(2, [(HEAD, 1)] * 2), (3, [(HEAD, 1)] * 3), (4, [(END, -1), (END, -1), (HEAD, 1), (HEAD, 1)])],
)
def test_only_the_first_two_of_four_start_at_trail_end(players, starts):
    assert [(hiker.tile, hiker.facing) for hiker in TRAILS.new(players, "starts", ()).hikers] == starts


def test_the_first_game_layout_fixes_the_sites_alone():
    states = [TRAILS.new(2, str(seed), ["first-game"]) for seed in range(4)]
    assert {state.sites for state in states} == {("exchange", "leaf", "acorn", "photo", "rock")}
    assert len({tuple(s.badge_deck) for s in states}) == len({tuple(s.photo_deck) for s in states}) == 4


def test_the_sites_are_otherwise_shuffled():
    layouts = {TRAILS.new(2, str(seed), ()).sites for seed in range(10)}
    assert len(layouts) > 5
    assert {tuple(sorted(sites)) for sites in layouts} == {("acorn", "exchange", "leaf", "photo", "rock")}


def test_ruling_01_turns_go_round_and_starting_on_an_end_gives_nothing():
    state, order = TRAILS.new(4, "order", ["first-game"]), []
    for spaces in (1, 1, 2, 2):
        order.append(TRAILS.to_move(state))
        play(state, Move(spaces))
    assert (order, TRAILS.to_move(state), state.sun) == ([0, 1, 2, 3], 0, 0)
    assert [held(state, seat) for seat in range(4)] == ["ALRR", "ALRR", "ALLR", "ALLR"]


@pytest.mark.parametrize(("facing", "spaces", "tile"), [(1, 1, 4), (1, 2, 5), (-1, 1, 2), (-1, 2, 1)])
def test_a_hiker_moves_one_or_two_the_way_it_faces_and_keeps_its_canteen(facing, spaces, tile):
    state = position(ACORN, facing=facing)
    play(state, Move(spaces))
    assert (state.hikers[0].tile, state.hikers[0].facing, state.hikers[0].canteen) == (tile, facing, True)


def test_hikers_do_not_block_each_other():
    state = position()
    state.hikers[1].tile, state.hikers[2].tile = EXCHANGE, LEAF
    play(state, Move(2))
    assert ([hiker.tile for hiker in state.hikers], held(state)) == ([LEAF, EXCHANGE, LEAF], "L")


@pytest.mark.parametrize("spaces", [3, 4, 5, 6])
def test_the_canteen_goes_any_distance_and_is_emptied(spaces):
    state = position(bear=EXCHANGE)
    play(state, Move(spaces))
    assert (state.hikers[0].tile, state.hikers[0].canteen) == (spaces, False)


def test_an_empty_canteen_leaves_one_or_two():
    state = position()
    state.hikers[0].canteen = False
    assert choices(state) == {Move(1), Move(2)}
    assert "canteen" in refusal(state, Move(3))


def test_trailhead_turns_the_hiker_and_refills_the_canteen():
    state = position(ROCK, facing=-1)
    play(state, Move(5))
    assert (state.hikers[0].facing, state.hikers[0].canteen, held(state), state.sun) == (1, True, "", 0)


def test_trail_end_turns_the_hiker_and_leaves_the_canteen_empty():
    state = position()
    play(state, Move(6))
    assert (state.hikers[0].facing, state.hikers[0].canteen) == (-1, False)


@pytest.mark.parametrize("action", [Move(0), Move(-1), Skip()])
def test_ruling_02_a_hiker_must_move(action):
    refusal(position(ACORN), action)


@pytest.mark.parametrize("canteen", [True, False])
@pytest.mark.parametrize(("tile", "spaces"), [(ROCK, 2), (PHOTO, 5)])
def test_ruling_02_a_move_past_the_end_stops_there_and_spends_no_canteen(tile, spaces, canteen):
    state = position(tile)
    state.hikers[0].canteen = canteen
    TRAILS.apply(state, Move(spaces))
    assert (state.hikers[0].tile, state.hikers[0].canteen) == (END, canteen)


@pytest.mark.parametrize(("tile", "letter"), [(LEAF, "L"), (ACORN, "A"), (ROCK, "R")])
@pytest.mark.parametrize(("sun", "count"), [(0, 1), (NIGHT, 2)], ids=["day", "night"])
def test_a_resource_site_gives_one_by_day_and_two_by_night(tile, letter, sun, count):
    state = position(tile - 1, sun=sun)
    play(state, Move(1))
    assert (held(state), TRAILS.to_move(state)) == (letter * count, 1)


def test_the_day_exchange_gives_two_of_one_other_kind():
    state = position(holding="L")
    play(state, Move(1))
    assert choices(state) == {Exchange("leaf", "acorn"), Exchange("leaf", "rock"), Skip()}
    for wrong in (Exchange("leaf", "leaf"), Exchange("leaf"), Exchange("rock", "leaf"), Move(1)):
        refusal(state, wrong)
    play(state, Exchange("leaf", "rock"))
    assert (held(state), TRAILS.to_move(state)) == ("RR", 1)


def test_the_night_exchange_gives_one_of_each_other_kind():
    state = position(holding="L", sun=NIGHT)
    play(state, Move(1))
    assert choices(state) == {Exchange("leaf"), Skip()}
    play(state, Exchange("leaf"))
    assert held(state) == "AR"


def met_the_bear(tile, face, holding="", sun=0):
    state = position(tile - 1, holding, bear=tile, sun=sun)
    load_die(state, face)
    play(state, Move(1))
    return state


def test_landing_on_the_bear_uses_both_its_old_site_and_its_new():
    state = met_the_bear(ACORN, EXCHANGE, "L")
    play(state, Exchange("leaf", "rock"))
    assert (held(state), state.bear) == ("ARR", EXCHANGE)


def test_rolling_the_bears_own_site_uses_it_twice():
    state = met_the_bear(ACORN, ACORN)
    assert (held(state), state.bear) == ("AA", ACORN)
    state = met_the_bear(EXCHANGE, EXCHANGE, "L")
    play(state, Exchange("leaf", "rock"), Exchange("rock", "acorn"))
    assert held(state) == "AAR"


def test_the_bear_face_sends_it_to_any_site_but_never_to_an_end():
    state = met_the_bear(ACORN, BEAR_FACE)
    assert choices(state) == {*map(PlaceBear, (EXCHANGE, LEAF, ACORN, PHOTO, ROCK)), Skip()}
    refusal(state, PlaceBear(HEAD))
    refusal(state, PlaceBear(END))
    play(state, PlaceBear(ROCK))
    assert (held(state), state.bear) == ("AR", ROCK)


def test_the_die_has_six_even_faces():
    start, faces = position(LEAF, bear=ACORN), Counter()
    for seed in range(600):
        state = TRAILS.copy(start)
        state.chance = Chance(str(seed))
        faces.update(rolled.face for rolled in only(events.Rolled, TRAILS.apply(state, Move(1))))
    assert set(faces) == {"acorn", "leaf", "rock", "exchange", "photo", None}
    assert all(60 < count < 140 for count in faces.values())


def test_ruling_04_passing_or_leaving_the_bear_does_nothing():
    for bear in (EXCHANGE, LEAF):
        state = position(EXCHANGE, bear=bear)
        play(state, Move(2))
        assert (held(state), state.bear) == ("A", bear)


def test_ruling_04_the_bear_arriving_on_a_hiker_does_nothing_and_its_site_may_be_dark():
    state = position(LEAF, bear=ACORN, sun=4)
    state.hikers[1].tile = ROCK
    load_die(state, ROCK)
    play(state, Move(1))
    assert (held(state), held(state, 1)) == ("ARR", "ALR")


@pytest.mark.parametrize("face", [LEAF, BEAR_FACE])
def test_ruling_05_a_gain_comes_first_and_can_pay_for_the_other_site(face):
    state = met_the_bear(EXCHANGE, face)
    play(state, *[PlaceBear(LEAF)] * (face == BEAR_FACE), Exchange("leaf", "rock"))
    assert held(state) == "RR"


def test_ruling_05_choices_are_taken_in_either_order():
    state = met_the_bear(EXCHANGE, PHOTO, "L")
    assert {Exchange("leaf", "rock"), TakePhoto("deck", "leaf")} <= choices(state)
    play(state, Exchange("leaf", "rock"))
    assert choices(state) == {TakePhoto("deck", "rock"), Skip()}


@pytest.mark.parametrize("tile", [EXCHANGE, PHOTO])
def test_ruling_05_what_costs_can_be_skipped(tile):
    state = position(tile - 1, "L")
    play(state, Move(1), Skip())
    assert (held(state), state.hikers[0].photos, TRAILS.to_move(state)) == ("L", [], 1)


@pytest.mark.parametrize(("tile", "task"), [(EXCHANGE, "exchange"), (PHOTO, "photo")])
def test_ruling_05_what_is_impossible_is_skipped_and_logged(tile, task):
    state = position(tile - 1)
    assert only(events.Skipped, play(state, Move(1))) == [events.Skipped(0, task, possible=False)]
    assert TRAILS.to_move(state) == 1


def test_eight_resources_may_be_kept():
    state = position(holding="AAAARRR")
    play(state, Move(2))
    assert (held(state), TRAILS.to_move(state)) == ("AAAALRRR", 1)


def test_resources_over_eight_are_returned_as_the_player_chooses():
    state = position(holding="AAAAAAAR", sun=NIGHT)
    play(state, Move(2))
    for wrong in (Skip(), Return(("acorn",)), Return(("rock", "rock")), Return(("acorn",) * 3)):
        refusal(state, wrong)
    play(state, Return(("leaf", "rock")))
    assert (held(state), TRAILS.to_move(state)) == ("AAAAAAAL", 1)


def test_resources_are_returned_in_any_order():
    state = position(holding="AAAAAAAR", sun=NIGHT)
    play(state, Move(2))
    TRAILS.apply(state, Return(("rock", "acorn")))
    assert held(state) == "AAAAAALL"


def test_a_surplus_of_one_kind_alone_is_returned_without_asking():
    state = position(holding="L" * 8)
    play(state, Move(2))
    assert (held(state), TRAILS.to_move(state)) == ("L" * 8, 1)


def test_ruling_03_the_limit_is_checked_only_as_the_turn_ends():
    state = position(ROCK, "AAAAARRR", offer=["climber-acorn"])
    play(state, Move(1))
    assert held(state) == "AAAAARRRR"
    play(state, Earn("climber-acorn"))
    assert (held(state), TRAILS.to_move(state)) == ("RRRR", 1)


def test_ruling_03_the_supply_never_runs_out():
    state = position(holding="L" * 6, players=4, sun=NIGHT)
    for hiker in state.hikers[1:]:
        hiker.resources["leaf"] = 8
    play(state, Move(2))
    assert held(state) == "L" * 8


def test_ruling_14_the_public_sees_all_but_photos_and_the_badge_in_hand():
    state = nearing_trailhead("AL", hand="climber-rock", earned=["birdwatching-leaf"])
    state.hikers[0].photos, state.photo_discards = [Photo(2, 1), Photo(1, 2)], [Photo(3, 0), Photo(0, 2)]
    board, own = TRAILS.board(state), TRAILS.view(state, 0)
    shown = board.players[0]
    assert (shown.resources, shown.badges) == ({"acorn": 1, "leaf": 1, "rock": 0}, ("birdwatching-leaf",))
    assert (shown.photo_count, shown.birds, board.scores[0], board.top_discard) == (2, 2, 3, Photo(0, 2))
    assert (own.secret_badge, own.photos) == ("climber-rock", (Photo(2, 1), Photo(1, 2)))
