"""Rates a position by rules of thumb: the time left, the races, and what cards and places promise."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, hypot, tanh
from operator import mul
from typing import NamedTuple

from engine.rangers.trek.stones import StoneContests, probability
from engine.rangers.trek.weights import Weights
from engine.trek.components import (
    ACADIA,
    DENALI,
    EVERGLADES,
    GRAND_CANYON,
    HAND_LIMIT,
    HAWAII,
    ICON_OF,
    NUMBER_OF,
    PARKS_TO_END,
    PLACES,
    START,
    TENT_POINTS,
    YELLOWSTONE,
    Cards,
    Colour,
)
from engine.trek.payments import missing_icons
from engine.trek.routes import distances
from engine.trek.view import Player, SeatView

USUAL_DISTANCE = 4
CLEAR_LEAD = 9


class Goal(NamedTuple):
    park: str
    worth: float  # Of exploring or camping there now.
    safety: float  # The chance that no rival takes it within a round.
    promise: float  # Of standing there with the cards.
    haste: float  # How fast the promise fades with each card or trail still needed.


class Evaluation:
    """What things are worth to one seat in one position, in points of lead over the rivals."""

    def __init__(self, view: SeatView, weights: Weights) -> None:
        self.view, self.weights = view, weights
        board = view.board
        self.rivals = {seat: player for seat, player in enumerate(board.players) if seat != view.seat}
        self.rounds_left = 0.0 if board.final_round else self._rounds_left()
        self.future = self.future_after(0)  # The weight of plans against plain points.
        self.contests = StoneContests(view, weights, self.rounds_left)
        self.goals = {park: self._goal(park) for park in (*view.targets, board.next_park)}
        # The worth of landing on each rival.
        self.bumps = {
            rival.place: -self.contests.stakes[seat] * self._setback(rival)
            for seat, rival in self.rivals.items()
            if rival.place != START and not (board.final_round and seat < view.seat)
        }
        by_colour = {colour: self.stone(colour, 0) for colour in self.contests.held}
        self.stones = [by_colour[board.stones[place]] if place in board.stones else 0 for place in PLACES]
        self._hands: dict[Cards, tuple[float, list[float]]] = {}
        self._icons: dict[tuple[str, ...], tuple[float, list[float]]] = {}
        self._places: dict[tuple[str, tuple[str, ...]], tuple[float, list[float]]] = {}
        self._crowding = weights.crowding + weights.crowding_late / (self.rounds_left + 2)

    def future_after(self, turns: int) -> float:
        """How much is left to play for once this turn and so many more are over, from 0 to 1."""
        return 1 - exp(-max(self.rounds_left - turns, 0) / max(self.weights.end_fade, 0.1))

    def stone(self, colour: Colour, taken: int) -> float:
        """The worth of a stone, after so many of its colour."""
        w = self.weights
        return 1 + self.future * (w.stone - 1) + w.majority * self.contests.gain(colour, taken)

    def prospects(self, place: str, hand: Cards, unseen: int = 0, visited: tuple[str, ...] = ()) -> float:
        """What is still to be made of a place, a hand, and cards drawn blind."""
        w, size = self.weights, len(hand) + unseen
        cards, readiness = self._hands.get(hand) or self._hand(hand)
        location, nearness = self._places.get((place, visited)) or self._place(place, visited)
        cards += w.unseen * (unseen - max(0, size - HAND_LIMIT)) - self._crowding * size * size
        # Goals compete for the same cards, so the best counts most.
        return cards + w.any_card * (size > 0) + location + hypot(*map(mul, readiness, nearness))

    def _hand(self, hand: Cards) -> tuple[float, list[float]]:
        w = self.weights
        icons, numbers = tuple([ICON_OF[card] for card in hand]), [NUMBER_OF[card] for card in hand]
        if icons not in self._icons:
            readiness = [exp(-goal.haste * self._effort(park, hand)) for park, goal in self.goals.items()]
            self._icons[icons] = w.icon_variety * len(set(icons)), readiness
        worth, readiness = self._icons[icons]
        by_number = (0, w.card1, w.card2, w.card3, w.card4)
        worth += sum(map(by_number.__getitem__, numbers)) + w.number_variety * len(set(numbers))
        self._hands[hand] = worth, readiness
        return worth, readiness

    def _effort(self, park: str, hand: Cards) -> float:
        w, missing = self.weights, len(missing_icons(park, hand))
        spare = len(hand) - len(PLACES[park].cost) + missing
        wild = min(missing, spare // 2) if ACADIA in self.view.me.camps else 0
        return w.per_icon * (missing - w.wild * wild) + w.no_fare * (not spare)

    def _place(self, place: str, visited: tuple[str, ...]) -> tuple[float, list[float]]:
        w, board, trails = self.weights, self.view.board, distances(place)
        remoteness, reach = _surroundings(place, w.stone_reach)
        location = w.stone_pull * hypot(*map(mul, self.stones, reach)) - w.remote * remoteness
        nearness = [
            0
            if park in visited
            else goal.promise * exp(-goal.haste * (w.per_trail * trails[park] + w.away * (park != place)))
            for park, goal in self.goals.items()
        ]
        if not any(park in board.parks for park in visited):
            nearness[-1] *= w.promise_next
        self._places[place, visited] = location, nearness
        return location, nearness

    def _rounds_left(self) -> float:
        w, board = self.weights, self.view.board
        by_parks = min(
            w.rounds_a_park * (PARKS_TO_END - len(player.parks))
            - w.rounds_a_card * min(player.hand_size, 8)
            + w.rounds_if_later * (seat < self.view.seat)
            for seat, player in enumerate(board.players)
        )
        by_stones = w.turns_a_stone * len(board.stones) / len(board.players)
        return max(min(by_parks, by_stones), 0) + max(w.rounds_least, 0.2)

    def _threat(self, rival: Player, place: str, park: str) -> float:
        """The chance that a rival at a place takes a park on its turn."""
        w, trails = self.weights, distances(place)[park]
        spare = min(rival.hand_size - len(PLACES[park].cost), 4)
        return probability(
            w.threat + w.threat_card * spare - w.threat_trail * trails + w.threat_there * (not trails)
        )

    def _setback(self, rival: Player) -> float:
        return self.weights.bump * sum(
            PLACES[park].points * (self._threat(rival, rival.place, park) - self._threat(rival, START, park))
            for park in self.view.board.parks
        )

    def _goal(self, park: str) -> Goal:
        w, me = self.weights, self.view.me
        haste = 1 + w.deadline * 4 / (self.rounds_left + 1)
        if PLACES[park].major:
            worth = self._camp_worth(park)
            promise = (worth + w.promise_base) * w.promise * w.promise_major
            return Goal(park, worth, 1, max(promise, 0), max(haste, 0.1) * w.major_haste)
        safety, points = 1.0, PLACES[park].points
        for rival in self.rivals.values():
            safety *= 1 - self._threat(rival, rival.place, park)
        ahead = tanh(self.contests.lead / CLEAR_LEAD)
        pace = len(me.parks) - max(len(rival.parks) for rival in self.rivals.values())
        extra = w.park_base + w.park_ahead * ahead + w.park_pace * pace + w.park_count * (len(me.parks) - 2)
        worth = points + self.future * (points * (w.park_point - 1 + w.park_denial * (1 - safety)) + extra)
        promise = worth + w.promise_base + w.promise_perk * ((HAWAII in me.camps) + (YELLOWSTONE in me.camps))
        promise += w.promise_last * ahead * (len(me.parks) == PARKS_TO_END - 1)
        return Goal(park, worth, safety, max(promise * w.promise, 0), max(haste + w.race * (1 - safety), 0.1))

    def _camp_worth(self, park: str) -> float:
        w = self.weights
        parks = max(0, min(PARKS_TO_END - 1 - len(self.view.me.parks), self.rounds_left / w.rounds_a_park))
        swap = self.contests.best_swap()[0] if park == EVERGLADES else 0
        ability = {
            ACADIA: w.acadia * parks,
            DENALI: w.denali,
            EVERGLADES: (w.everglades - 1) * swap,
            GRAND_CANYON: w.grand_canyon * self.rounds_left,
            HAWAII: w.hawaii * parks,
            YELLOWSTONE: w.yellowstone * parks,
        }[park]
        return TENT_POINTS + swap + self.future * (w.camp - TENT_POINTS + ability)


@lru_cache(maxsize=4 * len(PLACES))
def _surroundings(place: str, reach: float) -> tuple[float, Sequence[float]]:
    """How far out of the way a place lies, and how much each place's stone counts from there."""
    trails = [distances(place)[other] for other in PLACES]
    counts = [max(reach, 0.01) ** ((each - 1) / 2) if each else 0 for each in trails]
    return sum(trails) / len(trails) - USUAL_DISTANCE, counts
