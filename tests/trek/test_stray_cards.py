"""Cards typed after the place, and suggestions for a park's price."""

import pytest

from bot.trek.typed import read_move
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
