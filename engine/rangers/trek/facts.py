"""What all groups of features build on: the time left, the contests for stones, and the score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.rangers.network import Floats, Ints, floats, squash
from engine.rangers.trek.positions import Positions
from engine.rangers.trek.tables import MOST, REACH, SECOND, numbers_by_icon
from engine.trek.components import GRAND_CANYON, MAJORS, PARKS_TO_END

Places = NDArray[np.int64]


def total(values: NDArray[Any], axis: int = 0) -> Ints:
    found: Ints = values.sum(axis=axis, dtype=np.int16)
    return found


def count(places: Places) -> Floats:
    return floats(np.bitwise_count(places))


class Facts:
    def __init__(self, p: Positions) -> None:
        self.p, self.players = p, len(p.place)
        self.here = p.place[0].astype(np.intp)
        self.has = {park: (p.camps >> bit & 1) > 0 for bit, park in enumerate(MAJORS)}
        self.canyon = self.has[GRAND_CANYON][0]
        self.size, self.actions = floats(p.hand_size), floats(p.actions_left)
        self.icons, self.numbers = total(p.hand, axis=1), total(p.hand)
        self.row_icons, self.row_numbers = total(p.row, axis=1), total(p.row)
        self.numbers_by_icon = numbers_by_icon(p.hand)
        self.reach = self.reached_with(np.bitwise_or.reduce(self.numbers_by_icon), self.here)
        self.stones: Places = np.bitwise_or.reduce(p.stones)
        self.on_map = count(p.stones)
        self.stones_left = self.on_map.sum(axis=0)
        self.going_on = p.final_round == 0

        # A rough clock, which the network corrects.
        by_parks = (6 * floats(PARKS_TO_END - p.parks) - 0.6 * np.minimum(self.size, 8)).min(axis=0)
        by_stones = 1.8 * self.stones_left / self.players
        self.rounds = (np.minimum(by_parks, by_stones) + 0.5) * self.going_on
        self.future = self.rounds / (self.rounds + 3)
        turns = self.rounds * self.players + p.later_seats + self.actions / 2
        self.to_come = self.on_map * np.minimum(1, 0.8 * turns / np.maximum(self.stones_left, 1))

        # By colour and seat: the stones held beyond the best of the other seats, and beyond the second best.
        self.over_best, self.over_second = _leads(p.held)
        self.spread = 1.1 * np.sqrt(2 * self.to_come / self.players) + 0.004
        self.bonuses = self._expected_bonuses()
        now, with_one_more = (squash((self.over_best[:, 0] + n) / (self.spread + 0.3)) for n in (0, 1))
        self.stone_worth = 1 + MOST * (with_one_more - now)
        self.scores = floats(p.park_points + total(p.held)) + self.bonuses.sum(axis=0)
        self.lead: Floats = self.scores[0] - self.scores[1:].max(axis=0)
        self.ahead = squash(self.lead / 8)

    def reached_with(self, numbers: Ints, origin: NDArray[np.intp]) -> Places:
        """Where one card from a set of numbers leads, if no rival is in the way."""
        places: Places = REACH[numbers | (numbers << 1) * self.canyon, origin]
        return places

    def _expected_bonuses(self) -> Floats:
        """By colour and seat. With no stones to come, these are the bonuses that the rules give."""
        most, second = (
            (1 + squash((lead + 0.5) / self.spread[:, None])) / 2
            for lead in (self.over_best, self.over_second)
        )
        bonuses = MOST[:, None] * most + SECOND[:, None] * (second - most) * (self.players > 2)
        will_have = (self.to_come / (self.to_come + 0.5))[:, None]
        expected: Floats = bonuses * np.maximum(self.p.held > 0, will_have)
        return expected


def _leads(held: Ints) -> tuple[Floats, Floats]:
    first = second = third = np.zeros_like(held[:, :1])
    for seat in range(held.shape[1]):
        stones = held[:, seat : seat + 1]
        third = np.maximum(third, np.minimum(second, stones))
        second = np.maximum(second, np.minimum(first, stones))
        first = np.maximum(first, stones)
    return (
        floats(held - np.where(held == first, second, first)),
        floats(held - np.where(held >= second, third, second)),
    )
