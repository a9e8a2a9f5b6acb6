"""Describes positions to the network: the whole, each park in sight, each colour of stone, and each rival."""

from itertools import combinations
from math import exp

import numpy as np
from numpy.typing import NDArray

from engine.rangers.network import Floats, Inputs, Ints, group, squash
from engine.rangers.trek.positions import INDEX, NOWHERE, Positions
from engine.trek.components import (
    ACADIA,
    COLOURS,
    GRAND_CANYON,
    HAND_LIMIT,
    HAWAII,
    ICONS,
    MAJORS,
    NUMBERS,
    OPEN_PARKS,
    PARKS_TO_END,
    PLACES,
    START,
    STONES,
    YELLOWSTONE,
)
from engine.trek.routes import destinations, distances

_LONGEST = 7  # Routes of an exact length are tabulated up to here. Nearly all longer ones exist.
_FAR = 12


def _bits(places: list[str]) -> int:
    return sum(1 << INDEX[place] for place in places)


def _totals(numbers: int) -> int:
    """A bit for each total that cards of these numbers (a bit each) can make."""
    held = [number for number in NUMBERS if numbers >> (number - 1) & 1]
    return sum({1 << sum(cards) for size in NUMBERS for cards in combinations(held, size)})


# Tables by place. Those for goals have a last entry for NOWHERE.
_COST = np.array([[*(place.cost.count(icon) for place in PLACES.values()), 0] for icon in ICONS], np.int16)
_POINTS = np.array([*(place.points for place in PLACES.values()), 0], np.float32)
_CAMP_BIT = np.array([*(1 << MAJORS.index(p) if p in MAJORS else 0 for p in PLACES), 0], np.int16)
_TRAILS = np.array([[*(distances(a)[b] for b in PLACES), _FAR] for a in PLACES], np.int16)
_CLOSENESS = np.array([exp(-trails / 3) for trails in range(_FAR + 1)], np.float32)
_REMOTENESS = _TRAILS[:, :NOWHERE].mean(axis=1, dtype=np.float32) - 4
# For each length from 0, and each place: a bit for each place at the end of such a route.
_ENDS = np.array([[_bits(destinations(a, length, ())) for a in PLACES] for length in range(_LONGEST + 1)])
_WITHIN = np.bitwise_or.accumulate(_ENDS)
# For each pair of places: a bit for each length of route between them.
_LENGTHS = np.sum(
    [(ends[:, None] >> np.arange(NOWHERE + 1) & 1) << length for length, ends in enumerate(_ENDS)], axis=0
).astype(np.int16)
_LENGTHS[_TRAILS <= _LONGEST + 1] |= 0b111 << (_LONGEST + 1)
_TOTALS = np.array([_totals(numbers) for numbers in range(1 << len(NUMBERS))], np.int16)
_MOST, _SECOND = np.array([(STONES[c].most, STONES[c].second) for c in COLOURS], np.float32).T[..., None]
_NUMBERS = np.array(NUMBERS, np.int16)[:, None]
_SLOT = np.arange(7)[:, None]


def describe(positions: Positions) -> Inputs:
    facts = _Facts(positions)
    p = positions
    over = (p.final_round > 0) & (p.later_seats + p.actions_left + p.stepping + p.swapping == 0)
    # Points from parks break a tie.
    standings = np.rint(facts.scores) * 128 + p.park_points
    result = np.where(over, (1 + np.sign(standings[0] - standings[1:].max(axis=0))) / 2, np.float32("nan"))
    goals, promise = facts.goals()
    # Without this head start, self-play settles for stones and never finds out what parks are worth.
    cards = facts.size - 0.03 * facts.size * facts.size
    first_guess = facts.lead + facts.future * (cards[0] - cards[1:].mean(axis=0) + promise)
    return Inputs([facts.whole(promise), goals, facts.colours(), facts.rivals()], first_guess, result)


def _floats(values: Ints) -> Floats:
    return values.astype(np.float32)


def _total(values: Ints | NDArray[np.bool], axis: int = 0) -> Ints:
    total: Ints = values.sum(axis=axis, dtype=np.int16)
    return total


class _Facts:
    """What the groups of features share, and a method for each group."""

    def __init__(self, p: Positions) -> None:
        self.p, self.players = p, len(p.place)
        self.here = p.place[0].astype(np.intp)
        self.icons, self.numbers = _total(p.hand, axis=1), _total(p.hand)
        self.has = {park: (p.camps >> bit & 1) > 0 for bit, park in enumerate(MAJORS)}
        self.on_map = _floats(np.bitwise_count(p.stones))
        self.stones_left = self.on_map.sum(axis=0)
        self.size = _floats(p.hand_size)
        self.actions = _floats(p.actions_left)
        self.going_on = p.final_round == 0

        # A rough clock, which the network corrects.
        by_parks = (6 * _floats(PARKS_TO_END - p.parks) - 0.6 * np.minimum(self.size, 8)).min(axis=0)
        by_stones = 1.8 * self.stones_left / self.players
        self.rounds = (np.minimum(by_parks, by_stones) + 0.5) * self.going_on
        self.future = self.rounds / (self.rounds + 3)
        turns = self.rounds * self.players + p.later_seats + self.actions / 2
        self.to_come = self.on_map * np.minimum(1, 0.8 * turns / np.maximum(self.stones_left, 1))

        self.bonuses = self._expected_bonuses()
        self.scores = _floats(p.park_points + _total(p.held)) + self.bonuses.sum(axis=0)
        self.lead: Floats = self.scores[0] - self.scores[1:].max(axis=0)
        self.ahead = squash(self.lead / 8)

        # The stones that one card in hand reaches, if no rival is in the way.
        canyon = self.has[GRAND_CANYON][0]
        self.reach = np.zeros_like(p.stones[0])
        for number, count in zip(NUMBERS, self.numbers, strict=True):
            self.reach |= (_ENDS[number][self.here] | _ENDS[number + 1][self.here] * canyon) * (count > 0)

    def _expected_bonuses(self) -> Floats:
        """By colour and seat. With no stones to come, these are the bonuses that the rules give."""
        held = self.p.held
        first = second = third = np.zeros_like(held[:, :1])
        for seat in range(self.players):
            count = held[:, seat : seat + 1]
            third = np.maximum(third, np.minimum(second, count))
            second = np.maximum(second, np.minimum(first, count))
            first = np.maximum(first, count)
        self.over_best = _floats(held - np.where(held == first, second, first))
        self.over_second = _floats(held - np.where(held >= second, third, second))
        self.spread = 1.1 * np.sqrt(2 * self.to_come / self.players) + 0.004
        most = (1 + squash((self.over_best + 0.5) / self.spread[:, None])) / 2
        bonuses = _MOST[:, None] * most
        if self.players > 2:
            bonuses += _SECOND[:, None] * (
                (1 + squash((self.over_second + 0.5) / self.spread[:, None])) / 2 - most
            )
        will_have = (self.to_come / (self.to_come + 0.5))[:, None]
        expected: Floats = bonuses * np.maximum(held > 0, will_have)
        return expected

    def whole(self, promise: Floats) -> Floats:
        p, size, future = self.p, self.size[0], self.future
        stones = np.bitwise_or.reduce(p.stones)
        near = [np.sqrt(_floats(np.bitwise_count(stones & _ENDS[n][self.here]))) / 2 for n in NUMBERS]
        reachable = _floats(np.bitwise_count(stones & self.reach))
        numbers = _floats(self.numbers)
        return group(
            self.ahead,
            promise * future / 2,
            squash(self.lead / 3) * (1 - future),
            future,
            self.rounds / 15,
            ~self.going_on,
            ~self.going_on * _floats(p.later_seats) / 2,
            _floats(p.later_seats) / (self.players - 1),
            self.players > 2,
            (self.players - 2) / 3,
            p.actions_left == 1,
            p.stepping,
            p.swapping,
            self.stones_left / 25,
            3 / (2 + self.stones_left),
            self.stones_left == 1,
            self.stones_left == 2,
            *[p.parks[0] >= count for count in range(1, PARKS_TO_END)],
            *[p.parks[1:].max(axis=0) >= count for count in range(1, PARKS_TO_END)],
            *[self.has[park][0] * future for park in MAJORS],
            size / 4,
            size * future / 4,
            *[size >= count for count in (1, 2, 3)],
            np.maximum(size - HAND_LIMIT + 1, 0),
            p.unseen,
            *(numbers / 2),
            *(numbers > 0),
            _floats(_total(self.icons > 0)) / 3,
            _floats(_total(self.icons > 1)) / 2,
            _floats(_total(self.icons > 2)),
            _floats(_total(_total(p.row) * _NUMBERS) + 2 * (5 - _total(_total(p.row))) - 12) / 5,
            *near,
            *[count * (held > 0) for count, held in zip(near, numbers, strict=True)],
            np.sqrt(reachable) / 3,
            reachable > 0,
            _REMOTENESS[self.here],
            p.place[0] == INDEX[START],
        )

    def goals(self) -> tuple[Floats, Floats]:
        """The group, and a rough worth in points of being this near to them."""
        p, goals = self.p, self.p.goals.astype(np.intp)
        cost = _COST.take(goals, axis=1)
        price = _total(cost)
        short = np.maximum(cost - self.icons[:, None], 0)
        missing = _total(short)
        in_row = _total(np.minimum(short, _total(p.row, axis=1)[:, None]))
        spare = p.hand_size[0] - price + missing
        wild = self.has[ACADIA][0] * np.minimum(missing, spare // 2)
        pair = self.here * (NOWHERE + 1) + goals
        trails = _TRAILS.take(pair)
        there = trails == 0

        # Whether the cards that it does not need get there, reckoned from which numbers are among them.
        numbers_by_icon = _total((p.hand > 0) << (_NUMBERS - 1), axis=1)
        spare_numbers = np.bitwise_or.reduce((self.icons[:, None] > cost) * numbers_by_icon[:, None])
        canyon, lengths = self.has[GRAND_CANYON][0], _LENGTHS.take(pair)
        lengths |= (lengths >> 1) * canyon
        one_card = (lengths & spare_numbers << 1) > 0
        arrives = there | ((lengths & _TOTALS.take(spare_numbers)) > 0)
        mean_number = _floats(_total(self.numbers * _NUMBERS) + 1) / (self.size[0] - p.unseen + 0.4)
        surplus = squash((_floats(spare) * mean_number - trails + canyon) / 3)
        actions_needed = _floats(missing - wild + ~there + ~arrives)
        readiness = 2 / (2 + actions_needed * actions_needed)

        # How near the best-placed rival is, going by the cards that it was seen to take.
        threat: Floats = np.zeros(goals.shape, np.float32)
        rival_trails, rival_missing = np.full_like(price, _FAR), np.full_like(price, 4)
        for seat in range(1, self.players):
            its_trails = _TRAILS.take(p.place[seat].astype(np.intp) * (NOWHERE + 1) + goals)
            its_missing = _total(np.maximum(cost - p.known[:, seat, None], 0))
            blind = _floats(p.hand_size[seat] - _total(p.known[:, seat]))
            lacks = _floats(its_missing) * 4 / (4 + blind)
            poor = np.maximum(_floats(price) + _floats(its_trails) / 3 - self.size[seat], 0)
            effort = lacks + (its_trails > 0) + poor
            threat = np.maximum(threat, 2 / (2 + effort * effort))
            rival_trails, rival_missing = (
                np.minimum(rival_trails, its_trails),
                np.minimum(rival_missing, its_missing),
            )

        is_open, points, camp = _SLOT < OPEN_PARKS, _POINTS.take(goals) / 7, _CAMP_BIT.take(goals)
        worth = np.where(is_open, 5 * points, np.where(camp, np.float32(4), 2 * points))
        promise = worth * np.exp(
            -0.05 * _floats(7 * (missing - wild) + np.int16(6) * ~there + trails + np.int16(3) * ~arrives)
        )
        features = group(
            points,
            promise / 2,
            is_open,
            _SLOT == OPEN_PARKS,
            *[camp == 1 << bit for bit in range(len(MAJORS))],
            missing == wild,
            _floats(missing) / 2,
            _floats(in_row) / 2,
            missing - in_row <= wild,
            there,
            _CLOSENESS.take(trails, mode="clip"),
            one_card,
            arrives,
            arrives & (missing == wild),
            surplus,
            readiness,
            readiness * points,
            threat * is_open,
            threat * points,
            (rival_trails == 0) & is_open,
            _CLOSENESS.take(rival_trails) * is_open,
            _floats(rival_missing) / 2 * is_open,
            self.actions,
            p.unseen,
            self.future,
            self.ahead,
            p.parks[0] == PARKS_TO_END - 1,
            _floats(p.parks[0]) / 3,
            self.has[HAWAII][0] * np.float32(1) + self.has[YELLOWSTONE][0],
        )
        features *= goals != NOWHERE
        return features, np.sqrt((promise * promise).sum(axis=0))

    def colours(self) -> Floats:
        p = self.p
        edge = (self.over_best[:, 0] + 0.5) / (self.spread + 0.5)
        return group(
            squash(edge),
            _MOST / 5 / (1 + edge * edge),
            squash((self.over_second[:, 0] + 0.5) / (self.spread + 0.5)) * (self.players > 2),
            self.over_best[:, 0] == 0,
            self.over_best[:, 0] == -1,
            _MOST / 5,
            np.sqrt(self.to_come) / 2,
            (p.stones & self.reach) > 0,
            np.sqrt(_floats(np.bitwise_count(p.stones & _WITHIN[2][self.here]))),
            np.sqrt(_floats(np.bitwise_count(p.stones & _WITHIN[4][self.here]))) / 2,
            (p.stones & _WITHIN[3][p.place[1]]) > 0,
            self.future,
            self.actions,
        )

    def rivals(self) -> Floats:
        p, size = self.p, self.size[1:]
        stones, order = np.bitwise_or.reduce(p.stones), np.arange(1, self.players)[:, None]
        return group(
            squash((self.scores[0] - self.scores[1:]) / 8),
            size / 4,
            size == 0,
            _floats(_total(p.known[:, 1:])) / 4,
            _floats(p.parks[1:]) / 3,
            p.parks[1:] == PARKS_TO_END - 1,
            *[self.has[park][1:] * self.future for park in MAJORS],
            *[np.sqrt(_floats(np.bitwise_count(stones & _WITHIN[n][p.place[1:]]))) / n for n in (2, 4)],
            _REMOTENESS[p.place[1:]],
            p.place[1:] == INDEX[START],
            ((_CAMP_BIT[p.place[1:]] & ~p.camps[1:]) > 0)
            & (p.goals[OPEN_PARKS + 1 :, None] == p.place[1:]).any(axis=0),
            order == 1,
            order <= p.later_seats,
            self.going_on | (order <= p.later_seats),
            self.future,
        )
