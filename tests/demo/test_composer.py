"""What the bot receives for a typed line, and what the box offers on the way."""

import json

import pytest

from bot.demo import composer
from bot.demo.model import Mistake


def place(world):
    ann = world.people["Ann"]
    return ann, world.backend.channels(ann.id)[0]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("/show trip to:wind cave cards:boot 1", {"to": "wind cave", "cards": "boot 1"}),
        ("  /SHOW   Trip Cards: 2, 1  TO: Haleakalā ", {"to": "Haleakalā", "cards": "2, 1"}),
        ("/show trip wind cave", {"to": "wind cave"}),
        ("/show trip wind cave cards:boot 1", {"to": "wind cave", "cards": "boot 1"}),
        ("/show trip “wind cave” boot 1", {"to": "wind cave", "cards": "boot 1"}),
        ('/show trip to:"Zion: east" cards:12:30', {"to": "Zion: east", "cards": "12:30"}),
        ("/show trip Hawai'i", {"to": "Hawai'i"}),
        ("/show kinds", {}),
        (
            "/show kinds -2 Very Hard @ben yes see you soon",
            {"count": -2, "level": "very hard", "member": "Ben", "loud": True, "note": "see you soon"},
        ),
        ("/show kinds easy", {"level": "easy"}),
        ("/show kinds cy loud", {"member": "Cy", "loud": True}),
        ("/show kinds loud:off member:D", {"member": "Di", "loud": False}),
    ],
)
async def test_values_go_by_position_or_by_name(world, line, values):
    await composer.send(world, *place(world), line)
    await world.skip(0)
    (answer,) = world.messages(*place(world))
    assert json.loads(answer.content) == values


@pytest.mark.parametrize(
    ("line", "explanation"),
    [
        ("/", "Type / to see them all"),
        (" /dance", "There is no command /dance"),
        ("/show trpi zion", "Did you mean /show trip?"),
        ("/show", "/show needs a second word"),
        ("/show trip", "“to” needs a value: Where to"),
        ("/show trip zion cards:", "“cards” needs a value"),
        ("/show trip too:zion", r"no option “too”. Write /show trip to \[cards\]"),
        ("/show trip to:zion to:arches", "“to” is given twice"),
        ("/show trip to:zion cards:1 " + "x" * 2000, "2,000 characters"),
        ("/show picture now", "“now” is one value too many"),
        ("/show kinds count:two", "must be a whole number, not “two”"),
        ("/show kinds count:6", "must be ≤ 5"),
        ("/show kinds level:very", "Choose from easy, very hard, very easy"),
        ("/show kinds member:Zoe", "Choose from Ann, Ben, Cy, Di"),
        ("/show kinds note:" + "x" * 21, "at most 20 characters"),
    ],
)
async def test_a_mistake_is_explained_and_never_posted(world, line, explanation):
    with pytest.raises(Mistake, match=explanation):
        await composer.send(world, *place(world), line)
    await world.skip(0)
    assert not world.messages(*place(world))


async def test_a_command_for_servers_says_so_in_a_dm(world):
    ann, channel = place(world)
    dm = next(each for each in world.backend.channels(ann.id) if each.is_dm)
    await composer.send(world, ann, channel, "/club")
    with pytest.raises(Mistake, match="/club works in the server's channels"):
        await composer.send(world, ann, dm, "/club")


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("/show trip wi", {"Wind Cave!": "/show trip to:Wind Cave "}),
        ("/show trip to:z", {"Zion: east!": '/show trip to:"Zion: east" '}),
        ("/show trip to:arches ", {"cards:": "/show trip to:arches cards:"}),
        ("/show trip to:arches ca", {"cards:": "/show trip to:arches cards:"}),
        ("/show trip arches cards:", {"For arches": "/show trip arches cards:boot 1 "}),
        ("/show kinds member:b", {"Ben": "/show kinds member:Ben "}),
        ("/show kinds level:very h", {"very hard": "/show kinds level:very hard "}),
        ("/show picture ", {}),
    ],
)
async def test_the_end_of_the_line_is_completed(world, line, offers):
    advice = await composer.suggest(world, *place(world), line)
    assert {each.label: each.line for each in advice.suggestions} == offers
