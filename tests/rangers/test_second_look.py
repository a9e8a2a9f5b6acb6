"""Settling close calls by playing on."""

from random import Random

import pytest

from engine.rangers.network import trained
from engine.rangers.playouts import play_on
from engine.rangers.second_look import Look, second_look
from engine.rangers.trek.model import MODEL
from engine.trek import TREK
from engine.trek.actions import Draw, Explore
from tests.engine.trek_table import cards, move, position


@pytest.mark.parametrize(("close", "overturned"), [(0.05, True), (0.01, False)])
def test_playing_on_overturns_a_first_impression_only_if_the_call_was_close(close, overturned):
    """Exploring ends the game one point ahead, but the rival is known to hold the cards where it stands."""
    state = position("mountain1 boot2", at="arches", others=["katmai"], parks=["arches", "katmai", "olympic"])
    me, rival = state.trekkers
    me.parks = ["redwood", "saguaro", "pinnacles", "hot-springs"]
    rival.parks = ["yosemite", "badlands", "glacier"]
    rival.hand, rival.known = (sorted(cards("paw1 mountain2 tree3")) for _ in range(2))
    state.actions_left = 1
    view, explore = TREK.view(state, 0), Explore(cards("mountain1 boot2"))
    [rated] = MODEL.rate(trained("trek"), [state])
    misjudged = {explore: rated[explore], Draw(): (rated[explore][0] - 0.02, rated[explore][1])}
    chosen = second_look(MODEL, view, misjudged, Look(close, ((2, 8),), 1), Random(0))
    assert chosen == (Draw() if overturned else explore)


def test_every_action_meets_the_same_later_draws_however_many_cards_it_took():
    state = position("paw1")
    state.actions_left, state.trekkers[1].hand = 1, []
    found = play_on(MODEL, trained("trek"), [state], [Draw(), move("voyageurs", "paw1")], 1)
    decks = [playouts[0].state.deck for playouts in found]
    assert decks[0][-4:] == decks[1][-4:] != state.deck[-4:]
