"""The major parks' abilities in words, for pictures, panels, look-ups and hints alike."""

from typing import NamedTuple

from engine.trek.components import ACADIA, DENALI, EVERGLADES, GRAND_CANYON, HAWAII, YELLOWSTONE


class Ability(NamedTuple):
    name: str
    caption: str  # Short enough for the park's card.
    rule: str  # A clause that can follow a colon.


ABILITIES = {
    ACADIA: Ability(
        "Wild cards", "Any 2 cards count as any icon", "from then on, any two cards can stand in for one icon"
    ),
    DENALI: Ability("Two free cards", "Draw 2 cards, once", "draw two cards, once"),
    EVERGLADES: Ability("Stone swap", "Swap a stone, once", "swap a stone with another player, once"),
    GRAND_CANYON: Ability(
        "Extra trail",
        "Moves may go 1 trail further",
        "from then on, a move may go one trail farther than its cards",
    ),
    HAWAII: Ability(
        "Free step", "Step 1 trail after exploring", "from then on, step one trail for free after exploring"
    ),
    YELLOWSTONE: Ability(
        "Card after exploring", "Draw a card after exploring", "from then on, draw a card after exploring"
    ),
}
