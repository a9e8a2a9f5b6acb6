"""How near the seat and its rivals are to each park in sight, and those parks as a group of features."""

import numpy as np

from engine.rangers.network import Floats, floats, group, squash
from engine.rangers.trek.facts import Facts, count, total
from engine.rangers.trek.positions import GOALS, NOWHERE
from engine.rangers.trek.tables import (
    CAMP_BIT,
    CLOSENESS,
    COST,
    LENGTHS,
    NUMBER,
    POINTS,
    TOTALS,
    TRAILS,
    WITHIN,
    numbers_by_icon,
)
from engine.trek.components import ACADIA, HAWAII, MAJORS, OPEN_PARKS, PARKS_TO_END, YELLOWSTONE

_SLOT = np.arange(GOALS)[:, None]
_IS_OPEN = _SLOT < OPEN_PARKS


class Goals:
    """Arrays are goal × position, after any axis for the icon or the rival."""

    def __init__(self, facts: Facts) -> None:
        self.facts, p = facts, facts.p
        self.places = p.goals.astype(np.intp)
        self.points, self.camp = POINTS.take(self.places) / 7, CAMP_BIT.take(self.places)
        self.cost = COST.take(self.places, axis=1)
        self.price = total(self.cost)
        self.short = np.maximum(self.cost - facts.icons[:, None], 0)
        self.missing = total(self.short)
        self.spare = p.hand_size[0] - self.price + self.missing
        self.wild = facts.has[ACADIA][0] * np.minimum(self.missing, self.spare // 2)
        self.trails = TRAILS[facts.here, self.places]

        # Whether the cards that it does not need get there, reckoned from which numbers are among them.
        surplus = facts.icons[:, None] > self.cost
        self.spare_numbers = np.bitwise_or.reduce(surplus * facts.numbers_by_icon[:, None])
        lengths = LENGTHS[facts.here, self.places]
        lengths |= (lengths >> 1) * facts.canyon
        self.arrives = (self.trails == 0) | ((lengths & TOTALS.take(self.spare_numbers)) > 0)

        # A rough worth in points of being this near.
        worth = np.where(_IS_OPEN, 5 * self.points, np.where(self.camp, np.float32(4), 2 * self.points))
        effort = (
            7 * floats(self.missing - self.wild) + 6 * floats(self.trails > 0) + 3 * floats(~self.arrives)
        )
        self.promise: Floats = worth * np.exp(-0.05 * (effort + self.trails))

        # The rivals are judged by the cards that they were seen to take, and by how many others they hold.
        open_parks, cost = self.places[:OPEN_PARKS], self.cost[:, None, :OPEN_PARKS]
        short = np.maximum(cost - p.known[:, 1:, None], 0)
        self.rival_trails = floats(TRAILS[p.place[1:, None], open_parks])
        self.rival_missing = floats(total(short))
        self.rival_in_row = floats(total(np.minimum(short, facts.row_icons[:, None, None])))
        size = facts.size[1:, None]
        lacks = self.rival_missing * 4 / (4 + size - total(p.known[:, 1:, None]))
        poor = np.maximum(self.price[:OPEN_PARKS] + self.rival_trails / 3 - size, 0)
        self.threats = _readiness(lacks + (self.rival_trails > 0) + poor)

    def group(self) -> Floats:
        facts, p, places = self.facts, self.facts.p, self.places
        missing, wild, points, there = self.missing, self.wild, self.points, self.trails == 0
        in_row = total(np.minimum(self.short, facts.row_icons[:, None]))
        mean_number = floats(total(facts.numbers * NUMBER) + 1) / (facts.size[0] - p.unseen + 0.4)
        readiness = _readiness(floats(missing - wild + ~there + ~self.arrives))
        reach = facts.reached_with(self.spare_numbers, facts.here)
        on_the_way = reach & facts.stones
        between = TRAILS[places[:, None], places]
        onward = CLOSENESS.take(between, mode="clip") * (between > 0)
        threat = _of_open_parks(self.threats.max(axis=0))
        features = group(
            points,
            self.promise / 2,
            self.promise == self.promise.max(axis=0),
            _IS_OPEN,
            _SLOT == OPEN_PARKS,
            *[self.camp == 1 << bit for bit in range(len(MAJORS))],
            # The cards.
            floats(self.price) / 3,
            missing == wild,
            floats(missing) / 2,
            floats(total(self.short > 0)) / 2,
            floats(in_row) / 2,
            missing - in_row <= wild,
            floats(np.minimum(self.spare, 5)) / 3,
            # The way there.
            there,
            floats(self.trails) / 4,
            CLOSENESS.take(self.trails, mode="clip"),
            reach >> places & 1,
            facts.reached_with(np.bitwise_or.reduce(numbers_by_icon(p.row)), facts.here) >> places & 1,
            self.arrives,
            self.arrives & (missing == wild),
            squash((floats(self.spare) * mean_number - self.trails + facts.canyon) / 3),
            readiness,
            readiness * points,
            # Stones before it and at it, and what lies beyond.
            on_the_way > 0,
            *[(on_the_way & WITHIN[trails][places]) > 0 for trails in (2, 4)],
            ((on_the_way & facts.reached_with(self.spare_numbers, places)) > 0) & (self.spare > 1),
            facts.stones >> places & 1,
            *[count(facts.stones & WITHIN[trails][places]) / (2 * trails) for trails in (1, 3)],
            (onward * points).sum(axis=1),
            (onward * self.promise).sum(axis=1) / 2,
            # The race.
            threat,
            threat * points,
            _of_open_parks(self.rival_trails.min(axis=0) == 0),
            _of_open_parks(np.exp(-self.rival_trails.min(axis=0) / 3)),
            _of_open_parks(self.rival_missing.min(axis=0) / 2),
            # The position as a whole.
            facts.actions,
            p.unseen,
            facts.future,
            facts.ahead,
            p.parks[0] == PARKS_TO_END - 1,
            floats(p.parks[0]) / 3,
            floats(facts.has[HAWAII][0]) + facts.has[YELLOWSTONE][0],
        )
        features *= places != NOWHERE
        return features

    def rivals_prospects(self) -> list[Floats]:
        """Features of each rival: how near it is to the open parks."""
        points, trails, missing = self.points[:OPEN_PARKS], self.rival_trails, self.rival_missing
        at_best = (
            self.threats,
            points * self.threats,
            points * (missing == 0),
            points * (trails == 0),
            points * ((trails == 0) & (missing <= 1)),
            points * ((trails == 0) & (missing <= self.rival_in_row)),
        )
        in_all = (
            points * self.threats,
            points * np.exp(-0.5 * missing - 0.2 * trails),
            points * np.exp(-0.5 * missing + 0.3 * self.rival_in_row - 0.2 * trails),
        )
        return [*(each.max(axis=1) for each in at_best), *(each.sum(axis=1) for each in in_all)]


def _readiness(actions_needed: Floats) -> Floats:
    return 2 / (2 + actions_needed * actions_needed)


def _of_open_parks(values: Floats) -> Floats:
    """The same with zeros for the other goals."""
    padded = np.zeros((GOALS, values.shape[1]), np.float32)
    padded[:OPEN_PARKS] = values
    return padded
