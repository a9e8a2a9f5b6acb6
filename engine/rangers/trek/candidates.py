"""Lines of play: a seat's next few actions, as if the rivals stood still."""

from collections.abc import Iterator
from itertools import combinations, islice

from msgspec import Struct

from engine.rangers.trek.evaluation import Evaluation
from engine.trek.actions import Action
from engine.trek.components import ACADIA, ICON_OF, PLACES, Cards, total
from engine.trek.guesses import can_afford
from engine.trek.payments import lengths, missing_icons, without
from engine.trek.routes import destinations

LONGEST_MOVE = 8  # Longer ones are costly to look for, and two moves take a stone more.
MOST_CARDS_A_MOVE = 3
STOPS_BY_CARDS = {1: 4, 2: 1}  # How many places to try with one card, and with two.


class Line(Struct, gc=False):
    place: str
    hand: Cards
    row: Cards
    camps: tuple[str, ...]
    unseen: int = 0  # Cards drawn blind, which have a worth but cannot be played.
    stones: tuple[str, ...] = ()  # Where it took them.
    visited: tuple[str, ...] = ()
    first: Action | None = None
    gained: float = 0
    worth: float = 0  # What it gained, and its prospects.
    over: bool = False


class Shortlist:
    """The few moves and payments worth trying, out of the thousands that a hand may allow."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation, self.view = evaluation, evaluation.view
        self._appeal = {
            place: stone
            + evaluation.bumps.get(place, 0)
            + evaluation.future * evaluation.prospects(place, self.view.hand)
            for place, stone in zip(PLACES, evaluation.stones, strict=True)
        }
        self._reach: dict[tuple[str, tuple[int, ...], bool], list[str]] = {}

    def targets(self, line: Line) -> list[str]:
        board = self.view.board
        opened = [board.next_park] if any(park in board.parks for park in line.visited) else []
        return [park for park in (*self.view.targets, *opened) if park not in line.visited]

    def moves(self, line: Line, this_turn: bool, breadth: int) -> dict[tuple[str, Cards], None]:
        """Moves to the most appealing places, and to each park that is nearly paid for."""
        moves: dict[tuple[str, Cards], None] = {}
        fares = self._fares(line)
        cheapest = {total(cards): cards for cards in reversed(fares) if len(cards) in STOPS_BY_CARDS}
        for cards in cheapest.values():
            fresh = (place for place in self._stops(line, cards, this_turn) if place not in line.stones)
            for place in islice(fresh, breadth * STOPS_BY_CARDS[len(cards)]):
                moves[place, cards] = None
        for park in self.targets(line):
            missing = len(missing_icons(park, line.hand))
            if park == line.place or missing > 1 + (ACADIA in line.camps):
                continue
            for cards in fares:
                if (
                    park in self._stops(line, cards, this_turn)
                    and len(missing_icons(park, without(line.hand, cards))) == missing
                ):
                    moves[park, cards] = None
                    break
        return moves

    def payments(self, line: Line) -> Iterator[Cards]:
        """Ways to explore or camp where the line stands."""
        park, hand = line.place, line.hand
        if park not in self.targets(line) or not can_afford(park, hand, line.camps):
            return
        cost = PLACES[park].cost
        matching = [card for card in hand if ICON_OF[card] in cost]
        pairs = len(missing_icons(park, hand))
        for cards in dict.fromkeys(combinations(matching, len(cost) - pairs)):
            if len(missing_icons(park, cards)) == pairs:
                rest = tuple(without(hand, cards))
                for _ in range(2 * pairs):
                    rests = [rest[:index] + rest[index + 1 :] for index in range(len(rest))]
                    rest = max(
                        rests,
                        key=lambda kept: self.evaluation.prospects(park, kept, 0, (*line.visited, park)),
                    )
                yield tuple(without(hand, rest))

    def _fares(self, line: Line) -> list[Cards]:
        """Sets of cards to move with, the least missed first."""
        hand, prospects = line.hand, self.evaluation.prospects
        whole = prospects(line.place, hand, 0, line.visited)
        loss = {
            card: whole - prospects(line.place, hand[:index] + hand[index + 1 :], 0, line.visited)
            for index, card in enumerate(hand)
        }
        fares = {
            cards: sum(map(loss.__getitem__, cards))
            for size in range(1, MOST_CARDS_A_MOVE + 1)
            for cards in combinations(hand, size)
            if total(cards) <= LONGEST_MOVE
        }
        return sorted(fares, key=fares.__getitem__)

    def _stops(self, line: Line, cards: Cards, this_turn: bool) -> list[str]:
        """Where cards lead, the most appealing place first. Nobody knows where rivals will stand later."""
        key = line.place, lengths(total(cards), line.camps), this_turn
        if key not in self._reach:
            occupied = self.view.occupied if this_turn else []
            places = [place for length in key[1] for place in destinations(line.place, length, occupied)]
            self._reach[key] = sorted(dict.fromkeys(places), key=self._appeal.__getitem__, reverse=True)
        return self._reach[key]
