"""Cards typed after the place, suggestions for a park's price, and everyday words for topics."""

import pytest

from bot.chat.support.presenter import presenter_for
from bot.trek.commands import read_move
from engine.game import Refused
from engine.trek import TREK
from engine.trek.actions import Move
from engine.trek.components import card

HAND = [card("boot", 1), card("boot", 3), card("tree", 4)]


def view():
    state = TREK.new(2, "seed", ())
    state.trekkers[0].hand = HAND
    return TREK.view(state, 0)


@pytest.mark.parametrize("typed", ["yellowstone 4 1", "Yellowstone, 1+4", "yellowstone41"])
def test_numbers_after_the_place_are_the_cards(typed):
    assert read_move(view(), typed, None) == Move("yellowstone", (HAND[0], HAND[2]))


@pytest.mark.parametrize(("typed", "cards"), [("zion 3 boot", None), ("zion 3", "4"), ("2", None)])
def test_other_digits_in_the_place_are_never_dropped(typed, cards):
    with pytest.raises(Refused):
        read_move(view(), typed, cards)


async def test_camping_suggests_its_payment(server):
    await server.begin("trek", server.ann, server.ben)

    def at_acadia(state):
        state.majors = ("acadia", "denali", "everglades")
        state.trekkers[0].place, state.trekkers[0].hand = "acadia", [*HAND, card("tree", 4)]

    await server.arrange(at_acadia)
    mover, _ = await server.in_order()
    (choice,) = await mover.autocomplete(server.channel, "trek camp", "cards", "")
    assert "pitched a tent" in (await server.slash(mover, "trek camp", cards=choice["value"])).content


@pytest.mark.parametrize(
    ("game", "typed", "title"),
    [
        ("trek", "major parks", "Abilities"),
        ("trek", "win", "End and scoring"),
        ("trek", "tiebreak", "Ties"),
        ("trek", "wind", "Wind Cave"),
        ("trails", "secret badge", "Badges"),
        ("trails", "trade", "Exchange site"),
        ("trails", "move", "Moves"),
    ],
)
def test_topics_go_by_everyday_words(game, typed, title):
    assert presenter_for(game).glossary.find(typed).title == title
