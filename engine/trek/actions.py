"""What a player can do."""

from engine.game import BaseAction
from engine.trek.components import Card, Cards, Colour


class Draw(BaseAction, frozen=True):
    """Take a face-up card, or with None the top of the deck."""

    card: Card | None = None


class Move(BaseAction, frozen=True):
    destination: str
    cards: Cards


class Explore(BaseAction, frozen=True):
    cards: Cards


class Camp(BaseAction, frozen=True):
    cards: Cards


class Step(BaseAction, frozen=True):
    """Hawai'i Volcanoes' free step after exploring."""

    destination: str


class Swap(BaseAction, frozen=True):
    """Everglades' exchange of a stone with another seat."""

    give: Colour
    other: int
    take: Colour


class Decline(BaseAction, frozen=True):
    """Pass up the step or the swap."""


class Discard(BaseAction, frozen=True):
    cards: Cards


Action = Draw | Move | Explore | Camp | Step | Swap | Decline | Discard
