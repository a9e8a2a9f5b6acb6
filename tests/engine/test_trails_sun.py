"""Trails' sun, its last round and its score. Rulings are numbered as in docs/rulings.md."""

import pytest

from engine.trails import TRAILS, events
from engine.trails.actions import Earn, Exchange, Move, PlaceBear, Skip, TakePhoto
from engine.trails.components import Photo
from tests.engine.playing import only
from tests.engine.trails_table import (
    ACORN,
    BEAR_FACE,
    END,
    EXCHANGE,
    LAST_STOP,
    LEAF,
    PHOTO,
    ROCK,
    SUN_TAKEN,
    choices,
    finished,
    held,
    load_die,
    play,
    position,
    refusal,
)

OVER_THE_SITES = ["R", "photo", "A", "L", "exchange"]
SHORT_TRACK = ["wildlife", *OVER_THE_SITES, "wildlife", "free-photo"]
LONG_TRACK = ["R", "A", "L", *OVER_THE_SITES, "LL", "AA", "RR", "free-photo"]


def arrive_at_trail_end(state):
    """Bring the seat to move there with one acorn, skip every choice, and name the bonus it got."""
    seat = TRAILS.to_move(state)
    hiker = state.hikers[seat]
    hiker.tile, hiker.facing, hiker.resources = ROCK, 1, {"acorn": 1, "leaf": 0, "rock": 0}
    happened = play(state, Move(1))
    bonus = "wildlife" if only(events.Rolled, happened) else "".join(state.tasks) or held(state, seat)[1:]
    while TRAILS.to_move(state) == seat:
        play(state, Skip())
    return bonus


@pytest.mark.parametrize(("players", "track"), [(2, SHORT_TRACK), (3, LONG_TRACK), (4, LONG_TRACK)])
def test_the_sun_track_then_one_last_turn_for_each_other_player(players, track):
    state, bonuses = TRAILS.new(players, "sun", ["first-game"]), []
    while TRAILS.to_move(state) is not None and len(bonuses) < 20:
        assert TRAILS.board(state).final_round == (len(bonuses) >= len(track))
        bonuses.append(arrive_at_trail_end(state))
    assert bonuses == track + [""] * (players - 1)
    assert "over" in refusal(state, Move(1))


@pytest.mark.parametrize(("players", "before"), [(2, 1), (3, 3), (4, 3)])
def test_ruling_07_a_site_turns_to_night_as_the_sun_leaves_it(players, before):
    state, dark = TRAILS.new(players, "dusk", ()), []
    for _ in range(before + 6):
        arrive_at_trail_end(state)
        tiles = TRAILS.board(state).tiles
        dark.append([number for number, tile in enumerate(tiles) if tile.site and tile.night])
    all_five = [1, 2, 3, 4, 5]
    assert dark == [[]] * before + [[5], [4, 5], [3, 4, 5], [2, 3, 4, 5], all_five, all_five]


def test_the_sun_follows_a_shuffled_layout():
    state = position(sun=3)
    state.sites = ("rock", "photo", "exchange", "acorn", "leaf")
    assert [arrive_at_trail_end(state) for _ in range(5)] == ["L", "A", "exchange", "photo", "R"]


def test_the_bear_stays_on_a_site_that_turns_and_is_not_met_by_the_suns_bonus():
    state = position(PHOTO, sun=3, bear=ROCK)
    happened = play(state, Move(2))
    assert (held(state), state.bear) == ("R", ROCK)
    assert only((events.Dusk, events.Rolled), happened) == [events.Dusk(0, "rock")]


def test_ruling_06_the_suns_bonus_can_pay_for_a_badge():
    state = position(ROCK, "RRRR", offer=["climber-rock"])
    play(state, Move(1), Earn("climber-rock"))
    assert state.hikers[0].badges == ["climber-rock"]


def test_ruling_06_the_bonus_is_resolved_before_the_sun_moves_and_badges_come_after():
    state = position(ROCK, "AAL", sun=7, offer=["first-aid-acorn"])
    play(state, Move(1))
    assert TRAILS.board(state).sun_tile == EXCHANGE
    refusal(state, Earn("first-aid-acorn"))
    refusal(state, Exchange("leaf"))
    play(state, Exchange("leaf", "rock"))
    assert TRAILS.board(state).tiles[EXCHANGE].night
    assert choices(state) == {Earn("first-aid-acorn"), Skip()}


def test_ruling_07_the_photo_site_costs_a_resource_under_the_sun():
    state = position(ROCK, "L", sun=4)
    play(state, Move(1))
    assert choices(state) == {TakePhoto("deck", "leaf"), Skip()}


def test_the_sun_moves_on_when_its_bonus_cannot_be_paid():
    state = position(ROCK, sun=4)
    play(state, Move(1))
    assert (TRAILS.board(state).sun_tile, TRAILS.to_move(state)) == (ACORN, 1)


def test_the_wildlife_stop_moves_the_bear_and_uses_its_site():
    state = position(ROCK, players=2)
    load_die(state, BEAR_FACE)
    play(state, Move(1), PlaceBear(LEAF))
    assert (held(state), state.bear, TRAILS.board(state).sun_tile) == ("L", LEAF, ROCK)


def test_ruling_12_whoever_takes_the_sun_finishes_that_turn():
    state = position(ROCK, "AAAAA", sun=LAST_STOP, offer=["climber-acorn"])
    state.photo_discards = [Photo(3, 0)]
    happened = play(state, Move(1), TakePhoto("discard"), Earn("climber-acorn"))
    assert only(events.TookSun, happened) == [events.TookSun(0)]
    play(state, Move(2), Move(2))
    assert TRAILS.board(state).scores == (9, 0, 0)
    assert TRAILS.to_move(state) is None


def test_ruling_12_trail_end_then_gives_badges_but_no_bonus():
    state = position(ROCK, "AAAAA", sun=SUN_TAKEN, offer=["climber-acorn"])
    play(state, Move(1))
    assert choices(state) == {Earn("climber-acorn"), Skip()}
    assert (held(state), state.hikers[0].tile) == ("AAAAA", END)


def test_the_score_adds_badges_photos_and_the_trophy_for_birds_on_both():
    outcome = finished(["birdwatching-leaf", "climber-rock", (1, 1)], [(3, 0), (0, 2)])
    assert outcome.lines == {"Badges": (9, 0), "Photos": (1, 3), "Bird trophy": (4, 0)}
    assert (outcome.totals, outcome.winners, outcome.tie_break) == ((14, 3), [0], None)


def test_a_tie_for_birds_gives_each_the_trophy():
    assert finished([(0, 2)], ["seeker-leaf", (1, 1)], [(1, 1)]).lines["Bird trophy"] == (4, 4, 0)


def test_ruling_13_the_trophy_needs_a_bird():
    assert finished([(3, 0)], []).totals == (3, 0)


@pytest.mark.parametrize(
    ("loser", "winner", "decider"),
    [
        ([(3, 0), (2, 1)], ["science", "research-leaf", "recycling-leaf"], "most badges"),
        (["birdwatching-leaf", (3, 0)], ["climber-rock", (2, 0), (2, 0)], "most photos"),
        (["climber-rock", (2, 0)], ["science", (1, 1)], "most birds"),
    ],
)
def test_a_tie_goes_to_badges_then_photos_then_birds(loser, winner, decider):
    outcome = finished(loser, winner)
    assert outcome.totals[0] == outcome.totals[1]
    assert (outcome.ranks, outcome.tie_break) == ((2, 1), decider)


def test_players_tied_in_every_way_share_the_victory():
    outcome = finished(["science", (1, 1)], [], ["science", (1, 1)])
    assert (outcome.winners, outcome.tie_break) == ([0, 2], None)
