"""Which cards pay for what."""

from collections.abc import Collection, Iterable, Sequence

from engine.trek.components import ACADIA, GRAND_CANYON, ICON_OF, PLACES, Card, Cards, Icon


def subsets(hand: Sequence[Card]) -> list[Cards]:
    """Each distinct non-empty choice of cards from a sorted hand."""
    found: list[Cards] = [()]
    newest: list[Cards] = []
    previous = None
    for card in hand:
        # A second copy joins only the choices that took the first, or they would be listed twice.
        extendable = newest if card == previous else found
        newest = [(*cards, card) for cards in extendable]
        found += newest
        previous = card
    return found[1:]


def without(hand: Iterable[Card], cards: Iterable[Card]) -> list[Card]:
    """The rest of a hand. Raises ValueError if it lacks one of the cards."""
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest


def lengths(total: int, camps: Collection[str]) -> tuple[int, ...]:
    """How far cards of this total can go."""
    return (total, total + 1) if GRAND_CANYON in camps else (total,)


def missing_icons(park: str, cards: Iterable[Card]) -> list[Icon]:
    """The icons in a park's cost that these cards do not cover."""
    missing = list(PLACES[park].cost)
    for card in cards:
        if ICON_OF[card] in missing:
            missing.remove(ICON_OF[card])
    return missing


def payment_from(park: str, hand: Sequence[Card]) -> tuple[list[Card], int]:
    """The first cards in a hand that match a park's icons, and how many more Acadia's pairs would take."""
    matching: list[Card] = []
    for card in hand:
        if ICON_OF[card] in missing_icons(park, matching):
            matching.append(card)
    return matching, 2 * len(missing_icons(park, matching))


def pays_for(park: str, cards: Cards, camps: Collection[str]) -> bool:
    """Whether exactly these cards explore or camp at a park."""
    icons = len(PLACES[park].cost)
    pairs = len(cards) - icons  # Each of Acadia's pairs takes one card more than the icon it stands for.
    most_pairs = icons if ACADIA in camps else 0
    return 0 <= pairs <= most_pairs and len(missing_icons(park, cards)) <= pairs
