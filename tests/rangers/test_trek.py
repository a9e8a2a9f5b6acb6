"""The Trekking rangers in positions with a clear best move, and the truth of their reasons."""

import re
from collections import Counter
from random import Random

import pytest

from engine.rangers.ranger import LEVELS
from engine.rangers.trek import RANGER
from engine.rangers.trek.stones import StoneContests
from engine.rangers.trek.weights import Weights
from engine.trek import TREK
from engine.trek.actions import Camp, Draw, Explore, Move, Step, Swap
from engine.trek.components import COLOURS, ICON_OF, PLACES
from engine.trek.routes import find_route
from engine.trek.scoring import banked, stone_bonuses
from tests.engine.trek_table import cards, move, offered, position

PLANNERS = ("normal", "hard")
FOUR_PARKS = ["redwood", "saguaro", "pinnacles", "hot-springs"]
BY_NAME = {place.name: place_id for place_id, place in PLACES.items() if place.cost}


def act(level, state, seed=0):
    return RANGER.levels[level](TREK.view(state, TREK.to_move(state)), Random(seed))


def finish_turn(level, state):
    turn, actions = state.turn, []
    while state.turn == turn:
        actions.append(act(level, state))
        TREK.apply(state, actions[-1])
    return actions


def reason(state, action):
    return RANGER.explain(TREK.view(state, TREK.to_move(state)), action)


@pytest.mark.parametrize("level", LEVELS)
def test_it_explores_the_park_that_it_stands_on(level):
    assert act(level, position("mountain1 boot2", at="arches")) == Explore(cards("mountain1 boot2"))


@pytest.mark.parametrize("level", LEVELS)
def test_it_travels_on_the_card_that_the_park_does_not_need(level):
    state = position("mountain1 mountain1 tree1 tree1 paw1", parks=["rocky-mountain", "katmai", "olympic"])
    state.trekkers[1].hand = list(cards("1 2 3 4 boot1 boot2"))
    payment = cards("mountain1 mountain1 tree1 tree1")
    assert finish_turn(level, state) == [move("rocky-mountain", "paw1"), Explore(payment)]


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_the_face_up_card_that_completes_a_park(level):
    state = position("paddle2 mountain3", at="lassen-volcanic")
    assert finish_turn(level, state) == [Draw(*cards("boot1")), Explore(cards("paddle2 mountain3 boot1"))]


@pytest.mark.parametrize("level", PLANNERS)
def test_it_pays_with_acadias_pairs(level):
    state = position("mountain1 tree2 paw3", at="arches", camps=["acadia"])
    assert act(level, state) == Explore(cards("mountain1 tree2 paw3"))


@pytest.mark.parametrize("level", PLANNERS)
def test_its_last_action_takes_the_stone_that_wins_a_bonus(level):
    state = position("paw1")
    state.final_round, state.actions_left = True, 1
    state.stones |= dict.fromkeys(PLACES["start"].trails, "yellow") | {"voyageurs": "green"}
    state.trekkers[0].stones |= {"yellow": 5, "green": 2}
    state.trekkers[1].stones |= {"yellow": 1, "green": 2}
    assert act(level, state) == move("voyageurs", "paw1")


def test_its_last_turn_spends_a_whole_hand_to_reach_a_far_park():
    state = position(
        "paddle1 paddle1 paw1 paw1 tree1 tree1 tree2 boot1 boot2",
        parks=["american-samoa", "katmai", "olympic"],
    )
    state.final_round, state.stones = True, {"gates-of-the-arctic": "blue"}
    finish_turn("hard", state)
    assert state.trekkers[0].parks == ["american-samoa"]


@pytest.mark.parametrize(
    ("rival_parks", "ends"), [(["zion"], True), (["yosemite", "haleakala", "shenandoah"], False)]
)
def test_hard_takes_a_fifth_park_only_if_that_wins(rival_parks, ends):
    state = position("mountain1 boot2", at="arches", parks=["arches", "katmai", "olympic"])
    state.trekkers[0].parks, state.trekkers[1].parks = FOUR_PARKS[:], rival_parks
    finish_turn("hard", state)
    assert state.final_round == ends


@pytest.mark.parametrize("level", PLANNERS)
def test_it_ends_a_long_game_that_it_is_losing(level):
    state = position("mountain1 boot2", at="arches")
    state.trekkers[0].parks, state.trekkers[1].parks = FOUR_PARKS[:], ["yosemite", "haleakala", "shenandoah"]
    state.turn = 100
    finish_turn(level, state)
    assert state.final_round


@pytest.mark.parametrize("level", PLANNERS)
def test_it_swaps_a_spare_stone_for_a_majority(level):
    state = position(at="everglades", camps=["everglades"])
    state.choice, state.stones = "swap", {"zion": "blue"}
    state.trekkers[0].stones |= {"yellow": 9, "red": 5, "green": 4}
    state.trekkers[1].stones |= {"yellow": 2, "red": 6, "green": 3}
    assert act(level, state) == Swap("yellow", 1, "red")
    assert reason(state, Swap("yellow", 1, "red")) == "It puts you ahead in red."


@pytest.mark.parametrize("level", PLANNERS)
def test_its_free_step_goes_to_a_park_that_it_can_explore(level):
    state = position(
        "boot1 campfire2", at="arches", camps=["hawaii-volcanoes"], parks=["zion", "katmai", "olympic"]
    )
    state.choice, state.actions_left = "step", 1
    state.stones |= dict.fromkeys(PLACES["arches"].trails, "red")
    assert finish_turn(level, state)[:2] == [Step("zion"), Explore(cards("boot1 campfire2"))]


@pytest.mark.parametrize("level", LEVELS)
def test_it_discards_what_no_park_needs(level):
    state = position("mountain1 boot1 campfire1 " + "tree1 tree2 tree3 tree4 paw1 " * 2, majors=["denali"])
    state.choice, state.actions_left = "discard", 0
    assert {ICON_OF[card] for card in act(level, state).cards} <= {"tree", "paw"}


@pytest.mark.parametrize("level", LEVELS)
def test_it_does_not_always_bump_back(level):
    state = position("mountain1 boot1 paw2", others=["arches"])
    state.actions_left, state.trekkers[1].hand = 1, list(cards("1 2 3 4"))
    assert any(getattr(act(level, state, seed), "destination", None) != "arches" for seed in range(6))


@pytest.mark.parametrize("players", TREK.players)
def test_with_no_stones_to_come_the_expected_bonuses_are_those_of_the_rules(players):
    random = Random(players)
    for _ in range(50):
        state = position(others=["start"] * (players - 1))
        state.stones = {}
        scores = [0] * players
        for colour in COLOURS:
            counts = [random.randrange(4) for _ in scores]
            for seat, bonus in enumerate(stone_bonuses(colour, counts)):
                state.trekkers[seat].stones[colour] = counts[seat]
                scores[seat] += counts[seat] + bonus
        assert StoneContests(TREK.view(state, 0), Weights(), 0).lead == pytest.approx(
            scores[0] - max(scores[1:]), abs=1e-6
        )


def test_a_reason_names_what_is_missing_and_how_far_it_is():
    state = position("mountain3", at="redwood")
    expected = "It leaves you one paddle short of Lassen Volcanic, which is 1 trail away."
    assert reason(state, Draw(*cards("boot1"))) == expected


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
        r"need another card": lambda _: (
            not any(
                can_pay(played(before, trip), seat, park)
                for trip in offered(before, Move)
                if trip.destination == park
            )
        ),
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


def test_reasons_are_true_throughout_games():
    seen = set()
    for players in (2, 3, 4, 5):
        state = TREK.new(players, f"reasons {len(seen)}", ())
        while (seat := TREK.to_move(state)) is not None:
            before, action = TREK.copy(state), act("hard" if seat == 0 else "normal", state, state.turn)
            text = reason(state, action)
            TREK.apply(state, action)
            found = claims(text, action, before, state, seat)
            assert all(found.values()), (text, action, found)
            assert len(text) < 140
            seen |= set(found)
    assert len(seen) >= 12
