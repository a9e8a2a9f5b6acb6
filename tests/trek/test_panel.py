"""Trekking's panel, recaps, text board and look-ups."""

from itertools import combinations

import pytest

from bot.trek.presenter import PRESENTER
from engine.game import visible
from engine.trek import TREK
from engine.trek.abilities import ABILITIES
from engine.trek.actions import Camp, Decline, Discard, Draw, Explore, Step, Swap
from engine.trek.components import COLOURS, MAJORS, PLACES, card_names
from harness.driving import (
    FULL_HAND,
    awkward_people,
    by_clicking,
    control_for,
    pick_cards,
    pickable,
    scene,
)
from harness.server import labels, moves
from tests.engine.trek_table import TRANSCRIBED, after, cards, move, play, position

NAMES = ["Ann", "Ben", "Cy"]


def reachable(view):
    """The actions on the panel, and on each panel that picking cards leads to."""
    panels, found = [PRESENTER.panel(view, NAMES)], set()
    for picker in [group for group in panels[0].groups if hasattr(group, "things")]:
        for size in range(picker.least, picker.most + 1):
            for ticked in combinations(range(len(picker.things)), size):
                result = PRESENTER.picked(view, NAMES, ticked)
                if isinstance(result, Discard):
                    found.add(result)
                else:
                    panels.append(result)
    return found | {
        c.action for panel in panels for group in panel.groups for c in getattr(group, "choices", ())
    }


PAYS_LASSEN = "paddle1 mountain1 boot1"
POSITIONS = {
    "no cards": lambda: position(),
    "one card and the extra trail": lambda: position("2", camps=["grand-canyon"]),
    "blocked": lambda: position("1 1 2 boot3 tree4", others=["wind-cave", "hot-springs"]),
    "wild cards": lambda: position(f"{PAYS_LASSEN} boot2 3 4", at="lassen-volcanic", camps=["acadia"]),
    "camping": lambda: position("tree1 tree2 tree3", at="acadia"),
    "discarding": lambda: after(position(FULL_HAND), Draw(), Draw()),
    "stepping": lambda: after(
        position(PAYS_LASSEN, at="lassen-volcanic", camps=["hawaii-volcanoes"]), Explore(cards(PAYS_LASSEN))
    ),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_the_panel_reaches_exactly_the_legal_actions(name):
    state = POSITIONS[name]()
    assert reachable(TREK.view(state, 0)) == set(TREK.legal_actions(state))


async def test_the_fullest_hands_fit_and_reach_every_place(server):
    start = position(
        FULL_HAND, at="acadia", others=["zion", "denali", "katmai", "arches"], camps=["grand-canyon"]
    )
    start.row[0] = cards("tree2")[0]
    mover, *_ = await scene(server, "trek", start, awkward_people(server))
    panel = await server.slash(mover, "trek draw", card="tree 2")
    places = {label.split(" · ")[0] for label in labels(panel)}
    assert places >= {place.name for place in PLACES.values()} - {"Acadia"}
    assert any(label.startswith("Camp") for label in labels(panel))

    hand = tuple((await server.state()).trekkers[0].hand)
    chosen = await pick_cards(server, mover, panel, hand)
    assert card_names(hand) in chosen.content
    panel = await server.press(mover, "Draw from the deck", await server.press(mover, "Back", chosen))
    assert len(pickable(panel)) == 14
    await by_clicking(server, mover, panel, Discard(hand[-2:]))
    assert (await server.state()).discards[-2:] == list(hand[-2:])


async def test_eighty_swaps_fit(server):
    start = position("paddle1 paddle2", at="everglades", others=["start"] * 4)
    for trekker in start.trekkers:
        trekker.stones = dict.fromkeys(COLOURS, 1)
    mover, *_ = await scene(server, "trek", start, awkward_people(server))
    panel = await server.slash(mover, "trek camp")
    legal = TREK.legal_actions(await server.state())
    assert len(legal) == len(moves(panel)) == 81 and all(control_for(panel, action) for action in legal)
    panel, _ = await by_clicking(server, mover, panel, Swap("red", 4, "blue"))
    assert "swapped a red stone for" in panel.content


def test_choices_say_what_they_lead_to():
    state = position(f"{PAYS_LASSEN} paw2", at="pinnacles", others=["death-valley"])
    state.stones["lassen-volcanic"] = "red"
    _, menu, *_ = PRESENTER.panel(TREK.view(state, 0), NAMES).groups
    assert menu.choices[0].label == "Lassen Volcanic · 2 trails · red stone · can explore"
    assert menu.choices[0].detail == "Plays paw 2"
    assert "Death Valley · 2 trails · bumps Ben" in [choice.label for choice in menu.choices]


def told(state, *actions, seat=None):
    return PRESENTER.recap(visible(play(state, *actions), seat), NAMES)


def test_recaps():
    def stacked(state):
        state.deck[-2:] = cards("tree3 paw4")
        return state

    assert told(stacked(position()), Draw(), Draw()) == "Ann drew two cards from the deck."
    assert told(stacked(position()), Draw(), Draw(), seat=0) == "Ann drew a paw 4 and a tree 3 from the deck."
    assert told(position(), *map(Draw, cards("boot1 tree1"))) == "Ann took a boot 1 and a tree 1."
    assert (
        told(position("1", others=["wind-cave"]), move("wind-cave", "1"), Draw())
        == "Ann hiked 1 trail to Wind Cave and bumped Ben back to START, then drew a card from the deck."
    )
    denali = position(" ".join(f"{icon}1" for icon in PLACES["denali"].cost), at="denali")
    assert told(denali, Camp(tuple(denali.trekkers[0].hand)), Draw()) == (
        "Ann pitched a tent at Denali for 5 points, drew two cards thanks to Denali, "
        "then drew a card from the deck."
    )
    for choice, ending in (
        (Decline(), "."),
        (Step("redwood"), ", then took a free step to Redwood for a red stone."),
    ):
        state = position(PAYS_LASSEN, at="lassen-volcanic", camps=["hawaii-volcanoes"])
        state.park_deck[-1], state.stones["redwood"] = "katmai", "red"
        story = told(state, Explore(cards(PAYS_LASSEN)), choice)
        assert story == f"Ann explored Lassen Volcanic for 7 points{ending} Katmai is now open."


async def test_the_text_board_is_enough_to_play_from(server):
    await server.begin("trek", server.ann, server.ben)
    mover, other = await server.in_order()
    state = await server.state()
    pages = server.answers(await mover.slash(server.channel, "trek board", text=True))
    assert not any(page.attachments for page in pages) and labels(pages[-1]) == ["Play"]
    lines = "\n".join(page.content for page in pages).splitlines()

    def line(start):
        return next(each for each in lines if each.startswith(start))

    for place, row in TRANSCRIBED.items():
        assert all(PLACES[onward].name in line(f"{PLACES[place].name}:") for onward in row["trails"].split())
    for place, colour in state.stones.items():
        assert PLACES[place].name in line(f"{colour.capitalize()} stones")
    for park in map(PLACES.get, (*state.parks, state.park_deck[-1])):
        assert f"{park.name} ({park.points} points; {', '.join(park.cost)})" in line("Parks")
    for park in state.majors:
        assert ", ".join(PLACES[park].cost) in line(f"Major park {PLACES[park].name}")
    assert all(card_names([card]) in line("Face-up") for card in state.row)
    assert all(card_names([card]) in line("You are at START") for card in state.trekkers[0].hand)
    assert "at START, 0 points, 2 cards" in line(f"**{other.name}**")


async def test_every_park_and_ability_can_be_looked_up(server):
    async def look_up(topic):
        return (await server.slash(server.ann, "trek rules", topic=topic)).content

    for place, where in PLACES.items():
        entry = await look_up(where.name.lower())
        assert entry.startswith(f"**{where.name}**") and ", ".join(where.cost) in entry
        assert place not in MAJORS or ABILITIES[place].rule in entry
    abilities = await look_up("abilities")
    assert all(PLACES[park].name in abilities for park in MAJORS)
    for topic, found in {
        "wild": "Acadia",
        "swap": "Everglades",
        "stones": "for most",
        "hand limit": "12",
    }.items():
        assert found in await look_up(topic)
    assert "I know no topic" in await look_up("chess")
    for typed in ("", "g", "tie"):
        choices = await server.ann.autocomplete(server.channel, "trek rules", "topic", typed)
        assert 0 < len(choices) <= 25
        assert all(PRESENTER.glossary.find(choice["value"]).title == choice["name"] for choice in choices)
