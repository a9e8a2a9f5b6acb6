"""All 42 badges: how they are earned, and what each does. Rulings are numbered as in docs/rulings.md."""

from collections import Counter

import pytest

from engine.trails import TRAILS
from engine.trails.actions import Earn, Exchange, Move, PlaceBear, Skip, TakePhoto, TakeResource
from engine.trails.components import BADGE_DECK, BADGES, Photo
from tests.engine.trails_table import (
    BEAR_FACE,
    END,
    HEAD,
    KINDS,
    LAST_STOP,
    LEAF,
    NIGHT,
    ROCK,
    SUN_TAKEN,
    amounts,
    choices,
    finished,
    held,
    load_die,
    nearing_trailhead,
    play,
    position,
    refusal,
)

# From the transcription: the costs of the acorn, leaf and rock cards, then points when alone, and birds.
FAMILIES = {
    "First Aid": ("AA", "LL", "RR", 1, 0),
    "Collector": ("AAA", "LLL", "RRR", 1, 0),
    "Research": ("AAA", "LLL", "RRR", 2, 0),
    "Observer": ("AAR", "LLA", "RRL", 2, 1),
    "Seeker": ("AAL", "LLR", "RRA", 2, 1),
    "Cartography": ("AAAL", "LLLR", "RRRA", 3, 0),
    "Navigation": ("AAAR", "LLLA", "RRRL", 3, 0),
    "Birdwatching": ("AALR", "LLAR", "RRAL", 3, 2),
    "Recycling": ("AALR", "LLAR", "RRAL", 4, 0),
    "Photography": ("AAARR", "LLLAA", "RRRLL", 4, 0),
    "Sunshine": ("AAALL", "LLLRR", "RRRAA", 5, 0),
    "Climber": ("AAAAA", "LLLLL", "RRRRR", 6, 0),
    "Astronomy": ("AAAA", None, None, 1, 0),
    "Shutterbug": (None, "LLLL", None, 2, 0),
    "Rappelling": (None, None, "RRRR", 0, 0),
}
CARDS = {
    f"{name.lower().replace(' ', '-')}-{kind}": (name, (kind,), cost, points, birds)
    for name, (*costs, points, birds) in FAMILIES.items()
    for kind, cost in zip(KINDS.values(), costs, strict=True)
    if cost
} | {"science": ("Science", ("acorn", "leaf", "rock"), "ALR", 3, 0)}
GAINS = {
    **{"cartography-acorn": "RR", "cartography-leaf": "AA", "cartography-rock": "LL"},
    **{"navigation-acorn": "LL", "navigation-leaf": "RR", "navigation-rock": "AA"},
}
each_type = pytest.mark.parametrize("kind", KINDS.values())


def earned(badge, spare="", face=LEAF, **settings):
    """Seat 0 has just earned this badge from its hand at Trailhead, with two photos in the discards."""
    state = nearing_trailhead(CARDS[badge][2] + spare, hand=badge, **settings)
    state.photo_discards = [Photo(2, 0), Photo(3, 0)]
    load_die(state, face)
    play(state, Move(1), Earn(badge))
    return state


def points(*badges, rival=()):
    return finished(badges, rival).lines["Badges"][0]


def test_the_deck_is_these_42_which_cost_52_of_each_resource():
    assert Counter(BADGE_DECK) == dict.fromkeys(CARDS, 1) | {"science": 3}
    assert len(BADGE_DECK) == 42
    assert sum((Counter(BADGES[b].cost) for b in BADGE_DECK), Counter()) == dict.fromkeys(KINDS.values(), 52)


@pytest.mark.parametrize("badge", CARDS)
def test_a_badge_has_its_name_type_cost_points_and_birds(badge):
    name, types, cost, value, birds = CARDS[badge]
    assert (BADGES[badge].name, BADGES[badge].types, BADGES[badge].cost) == (name, types, amounts(cost))
    state = earned(badge)
    assert (state.hikers[0].badges, TRAILS.board(state).players[0].birds) == ([badge], birds)
    assert held(state) == GAINS.get(badge, {"Seeker": "L", "Sunshine": "R"}.get(name, ""))
    assert points(badge, rival=[(0, 2), (0, 2)]) == value


@pytest.mark.parametrize("badge", CARDS)
def test_a_badge_cannot_be_earned_one_resource_short(badge):
    cost = CARDS[badge][2]
    for letter in set(cost):
        state = nearing_trailhead(cost.replace(letter, "", 1), hand=badge)
        state.stage, state.hikers[0].tile = "badges", HEAD
        assert f"lack 1 {KINDS[letter]}" in refusal(state, Earn(badge))


@pytest.mark.parametrize(
    "badge", [b for b in CARDS if b.startswith(("coll", "res", "obs", "bird", "cl", "rap", "sci"))]
)
def test_a_badge_with_no_bonus_asks_nothing_more(badge):
    assert TRAILS.to_move(earned(badge, "L")) == 1


@pytest.mark.parametrize(("tile", "facing", "here"), [(1, -1, "climber-acorn"), (5, 1, "first-aid-acorn")])
def test_each_end_offers_its_own_badges_and_the_one_in_hand(tile, facing, here):
    state = position(tile, "AAAAA", facing=facing, hand="research-acorn")
    state.offers = {HEAD: ["climber-acorn", "climber-leaf"], END: ["first-aid-acorn", "climber-rock"]}
    state.hikers[1].secret_badge = "collector-acorn"
    play(state, Move(1))
    assert choices(state) == {Earn(here), Earn("research-acorn"), Skip()}


def test_no_badge_is_earned_at_a_site():
    state = position(holding="AAAAA", hand="climber-acorn")
    refusal(state, Earn("climber-acorn"))
    play(state, Move(1))
    refusal(state, Earn("climber-acorn"))


def test_earning_is_optional():
    state = nearing_trailhead("AAAAA", hand="climber-acorn")
    play(state, Move(1), Skip())
    assert (held(state), state.hikers[0].secret_badge, TRAILS.to_move(state)) == ("AAAAA", "climber-acorn", 1)


def test_ruling_08_a_visit_earns_three_at_most_and_replaces_them_as_the_turn_ends():
    state = nearing_trailhead("AAALLRRR", offer=["science", "research-acorn"], hand="science")
    state.badge_deck = ["climber-rock", "first-aid-acorn", "first-aid-leaf", "first-aid-rock"]
    state.hikers[0].badges = ["climber-acorn"]
    play(state, Move(1), Earn("science"), Earn("science"))
    assert len(state.badge_deck) == 4
    play(state, Earn("research-acorn"))
    assert (held(state), TRAILS.to_move(state), state.badge_deck) == ("AR", 1, ["climber-rock"])
    assert {*state.offers[HEAD], state.hikers[0].secret_badge} == {f"first-aid-{k}" for k in KINDS.values()}


def test_ruling_08_one_badges_bonus_may_pay_for_the_next():
    state = earned("cartography-acorn", "RRR", offer=["climber-rock"])
    play(state, Earn("climber-rock"))
    assert state.hikers[0].badges == ["cartography-acorn", "climber-rock"]


def test_ruling_08_an_empty_deck_leaves_the_slots_empty():
    state = nearing_trailhead("AALLRR", offer=["science", "climber-rock"], hand="science")
    state.badge_deck = []
    play(state, Move(1), Earn("science"), Earn("science"))
    assert (state.offers[HEAD], state.hikers[0].secret_badge) == ([None, "climber-rock"], None)
    assert TRAILS.to_move(state) == 1


def test_ruling_16_of_two_science_cards_the_one_in_hand_can_be_earned():
    state = nearing_trailhead("ALR", offer=["science", "climber-rock"], hand="science")
    state.badge_deck.append("climber-leaf")
    play(state, Move(1), Earn("science", own_copy=True))
    assert (state.offers[HEAD], state.hikers[0].secret_badge) == (["science", "climber-rock"], "climber-leaf")


def test_ruling_16_of_two_science_cards_the_face_up_one_can_be_earned():
    state = nearing_trailhead("ALR", offer=["science", "climber-rock"], hand="science")
    state.badge_deck = ["climber-leaf"]
    play(state, Move(1), Earn("science"))
    assert (state.offers[HEAD], state.hikers[0].secret_badge) == (["climber-leaf", "climber-rock"], "science")


@each_type
def test_first_aid_gives_any_one_resource(kind):
    state = earned(f"first-aid-{kind}")
    assert choices(state) == {*map(TakeResource, KINDS.values()), Skip()}
    play(state, TakeResource("leaf"))
    assert (held(state), TRAILS.to_move(state)) == ("L", 1)


@each_type
def test_example_a_collector_with_two_more_of_its_type_scores_three(kind):
    other = "climber-leaf" if kind == "rock" else "climber-rock"
    assert points(f"collector-{kind}", f"first-aid-{kind}", f"climber-{kind}", other) == 3 + 1 + 6 + 6


@each_type
def test_research_costs_one_less_for_each_badge_of_its_type(kind):
    other = "climber-leaf" if kind == "rock" else "climber-rock"
    state = earned(f"research-{kind}", earned=[f"first-aid-{kind}", f"climber-{kind}", other])
    assert held(state) == kind[0].upper() * 2


def test_ruling_09_research_falls_to_nothing_and_no_lower():
    state = nearing_trailhead("", hand="research-leaf", earned=["science"] * 3 + ["climber-leaf"])
    play(state, Move(1), Earn("research-leaf"))
    assert held(state) == ""


@each_type
def test_ruling_09_science_counts_once_for_every_collector_and_research(kind):
    assert points("science", f"collector-{kind}") == 3 + 2
    assert held(earned(f"research-{kind}", earned=["science"])) == kind[0].upper()


@each_type
@pytest.mark.parametrize(("rival", "value"), [([], 4), ([(1, 1)], 4), ([(0, 2)], 2)])
def test_observer_scores_two_more_with_the_most_birds_ties_included(kind, rival, value):
    assert points(f"observer-{kind}", rival=rival) == value


@each_type
def test_seeker_rolls_for_wildlife(kind):
    state = earned(f"seeker-{kind}", face=BEAR_FACE, sun=NIGHT)
    play(state, PlaceBear(ROCK))
    assert (held(state), state.bear) == ("RR", ROCK)


@each_type
def test_recycling_gives_the_day_exchange_even_at_night(kind):
    state = earned(f"recycling-{kind}", "L", sun=NIGHT)
    assert choices(state) == {Exchange("leaf", "acorn"), Exchange("leaf", "rock"), Skip()}


def test_a_badge_counts_even_if_its_bonus_is_impossible_or_skipped():
    assert TRAILS.board(earned("recycling-leaf")).scores[0] == 4
    state = earned("recycling-leaf", "ALR", offer=["science"])
    play(state, Skip(), Earn("science"))
    assert TRAILS.board(state).scores[0] == 7


@each_type
def test_photography_gives_one_free_photo(kind):
    state = earned(f"photography-{kind}")
    play(state, TakePhoto("discard"))
    assert (state.hikers[0].photos, TRAILS.to_move(state)) == ([Photo(3, 0)], 1)


def test_shutterbug_gives_two_free_photos_one_after_the_other():
    state = earned("shutterbug-leaf")
    state.photo_deck += [Photo(1, 1), Photo(1, 1)]
    play(state, TakePhoto("deck"), TakePhoto("discard"))
    assert (state.hikers[0].photos, TRAILS.to_move(state)) == ([Photo(1, 1)] * 2, 1)


@each_type
@pytest.mark.parametrize(("sun", "bonus"), [(1, "A"), (3, "R"), (NIGHT, "LL")])
def test_sunshine_gives_the_suns_bonus_and_the_sun_stays(kind, sun, bonus):
    state = earned(f"sunshine-{kind}", sun=sun)
    assert (held(state), state.sun) == (bonus, sun)


def test_ruling_06_sunshine_at_trail_end_gives_the_stop_that_the_sun_has_moved_to():
    state = position(ROCK, "AAALL", hand="sunshine-acorn")
    play(state, Move(1), Earn("sunshine-acorn"))
    assert (held(state), state.sun) == ("AR", 1)


@pytest.mark.parametrize("sun", [LAST_STOP, SUN_TAKEN])
def test_ruling_12_sunshine_gives_a_free_photo_from_the_last_stop_on_and_never_the_sun(sun):
    state = earned("sunshine-leaf", sun=sun)
    play(state, TakePhoto("discard"))
    assert (state.sun, TRAILS.board(state).final_round) == (sun, sun == SUN_TAKEN)


def test_astronomy_earns_one_badge_at_this_end_for_nothing():
    state = earned("astronomy-acorn", "RRR", offer=["climber-rock", "climber-leaf"])
    assert choices(state) == {Earn("climber-rock"), Earn("climber-leaf"), Skip()}
    play(state, Earn("climber-rock"))
    assert (held(state), TRAILS.board(state).scores[0], TRAILS.to_move(state)) == ("RRR", 7, 1)


def test_ruling_09_astronomys_badge_may_be_the_one_in_hand_and_gives_its_bonus():
    state = nearing_trailhead("AAAA", offer=["astronomy-acorn"], hand="navigation-leaf")
    play(state, Move(1), Earn("astronomy-acorn"), Earn("navigation-leaf"))
    assert held(state) == "RR"


def test_rappelling_is_worth_the_best_other_badge():
    assert points("first-aid-leaf", "rappelling-rock", "climber-acorn") == 1 + 6 + 6


def test_ruling_10_rappelling_copies_final_values():
    assert points("rappelling-rock", "observer-leaf") == 4 + 4
    assert points("rappelling-rock", "collector-rock", "first-aid-rock") == 3 + 3 + 1


def test_ruling_10_rappelling_copies_no_birds_and_alone_is_worth_nothing():
    outcome = finished(["rappelling-rock", "birdwatching-leaf"], [(1, 2), (1, 1)])
    assert outcome.lines["Bird trophy"] == (0, 4)
    assert points("rappelling-rock", rival=["climber-leaf"]) == 0
