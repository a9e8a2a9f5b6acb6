"""Rates a position by rules of thumb: the time left, the races, and what cards and places promise."""

from collections.abc import Sequence
from functools import cache
from math import exp, hypot, tanh
from operator import mul
from typing import NamedTuple

from engine.rangers.trek import weights as w
from engine.rangers.trek.stones import StoneContests, probability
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

    def __init__(self, view: SeatView) -> None:
        self.view = view
        board = view.board
        self.rivals = {seat: player for seat, player in enumerate(board.players) if seat != view.seat}
        self.rounds_left = 0.0 if board.final_round else self._rounds_left()
        self.future = self.future_after(0)  # The weight of plans against plain points.
        self.contests = StoneContests(view, self.rounds_left)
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

    def future_after(self, turns: int) -> float:
        """How much is left to play for once this turn and so many more are over, from 0 to 1."""
        return 1 - exp(-max(self.rounds_left - turns, 0) / w.END_FADE)

    def stone(self, colour: Colour, taken: int) -> float:
        """The worth of a stone, after so many of its colour."""
        return 1 + self.future * (w.STONE - 1) + w.MAJORITY * self.contests.gain(colour, taken)

    def prospects(self, place: str, hand: Cards, unseen: int = 0, visited: tuple[str, ...] = ()) -> float:
        """What is still to be made of a place, a hand, and cards drawn blind."""
        size = len(hand) + unseen
        cards, readiness = self._hands.get(hand) or self._hand(hand)
        location, nearness = self._places.get((place, visited)) or self._place(place, visited)
        cards += w.UNSEEN * (unseen - max(0, size - HAND_LIMIT)) - w.CROWDING * size * size
        # Goals compete for the same cards, so the best counts most.
        return cards + w.ANY_CARD * (size > 0) + location + hypot(*map(mul, readiness, nearness))

    def _hand(self, hand: Cards) -> tuple[float, list[float]]:
        icons, numbers = tuple([ICON_OF[card] for card in hand]), [NUMBER_OF[card] for card in hand]
        if icons not in self._icons:
            readiness = [exp(-goal.haste * self._effort(park, hand)) for park, goal in self.goals.items()]
            self._icons[icons] = w.ICON_VARIETY * len(set(icons)), readiness
        worth, readiness = self._icons[icons]
        worth += sum(map(w.BY_NUMBER.__getitem__, numbers)) + w.NUMBER_VARIETY * len(set(numbers))
        self._hands[hand] = worth, readiness
        return worth, readiness

    def _effort(self, park: str, hand: Cards) -> float:
        missing = len(missing_icons(park, hand))
        spare = len(hand) - len(PLACES[park].cost) + missing
        wild = min(missing, spare // 2) if ACADIA in self.view.me.camps else 0
        return w.PER_ICON * (missing - w.WILD * wild)

    def _place(self, place: str, visited: tuple[str, ...]) -> tuple[float, list[float]]:
        board, trails = self.view.board, distances(place)
        remoteness, reach = _surroundings(place)
        location = w.STONE_PULL * hypot(*map(mul, self.stones, reach)) - w.REMOTE * remoteness
        nearness = [
            0
            if park in visited
            else goal.promise * exp(-goal.haste * (w.PER_TRAIL * trails[park] + w.AWAY * (park != place)))
            for park, goal in self.goals.items()
        ]
        if not any(park in board.parks for park in visited):
            nearness[-1] *= w.PROMISE_NEXT
        self._places[place, visited] = location, nearness
        return location, nearness

    def _rounds_left(self) -> float:
        board = self.view.board
        by_parks = min(
            w.ROUNDS_A_PARK * (PARKS_TO_END - len(player.parks))
            - w.ROUNDS_A_CARD * min(player.hand_size, 8)
            + w.ROUNDS_IF_LATER * (seat < self.view.seat)
            for seat, player in enumerate(board.players)
        )
        by_stones = w.TURNS_A_STONE * len(board.stones) / len(board.players)
        return max(min(by_parks, by_stones), 0) + w.ROUNDS_LEAST

    def _threat(self, rival: Player, place: str, park: str) -> float:
        """The chance that a rival at a place takes a park on its turn."""
        trails = distances(place)[park]
        spare = min(rival.hand_size - len(PLACES[park].cost), 4)
        return probability(
            w.THREAT + w.THREAT_CARD * spare - w.THREAT_TRAIL * trails + w.THREAT_THERE * (not trails)
        )

    def _setback(self, rival: Player) -> float:
        return w.BUMP * sum(
            PLACES[park].points * (self._threat(rival, rival.place, park) - self._threat(rival, START, park))
            for park in self.view.board.parks
        )

    def _goal(self, park: str) -> Goal:
        me = self.view.me
        haste = 1 + w.DEADLINE * 4 / (self.rounds_left + 1)
        if PLACES[park].major:
            worth = self._camp_worth(park)
            promise = (worth + w.PROMISE_BASE) * w.PROMISE
            return Goal(park, worth, 1, max(promise, 0), haste)
        safety, points = 1.0, PLACES[park].points
        for rival in self.rivals.values():
            safety *= 1 - self._threat(rival, rival.place, park)
        ahead = tanh(self.contests.lead / CLEAR_LEAD)
        a_point = w.PARK_POINT + w.PARK_DENIAL * (1 - safety)
        worth = points + self.future * (points * (a_point - 1) + w.PARK_BASE)
        promise = worth + w.PROMISE_BASE
        promise += w.PROMISE_LAST * ahead * (len(me.parks) == PARKS_TO_END - 1)
        return Goal(park, worth, safety, max(promise * w.PROMISE, 0), haste + w.RACE * (1 - safety))

    def _camp_worth(self, park: str) -> float:
        parks = max(0, min(PARKS_TO_END - 1 - len(self.view.me.parks), self.rounds_left / w.ROUNDS_A_PARK))
        swap = self.contests.best_swap()[0] if park == EVERGLADES else 0
        ability = {
            ACADIA: w.ACADIA * parks,
            DENALI: w.DENALI,
            EVERGLADES: (w.EVERGLADES - 1) * swap,
            GRAND_CANYON: w.GRAND_CANYON * self.rounds_left,
            HAWAII: w.HAWAII * parks,
            YELLOWSTONE: w.YELLOWSTONE * parks,
        }[park]
        return TENT_POINTS + swap + self.future * (w.CAMP - TENT_POINTS + ability)


@cache
def _surroundings(place: str) -> tuple[float, Sequence[float]]:
    """How far out of the way a place lies, and how much each place's stone counts from there."""
    trails = [distances(place)[other] for other in PLACES]
    counts = [w.STONE_REACH ** ((each - 1) / 2) if each else 0 for each in trails]
    return sum(trails) / len(trails) - USUAL_DISTANCE, counts
