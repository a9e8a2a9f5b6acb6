"""Picks the few dozen actions worth rating, out of the thousands that a hand may allow."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice, product

from engine.trek.actions import Action, Camp, Discard, Draw, Explore, Move
from engine.trek.choices import legal_actions
from engine.trek.components import (
    ACADIA,
    HAND_LIMIT,
    ICON_OF,
    ICONS,
    NUMBER_OF,
    NUMBERS,
    PLACES,
    START,
    Card,
    Cards,
    total,
)
from engine.trek.guesses import can_afford
from engine.trek.payments import lengths, missing_icons, payment_from, without
from engine.trek.routes import INDEXED_LENGTH, destinations, distances, find_route
from engine.trek.state import State

FARES_A_PARK = 3
DETOUR = 5  # Trails. Longer ways round are slow to find, and hardly ever needed.
SCARCE_STONES, LAST_STONES = 14, 2  # From then on a stone may be worth two cards, and then any number.

_COSTS = {place: {icon: PLACES[place].cost.count(icon) for icon in ICONS} for place in PLACES}


def shortlist(state: State) -> list[Action]:
    options = _Options(state)
    extra = len(options.hand) - HAND_LIMIT
    if state.choice == "discard" and extra > 1:
        return [Discard(tuple(sorted(options.hand[:extra])))]
    if state.choice:
        return legal_actions(state)
    visits, moves = options.visits(), options.moves()
    scoring = [*visits, *[move for move in moves if move.destination in state.stones]]
    if scoring and state.final_round and state.actions_left == 1:
        return scoring
    return [*visits, *map(Draw, dict.fromkeys(state.row)), Draw(), *moves]


class _Options:
    def __init__(self, state: State) -> None:
        self.state = state
        self.me = me = state.trekkers[state.turn % len(state.trekkers)]
        self.targets = [*state.parks, *[park for park in state.majors if park not in me.camps]]
        self.goals = [*self.targets, state.park_deck[-1]]
        self.occupied = [other.place for other in state.trekkers if other is not me and other.place != START]
        self.held = Counter([ICON_OF[card] for card in me.hand])
        costs = [_COSTS[park] for park in self.goals]
        # For each icon held, how many goals need all of it.
        self.needed = {icon: sum([cost[icon] >= held for cost in costs]) for icon, held in self.held.items()}
        self.hand = sorted(me.hand, key=lambda card: self.needed[ICON_OF[card]])
        self._reached: dict[int, list[str]] = {}

    def visits(self) -> list[Action]:
        """The ways to explore or camp where the seat stands."""
        me = self.me
        if me.place not in self.targets or not can_afford(me.place, me.hand, me.camps):
            return []
        ways = [
            dict.fromkeys(combinations([card for card in me.hand if ICON_OF[card] == icon], count))
            for icon, count in _COSTS[me.place].items()
        ]
        payments = [tuple(sorted(sum(way, ()))) for way in product(*ways)]
        payments = payments or [self._payment(me.place)]
        return [Camp(cards) if PLACES[me.place].major else Explore(cards) for cards in payments]

    def moves(self) -> list[Move]:
        state, me = self.state, self.me
        stops = {*state.stones, *self.goals, *self.occupied}
        fares: list[Cards] = []
        for number in NUMBERS:
            cards = [card for card in dict.fromkeys(self.hand) if NUMBER_OF[card] == number]
            spare = cards and not self.needed[ICON_OF[cards[0]]]
            fares += [(card,) for card in cards[: 1 if spare else 2]]
        if len(state.stones) <= SCARCE_STONES:
            fares += combinations(sorted(self.hand[:3]), 2)
        moves = [(place, cards) for cards in fares for place in self._reach(total(cards)) if place in stops]
        for park in self.goals:
            moves += [(park, cards) for cards in islice(self._spare_fares(park), FARES_A_PARK)]
        if state.final_round or len(state.stones) <= LAST_STONES:
            for place in state.stones:
                moves += self._at_any_price(place, me.hand)
            for park in self.targets:
                if can_afford(park, me.hand, me.camps):
                    moves += self._at_any_price(park, without(me.hand, self._payment(park)))
        return [Move(place, cards) for place, cards in dict.fromkeys(moves)]

    def _payment(self, park: str) -> Cards:
        """The lowest cards that pay for a park, with the least needed ones for Acadia's pairs."""
        matching, wild = payment_from(park, self.me.hand)
        return tuple(sorted(matching + without(self.hand, matching)[:wild]))

    def _at_any_price(self, place: str, hand: list[Card]) -> list[tuple[str, Cards]]:
        """The shortest move to a place with any of these cards, if there is one."""
        fares: dict[int, Cards] = {0: ()}
        for card in hand:
            fares = {value + NUMBER_OF[card]: (*cards, card) for value, cards in fares.items()} | fares
        here, shortest = self.me.place, distances(place)[self.me.place]
        for value in sorted(fares)[1:]:
            for length in lengths(value, self.me.camps):
                if shortest <= length <= shortest + DETOUR and find_route(here, place, length, self.occupied):
                    return [(place, fares[value])]
        return []

    def _spare_fares(self, park: str) -> Iterator[Cards]:
        """Cards that reach a park which is nearly paid for, and that it does not need."""
        missing = len(missing_icons(park, self.hand))
        if park == self.me.place or missing > 1 + (ACADIA in self.me.camps):
            return
        spare = [card for card in self.hand if self.held[ICON_OF[card]] > _COSTS[park][ICON_OF[card]]]
        shortest = distances(park)[self.me.place] - 1  # Grand Canyon may add one.
        for size in range(1, min(len(spare), 3 if missing else 4) + 1):
            for cards in dict.fromkeys(combinations(spare, size)):
                if (
                    shortest <= (value := total(cards)) < INDEXED_LENGTH
                    and park in self._reach(value)
                    and len(missing_icons(park, without(self.hand, cards))) == missing
                ):
                    yield tuple(sorted(cards))

    def _reach(self, value: int) -> list[str]:
        if value not in self._reached:
            self._reached[value] = [
                place
                for length in lengths(value, self.me.camps)
                for place in destinations(self.me.place, length, self.occupied)
            ]
        return self._reached[value]
