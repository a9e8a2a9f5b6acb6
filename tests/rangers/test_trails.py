"""The Trails rangers in positions with a clear best move, and the reasons that hints give."""

import re
from random import Random

import pytest

from engine.rangers import choose
from engine.rangers.matches import play_out
from engine.rangers.ranger import LEVELS
from engine.rangers.trails import RANGER
from engine.rangers.trails.features import describe
from engine.rangers.trails.lookahead import Lookahead, hide_secrets
from engine.rangers.trails.network import WEIGHT_UNIT, Network, Weights, trained
from engine.trails import TRAILS
from engine.trails.actions import Earn, Exchange, KeepPhoto, Move, Return, Skip, TakePhoto
from engine.trails.components import BADGES, Photo
from tests.engine.trails_table import (
    ACORN,
    END,
    EXCHANGE,
    HEAD,
    LAST_STOP,
    LEAF,
    NIGHT,
    PHOTO,
    ROCK,
    SUN_TAKEN,
    after,
    held,
    nearing_trailhead,
    play,
    position,
)

planners = pytest.mark.parametrize("level", ["normal", "hard"])


def choice(level, state):
    return choose("trails", level, TRAILS.view(state, 0))


def take_turn(level, state):
    while TRAILS.to_move(state) == 0:
        TRAILS.apply(state, choice(level, state))
    return state.hikers[0]


def reason(state, action):
    return RANGER.explain(TRAILS.view(state, TRAILS.to_move(state)), action)


def positions(players, seed):
    state = TRAILS.new(players, seed, ())
    for _ in play_out(TRAILS, state, ["normal", "easy", "random", "normal"][:players], seed):
        if TRAILS.to_move(state) is not None:
            yield TRAILS.copy(state)


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_turn_spends_the_canteen_to_reach_a_badge(level):
    state = position(EXCHANGE, "RRRRR", sun=SUN_TAKEN, hand="climber-rock")
    state.hikers[1].badges = ["birdwatching-leaf", "seeker-leaf"]  # No photo could win the trophy.
    assert take_turn(level, state).badges == ["climber-rock"]


@planners
def test_badges_are_earned_in_the_order_that_lets_one_pay_for_the_next(level):
    state = nearing_trailhead("AAALRRR")
    state.offers[HEAD] = ["climber-rock", "cartography-acorn"]
    assert take_turn(level, state).badges == ["cartography-acorn", "climber-rock"]


@planners
def test_astronomy_takes_the_richest_badge_for_free(level):
    state = nearing_trailhead("AAAA", hand="climber-leaf")
    state.offers[HEAD] = ["first-aid-acorn", "astronomy-acorn"]
    assert take_turn(level, state).badges == ["astronomy-acorn", "climber-leaf"]


@planners
def test_a_ranger_stops_for_the_resource_that_completes_a_badge(level):
    state = position(PHOTO, "RRRR", sun=1)
    state.offers[END] = ["climber-rock", None]
    assert choice(level, state) == Move(1)


@planners
def test_a_trade_completes_the_badge_in_hand(level):
    state = position(LEAF, "ALLL", facing=-1, hand="climber-leaf")
    play(state, Move(1))
    assert choice(level, state) == Exchange("acorn", "leaf")


@planners
def test_a_full_pack_keeps_what_its_badge_costs(level):
    state = position(ACORN, "AALRRRRR", facing=-1, sun=NIGHT, hand="climber-rock")
    play(state, Move(1))
    assert held(state) == "AALLLRRRRR"
    assert "rock" not in choice(level, state).resources


@planners
@pytest.mark.parametrize(("rival_birds", "kept"), [(0, Photo(3, 0)), (2, Photo(1, 2))])
def test_a_last_photo_is_kept_for_its_birds_only_if_they_decide_the_trophy(level, rival_birds, kept):
    state = position(ACORN, sun=SUN_TAKEN, earned=["seeker-acorn"])
    state.hikers[1].badges = ["birdwatching-leaf"] if rival_birds else ["science"]
    state.photo_deck[-2:] = [Photo(3, 0), Photo(1, 2)]
    play(state, Move(1), TakePhoto("deck"))
    assert choice(level, state) == KeepPhoto(kept)


@pytest.mark.parametrize("ahead", [True, False])
def test_hard_takes_the_sun_to_keep_a_lead_but_not_to_lose(ahead):
    state = position(PHOTO, players=2, sun=7, bear=EXCHANGE)
    me, rival = state.hikers
    me.canteen = rival.canteen = False
    rival.tile = PHOTO
    leader, chaser = (me, rival) if ahead else (rival, me)
    leader.badges = ["climber-acorn", "sunshine-leaf", "research-leaf"]  # 13 points.
    chaser.badges = ["birdwatching-leaf", "birdwatching-rock"]  # 10 with the trophy.
    leader.resources, chaser.resources = ({"acorn": 0, "leaf": 0, "rock": rocks} for rocks in (0, 4))
    state.offers[END] = ["climber-rock", None]
    assert choice("hard", state) == Move(2 if ahead else 1)


def test_a_roll_is_worth_the_average_of_the_six_faces():
    state = position(ACORN, sun=NIGHT, bear=ROCK)
    rated = Lookahead(state, lambda after, seat: after.hikers[seat].resources["leaf"]).rate()
    # The leaf and the bear each give two leaves, and the exchange gives one for a rock.
    assert rated[Move(2)] == pytest.approx((2 + 2 + 1) / 6)


def features(state, seat):
    return [item for group, *args in describe(state, seat)[2] for item in group(*args).items()]


def test_the_network_adds_up_as_plain_arithmetic_does():
    state, random = hide_secrets(list(positions(3, "sums"))[40], 0), Random(0)
    inputs = {name: [random.randint(-500, 500) for _ in range(8)] for name, _ in features(state, 0)}
    output = [random.randint(-500, 500) for _ in range(8)]
    sums = [sum(inputs[name][unit] * amount for name, amount in features(state, 0)) for unit in range(8)]
    assert min(sums[1:]) < 0 < max(sums[1:])
    total = sums[0] * output[0] + sum(max(0, sums[unit]) * output[unit] for unit in range(1, 8))
    swing = Network(Weights(output, inputs)).swing(describe(state, 0)[2])
    assert swing == pytest.approx(total / WEIGHT_UNIT**2, abs=0.1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_trained_weights_cover_the_features_in_use(players):
    names = set()

    def note(state, seat):
        if state.stage != "over":
            names.update(name for name, _ in features(state, seat))
        return 0

    for state in list(positions(players, "features"))[::5]:
        Lookahead(state, note).rate()
    assert len(names) > 200
    assert len(names - trained().rows.keys()) < len(names) / 100


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        (
            lambda: position(PHOTO, "RRRR", hand="climber-rock"),
            Move(1),
            "With the rock there you can afford Climber at Trail End.",
        ),
        (
            lambda: position(PHOTO, "RR", hand="climber-rock", sun=NIGHT, bear=ROCK),
            Move(1),
            "With the 2 rocks there you are 1 resource short of Climber at Trail End, "
            "and the bear adds a wildlife roll.",
        ),
        (
            lambda: position(PHOTO, "RRRR", hand="climber-rock"),
            Move(2),
            "Trail End lets you earn Climber and gives you 1 rock from the sun.",
        ),
        (
            lambda: position(PHOTO, "RRR", hand="climber-rock", sun=SUN_TAKEN),
            Move(1),
            "That site gives you 2 rocks.",
        ),
        (
            lambda: position(PHOTO, sun=LAST_STOP),
            Move(2),
            "Trail End hands you the sun, so that everyone else has just one more turn.",
        ),
        (
            lambda: position(LEAF, "ALLL", facing=-1, hand="climber-leaf"),
            Move(1),
            "A trade there can get you enough for Climber at the Trailhead.",
        ),
        (
            lambda: position(EXCHANGE, "AALLRR", facing=-1, offer=["science"], hand="science"),
            Move(1),
            "The Trailhead lets you earn Science twice.",
        ),
        (lambda: position(ACORN), Move(1), "It takes you closer to Trail End."),
        (lambda: position(ACORN, facing=-1), Move(3), "The Trailhead refills your canteen."),
        (
            lambda: after(nearing_trailhead("AAALRRR", offer=["climber-rock", "cartography-acorn"]), Move(1)),
            Earn("cartography-acorn"),
            "It brings you 3 points and 2 rocks, with enough left for Climber.",
        ),
        (
            lambda: after(position(ACORN, "RRRRR", hand="climber-rock"), Move(1)),
            Skip(),
            "What you keep pays for Climber at Trail End.",
        ),
        (
            lambda: after(position(ACORN, "AAAAAARR", facing=-1, hand="climber-acorn"), Move(1)),
            Return(("leaf",)),
            "What you keep pays for Climber at the Trailhead.",
        ),
    ],
)
def test_a_reason_names_what_the_action_is_for(state, action, expected):
    assert reason(state(), action) == expected


def can_earn(state, seat, end, names):
    """Whether the engine lets the seat earn badges of these names at an end, in this order."""
    if not names:
        return True
    state = TRAILS.copy(state)
    hiker = state.hikers[seat]
    free = state.tasks == ["free-badge"]
    state.turn, state.stage, state.drawn, state.tasks = seat, "badges", (), ["free-badge"] * free
    hiker.tile = end
    return any(
        can_earn(after(TRAILS.copy(state), action), seat, end, names[1:])
        for action in TRAILS.legal_actions(state)
        if type(action) is Earn and BADGES[action.badge].name == names[0]
    )


@pytest.mark.parametrize("players", [2, 4])
def test_what_a_reason_promises_comes_true(players):
    promise = re.compile(
        r"(?:afford|pays for|you earn|left for) ([A-Z]\w+(?:(?:,| and)? (?!Trail)[A-Z]\w+)*)"
    )
    promises = points = 0
    for state in (state for seed in "abc" for state in positions(players, seed)):
        seat = TRAILS.to_move(state)
        for action in TRAILS.legal_actions(state):
            said, result = reason(state, action), after(TRAILS.copy(state), action)
            said = said.replace("Science twice", "Science and Science")
            assert re.fullmatch(r"[A-Z][^\n]{10,160}\.", said)
            if found := promise.search(said):
                end = HEAD if "Trailhead" in said else END if "Trail End" in said else state.hikers[seat].tile
                names = re.split(", | and ", found[1])
                assert can_earn(result, seat, end, names), said
                promises += 1
            if found := re.search(r"brings you (\d+) point", said):
                scores = [TRAILS.board(each).scores[seat] for each in (state, result)]
                assert result.stage == "over" or scores[1] - scores[0] == int(found[1]), said
                points += 1
            if "wildlife roll" in said and type(action) is Move:
                assert result.chance.uses > state.chance.uses, said
    assert promises > 50 and points > 10
