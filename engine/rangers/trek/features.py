"""Describes positions to the network: the whole, and each park in sight, colour, rival, number and icon."""

import numpy as np

from engine.rangers.network import Floats, Inputs, floats, group, squash
from engine.rangers.trek.facts import Facts, count, total
from engine.rangers.trek.goals import Goals
from engine.rangers.trek.positions import INDEX, Positions
from engine.rangers.trek.tables import CAMP_BIT, ENDS, MOST, NUMBER, REMOTENESS, WITHIN
from engine.trek.components import HAND_LIMIT, MAJORS, NUMBERS, OPEN_PARKS, PARKS_TO_END, ROW_SIZE, START


def describe(p: Positions) -> Inputs:
    facts = Facts(p)
    goals = Goals(facts)
    over = (p.final_round > 0) & (p.later_seats + p.actions_left + p.stepping + p.swapping == 0)
    # Points from parks break a tie.
    standings = np.rint(facts.scores) * 128 + p.park_points
    result = np.where(over, (1 + np.sign(standings[0] - standings[1:].max(axis=0))) / 2, np.float32("nan"))
    # Without this head start, self-play settles for stones and never finds out what parks are worth.
    promise = np.sqrt((goals.promise * goals.promise).sum(axis=0))
    cards = facts.size - 0.03 * facts.size * facts.size
    first_guess = facts.lead + facts.future * (cards[0] - cards[1:].mean(axis=0) + promise)
    groups = [_whole(facts, promise), goals.group(), _colours(facts), _rivals(facts, goals)]
    return Inputs([*groups, *_cards(facts, goals)], first_guess, result)


def _whole(facts: Facts, promise: Floats) -> Floats:
    p, size, future = facts.p, facts.size[0], facts.future
    near = [np.sqrt(count(facts.stones & ENDS[number][facts.here])) / 2 for number in NUMBERS]
    reachable = count(facts.stones & facts.reach)
    row_total = total(facts.row_numbers * NUMBER) + 2 * (ROW_SIZE - total(facts.row_numbers))
    return group(
        facts.ahead,
        promise * future / 2,
        squash(facts.lead / 3) * (1 - future),
        future,
        facts.rounds / 15,
        ~facts.going_on,
        ~facts.going_on * floats(p.later_seats) / 2,
        floats(p.later_seats) / (facts.players - 1),
        p.later_seats == 0,
        facts.players > 2,
        (facts.players - 2) / 3,
        p.actions_left == 1,
        p.stepping,
        p.swapping,
        facts.stones_left / 25,
        3 / (2 + facts.stones_left),
        facts.stones_left == 1,
        facts.stones_left == 2,
        *[p.parks[0] >= parks for parks in range(1, PARKS_TO_END)],
        *[p.parks[1:].max(axis=0) >= parks for parks in range(1, PARKS_TO_END)],
        *[facts.has[park][0] * future for park in MAJORS],
        size / 4,
        size * future / 4,
        *[size >= cards for cards in (1, 2, 3)],
        np.maximum(size - HAND_LIMIT + 1, 0),
        p.unseen,
        *(floats(facts.numbers) / 2),
        floats(row_total - 12) / 5,
        *near,
        np.sqrt(reachable) / 3,
        reachable > 0,
        REMOTENESS[facts.here],
        facts.here == INDEX[START],
    )


def _colours(facts: Facts) -> Floats:
    p, lead = facts.p, facts.over_best[:, 0]
    edge = (lead + 0.5) / (facts.spread + 0.5)
    return group(
        squash(edge),
        MOST / 5 / (1 + edge * edge),
        squash((facts.over_second[:, 0] + 0.5) / (facts.spread + 0.5)) * (facts.players > 2),
        *[lead == stones for stones in (-1, 0, 1)],
        lead >= facts.on_map,
        -lead > facts.on_map,
        MOST / 5,
        facts.stone_worth / 3,
        facts.bonuses[:, 0] / 5,
        facts.on_map / 5,
        *[facts.on_map == stones for stones in (0, 1)],
        np.sqrt(facts.to_come) / 2,
        (p.stones & facts.reach) > 0,
        (p.stones & WITHIN[1][facts.here]) > 0,
        *[2 * np.sqrt(count(p.stones & WITHIN[trails][facts.here])) / trails for trails in (2, 4)],
        (p.stones & WITHIN[3][p.place[1]]) > 0,
        facts.future,
        facts.actions,
    )


def _rivals(facts: Facts, goals: Goals) -> Floats:
    p, size, places = facts.p, facts.size[1:], facts.p.place[1:]
    order = np.arange(1, facts.players)[:, None]
    at_major = (p.goals[OPEN_PARKS + 1 :, None] == places).any(axis=0)
    return group(
        squash((facts.scores[0] - facts.scores[1:]) / 8),
        size / 4,
        size == 0,
        floats(total(p.known[:, 1:])) / 4,
        floats(p.parks[1:]) / 3,
        p.parks[1:] == PARKS_TO_END - 1,
        *[facts.has[park][1:] * facts.future for park in MAJORS],
        *[np.sqrt(count(facts.stones & WITHIN[trails][places])) / trails for trails in (2, 4)],
        *goals.rivals_prospects(),
        REMOTENESS[places],
        places == INDEX[START],
        at_major & ((CAMP_BIT[places] & ~p.camps[1:]) > 0),
        order == 1,
        order <= p.later_seats,
        facts.going_on | (order <= p.later_seats),
        facts.future,
    )


def _cards(facts: Facts, goals: Goals) -> tuple[Floats, Floats]:
    """Two groups: what each number is good for, and each icon."""
    p, promise = facts.p, goals.promise / 2
    # By icon: the most promising goal that needs all that are held, and the one that needs more.
    used = (promise * ((goals.cost >= facts.icons[:, None]) & (goals.cost > 0))).max(axis=1)
    wanting = promise * (goals.short > 0)
    wanted = wanting.max(axis=1)

    ends, held = facts.reached_with(1 << (NUMBER - 1), facts.here), facts.numbers > 0
    best_stone = (((p.stones[:, None] & ends) > 0) * facts.stone_worth[:, None]).max(axis=0) / 3
    leads_to = ((ends[:, None] >> goals.places & 1) > 0) * promise
    numbers = group(
        best_stone,
        best_stone * held,
        np.sqrt(count(ends & facts.stones)) / 2,
        leads_to.max(axis=1),
        (leads_to * (goals.missing == 0)).max(axis=1),
        held,
        facts.numbers > 1,
        np.where(p.hand > 0, used[:, None], used.max(axis=0)).min(axis=0) * held,
        facts.row_numbers > 0,
        ((p.row > 0) * wanted[:, None]).max(axis=0),
        NUMBER / 2,
        facts.size[0] / 4,
        facts.actions,
        facts.future,
    )
    icons = group(
        *[facts.icons > cards for cards in range(3)],
        floats(total(p.hand * NUMBER, axis=1)) / 4,
        (facts.reached_with(facts.numbers_by_icon, facts.here) & facts.stones) > 0,
        used,
        wanted,
        wanting.sum(axis=1),
        (wanting * (goals.missing == 1)).max(axis=1),
        (promise * (goals.cost > 0)).sum(axis=1),
        *[facts.row_icons > cards for cards in range(2)],
        p.known[:, 1] > 0,
        p.unseen,
        facts.actions,
        facts.future,
    )
    return numbers, icons
