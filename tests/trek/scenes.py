"""Views of Trekking that the tests of its words and its pictures share."""

from functools import cache

from msgspec.structs import replace

from bot.trek.presenter import PRESENTER
from engine.rangers import choose
from engine.trek import TREK
from engine.trek.components import COLOURS, PARKS
from engine.trek.view import SeatView
from harness.driving import FULL_HAND
from tests.engine.trek_table import cards, position

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]
FOUR_PARKS = ["redwood", "saguaro", "pinnacles", "hot-springs"]
PAYS_LASSEN = "paddle1 mountain1 boot1"
LONG_NAMED = ["great-smoky-mountains", "gates-of-the-arctic", "theodore-roosevelt", "wrangell-st-elias"]


def seen(state):
    return TREK.view(state, TREK.to_move(state))


def names_for(view):
    return NAMES[: len(view.board.players)]


def panel_of(state):
    return PRESENTER.panel(seen(state), names_for(seen(state)))


def choices(panel):
    return [choice for group in panel.groups for choice in getattr(group, "choices", ())]


def choice_for(panel, action):
    return next(choice for choice in choices(panel) if choice.action == action)


def playing_last(state):
    """The same position, with the seat to move the one whose turn closes the round."""
    state.trekkers.append(state.trekkers.pop(0))
    state.turn = len(state.trekkers) - 1
    return state


def fullest_view():
    """Five seats with more of everything than a game can give, at the places with the longest names."""
    state = position(
        f"{FULL_HAND} campfire4 mountain3",
        at="carlsbad-caverns",
        others=LONG_NAMED,
        parks=LONG_NAMED[:3],
        majors=["grand-canyon", "hawaii-volcanoes", "yellowstone"],
    )
    for trekker in state.trekkers:
        trekker.parks, trekker.stones = list(PARKS[:6]), dict.fromkeys(COLOURS, 10)
    for trekker in state.trekkers[1:]:
        trekker.camps = list(state.majors)
    state.row = list(cards("campfire1 campfire2 campfire3 mountain1 mountain2"))
    return TREK.view(state, 0)


def imagined(view, row=0, parks=0, blind=2):
    """A view as a plan has it: less of the row and the parks, no next park, and some cards drawn blind."""
    players = list(view.board.players)
    players[view.seat] = replace(view.me, hand_size=len(view.hand) + blind)
    board = view.board
    board = replace(
        board, players=tuple(players), row=board.row[:row], parks=board.parks[:parks], next_park=""
    )
    return SeatView(board, view.seat, view.hand)


@cache
def decisions(players):
    """A whole game among rangers, as the state before each action. Callers must not change them."""
    state, states = TREK.new(players, "decisions", ()), []
    while TREK.to_move(state) is not None:
        states.append(TREK.copy(state))
        TREK.apply(state, choose("trek", "easy", seen(state)))
    return states
