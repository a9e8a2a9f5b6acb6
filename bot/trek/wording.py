"""The small words that Trekking's panels, recaps and look-ups share."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from engine.english import counted
from engine.trek.components import ICON_OF, NUMBER_OF, PLACES, Card, Cards, Colour, Icon, card_names

ICON_EMOJI: dict[Icon, str] = {
    "paddle": "🛶",
    "campfire": "🔥",
    "mountain": "🏔️",
    "boot": "🥾",
    "tree": "🌲",
    "paw": "🐾",
}
STONE_EMOJI: dict[Colour, str] = {"yellow": "🟡", "red": "♦️", "black": "🔳", "green": "🟢", "blue": "🔵"}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


def place(place_id: str) -> str:
    return PLACES[place_id].name


def cost(park: str) -> str:
    return ", ".join(PLACES[park].cost)


def card_list(cards: Iterable[Card]) -> str:
    return ", ".join(card_names([card]) for card in cards) or "no cards"


@lru_cache(maxsize=64)  # A menu repeats a few payments.
def payment(cards: Cards) -> str:
    """Cards spent together. Many are grouped by icon, so that even a whole hand fits a menu's line."""
    if len(cards) <= 4:
        return card_names(cards)
    groups = groupby(cards, lambda card: ICON_OF[card])
    return ", ".join(f"{icon} " + "+".join(str(NUMBER_OF[card]) for card in group) for icon, group in groups)


def how_far(trails: int | None) -> str:
    """A distance from someone's trekker. None is a place that other trekkers cut off."""
    if trails is None:
        return "blocked"
    return f"{counted(trails, 'trail')} away" if trails else "you are here"
