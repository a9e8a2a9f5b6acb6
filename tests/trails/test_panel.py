"""Trails' command, panel, recaps, text board and look-ups."""

import pytest

from bot.trails.presenter import PRESENTER
from engine.game import visible
from engine.trails import TRAILS
from engine.trails.actions import Earn, Exchange, Move, PlaceBear, Return, TakePhoto
from engine.trails.components import BADGES, SITES, Photo, amount_names
from harness.driving import Unchanged, awkward_people, control_for, scene
from harness.server import labels, moves
from tests.engine.trails_table import (
    ACORN,
    BEAR_FACE,
    EXCHANGE,
    HEAD,
    LEAF,
    NIGHT,
    PHOTO,
    ROCK,
    after,
    held,
    load_die,
    nearing_trailhead,
    play,
    position,
)

NAMES = ["Ann", "Ben", "Cy"]


def with_bear(tile, holding, face, **settings):
    """A step short of the bear, which will go to `face`."""
    state = position(tile - 1, holding, bear=tile, **settings)
    state.photo_discards = [Photo(1, 2)]
    load_die(state, face)
    return state


CROWDED = {
    "six moves": lambda: position(holding="ALR", offer=["science"], bear=ROCK),
    "exchange and photo": lambda: after(with_bear(EXCHANGE, "ALR", PHOTO), Move(1)),
    "photo and exchange by night": lambda: after(with_bear(PHOTO, "ALR", EXCHANGE, sun=NIGHT), Move(1)),
    "two photos": lambda: after(with_bear(PHOTO, "ALR", PHOTO), Move(1)),
    "placing the bear": lambda: after(with_bear(LEAF, "", BEAR_FACE), Move(1)),
    "the largest return": lambda: after(with_bear(LEAF, "AAAARR" + "LL", ROCK, sun=NIGHT), Move(1)),
    "the same badge twice": lambda: after(
        nearing_trailhead("ALR", offer=["science"], hand="science"), Move(1)
    ),
    "free namesakes": lambda: after(
        nearing_trailhead("AAAA", offer=["research-leaf", "research-rock"], hand="astronomy-acorn"),
        Move(1),
        Earn("astronomy-acorn"),
    ),
}


@pytest.mark.parametrize("name", CROWDED)
async def test_the_panel_offers_exactly_the_legal_actions_each_under_its_own_label(server, name):
    state = CROWDED[name]()
    mover, *_ = await scene(server, "trails", state, awkward_people(server))
    panel, legal = await server.press(mover, "Play"), TRAILS.legal_actions(state)
    assert all(control_for(panel, action) for action in legal)
    assert len({control.label for control in moves(panel)}) == len(moves(panel)) == len(legal)
    assert not any(label.endswith("…") for label in labels(panel))
    await server.use(mover, panel, control_for(panel, legal[-1]))
    assert await server.state() == after(state, legal[-1])


def offered(state):
    groups = PRESENTER.panel(TRAILS.view(state, 0), NAMES).groups
    return [choice.label for group in groups for choice in group.choices]


def test_moves_say_what_they_lead_to():
    assert offered(position(holding="AL", offer=["science"], bear=LEAF)) == [
        "1 → Exchange site",
        "2 → Leaf site, take 1, meet the bear",
        "3 → Acorn site, take 1, uses canteen",
        "4 → Photo site, uses canteen",
        "5 → Rock site, take 1, uses canteen",
        "6 → Trail End, uses canteen, can earn a badge, sun gives 1 rock",
    ]


def test_the_first_return_keeps_what_the_secret_badge_needs():
    state = after(position(LEAF, "AAAALLLR", hand="climber-acorn", bear=ROCK), Move(1))
    assert offered(state)[-1] == "Return 1 acorn"


@pytest.mark.parametrize(
    ("other", "asked"), [(Photo(2, 0), False), (Photo(1, 1), False), (Photo(3, 0), True)]
)
async def test_a_photo_that_is_better_in_every_way_is_kept_without_asking(server, other, asked):
    state = position(ACORN, "A")
    state.photo_deck[-2:] = [other, Photo(2, 1)]
    mover, *_ = await scene(server, "trails", state)
    panel = await server.press(mover, "Pay 1 acorn", await server.slash(mover, "trails move", spaces=1))
    assert ("Keep one photo" in panel.content) == asked != ("discarded the other photo" in panel.content)
    assert (await server.state()).hikers[0].photos == [Photo(2, 1)] * (not asked)


async def test_moving_by_command(server):
    state = position(bear=ROCK)
    state.hikers[0].canteen = False
    mover, following, _ = await scene(server, "trails", state)

    async def suggested(person, typed):
        return [c["value"] for c in await person.autocomplete(server.channel, "trails move", "spaces", typed)]

    assert [await suggested(mover, typed) for typed in ("", "2", "3", "x")] == [[1, 2], [2], [], []]
    assert not await suggested(following, "") and not await suggested(server.ed, "")
    async with Unchanged(server):
        for spaces, reason in ((0, "at least 1"), (-2, "at least 1"), (2**53 - 1, "canteen is empty")):
            assert reason in (await server.slash(mover, "trails move", spaces=spaces)).content
    await server.slash(mover, "trails move", spaces=2)
    assert held(await server.state()) == "L" and server.pings(server.post()) == [following.id]

    panel = await server.slash(following, "trails move", spaces=1)
    assert "**Trade**" in panel.content
    async with Unchanged(server):
        assert "already moved" in (await server.slash(following, "trails move", spaces=1)).content


def told(state, *actions, seat=None):
    return PRESENTER.recap(visible(play(state, *actions), seat), NAMES)


def test_recaps():
    assert told(with_bear(LEAF, "", ROCK), Move(1)) == (
        "Ann hiked to the Leaf site for 1 leaf, then followed the bear to the Rock site for 1 rock."
    )
    assert told(with_bear(LEAF, "", LEAF), Move(1)) == (
        "Ann hiked to the Leaf site for 1 leaf, then got a second go there from the bear for 1 leaf."
    )
    assert told(with_bear(LEAF, "", BEAR_FACE), Move(1), PlaceBear(PHOTO), TakePhoto("discard", "leaf")) == (
        "Ann hiked to the Leaf site for 1 leaf, led the bear to the Photo site, "
        "then paid 1 leaf for the discarded photo (1 point, 2 birds)."
    )
    assert told(position(HEAD, "AAAAAAAA", sun=NIGHT), Move(1), Exchange("acorn"), Return(("rock",))) == (
        "Ann hiked to the Exchange site, traded 1 acorn for 1 leaf and 1 rock, then left 1 rock behind."
    )
    for seat, secret in ((None, ""), (0, " Your new secret badge is Science.")):
        state = position(ACORN, "AAAL", facing=-1, hand="cartography-acorn")
        state.badge_deck[-3:] = ["science", "climber-rock", "seeker-leaf"]
        assert told(state, Move(3), Earn("cartography-acorn"), seat=seat) == (
            "Ann drained the canteen to reach the Trailhead and refilled it, then earned Cartography from "
            f"hand for 3 points and 2 rocks. Seeker and Climber are now on offer.{secret}"
        )


async def test_the_text_board_is_enough_to_play_from(server):
    state = position(
        LEAF, "AAR", sun=4, bear=PHOTO, offer=["seeker-rock"], hand="climber-leaf", earned=["science"]
    )
    state.photo_discards = [Photo(2, 1)]
    mover, *_ = await scene(server, "trails", state)
    board = await server.slash(mover, "trails board", text=True)
    assert not board.attachments and labels(board) == ["Play"]
    for fact in (
        "0 Trailhead, 1 Exchange site (day: trade 1 for 2 of another kind), 2 Leaf site (day: 1 leaf)",
        "5 Rock site (night: 2 rocks), 6 Trail End",
        "The bear is on tile 4",
        f"**{mover.name}**: on tile 2, Leaf site, facing Trail End; canteen full",
        "has 2 acorns, 1 rock; 3 points",
        "badges: Science (acorn/leaf/rock)",
        "Badges at Trail End: Seeker (rock type; costs 2 rocks and 1 acorn; 2 points, 1 bird, roll",
        "next first: pay 1 for a photo; 1 acorn",
        "Top photo discard: 2 points, 1 bird",
        "secret badge is Climber, of leaf type: 6 points. It costs 5 leaves. You lack 5 leaves",
    ):
        assert fact in board.content


async def test_every_badge_and_site_can_be_looked_up(server):
    async def look_up(topic):
        return (await server.slash(server.ann, "trails rules", topic=topic)).content

    entries = {name: await look_up(name.lower()) for name in {badge.name for badge in BADGES.values()}}
    for badge in BADGES.values():
        entry = entries[badge.name]
        card = next(
            line for line in entry.splitlines() if line.startswith(f"- {badge.types[0].capitalize()}")
        )
        assert entry.startswith(f"**{badge.name}**")
        assert all(amount_names({kind: count}) in card for kind, count in (badge.cost | badge.gain).items())
        assert not badge.points or f"{badge.points} point" in entry
    for site in SITES:
        assert "By night" in await look_up(f"{site} site")
    for topic, found in {"sun": "2 players", "bear": "die", "trophy": "4 points", "limit": "8"}.items():
        assert found in await look_up(topic)
    choices = await server.ann.autocomplete(server.channel, "trails rules", "topic", "")
    assert len(choices) == 25
    assert all(PRESENTER.glossary.find(choice["value"]).title == choice["name"] for choice in choices)
