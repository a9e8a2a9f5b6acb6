"""The major parks' abilities in words, for pictures, panels, look-ups and hints alike."""

from typing import NamedTuple

from engine.trek.components import ACADIA, DENALI, EVERGLADES, GRAND_CANYON, HAWAII, YELLOWSTONE


class Ability(NamedTuple):
    name: str
    caption: str  # Short enough for the park's card.
    rule: str  # Fits after a colon or in brackets, whoever has the ability.
    lasts: bool  # Or else it acts once, on camping.


ABILITIES = {
    ACADIA: Ability(
        "Wild cards", "2 cards count as any icon", "any two cards can stand in for one icon", True
    ),
    DENALI: Ability("Two free cards", "Draw 2 cards, once", "two cards from the deck, at once", False),
    EVERGLADES: Ability("Stone swap", "Swap a stone, once", "one swap of a stone with another player", False),
    GRAND_CANYON: Ability(
        "Extra trail", "Moves may go 1 farther", "any move may go one trail farther than its cards", True
    ),
    HAWAII: Ability(
        "Free step", "Free step after exploring", "a free step of one trail after each park explored", True
    ),
    YELLOWSTONE: Ability(
        "Card after exploring",
        "Free card after exploring",
        "a card from the deck after each park explored",
        True,
    ),
}
