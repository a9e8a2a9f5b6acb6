"""Which actions are legal."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement

from engine.trails.actions import (
    Action,
    Earn,
    Exchange,
    KeepPhoto,
    Move,
    PlaceBear,
    Return,
    Skip,
    TakePhoto,
    TakeResource,
)
from engine.trails.components import (
    BADGES,
    RESOURCE_LIMIT,
    RESOURCES,
    STRIDE,
    TRAIL_END,
    TRAILHEAD,
    Amounts,
    Resource,
    Task,
)
from engine.trails.state import Hiker, State

_MOVES = [Move(spaces) for spaces in range(1, TRAIL_END + 1)]
_EXCHANGES = {give: [Exchange(give, take) for take in RESOURCES if take != give] for give in RESOURCES}
SKIP = Skip()


def badge_cost(badge_id: str, earned: Sequence[str]) -> Amounts:
    """What a badge costs someone who has earned these."""
    badge = BADGES[badge_id]
    if badge.effect != "discount":
        return badge.cost
    kind = badge.types[0]
    return {kind: max(0, badge.cost[kind] - sum(kind in BADGES[other].types for other in earned))}


def lacking(badge_id: str, earned: Sequence[str], resources: Mapping[Resource, int]) -> Amounts:
    """What these resources are short of, to pay for a badge."""
    cost = badge_cost(badge_id, earned)
    return {kind: count - resources[kind] for kind, count in cost.items() if count > resources[kind]}


def tiles_ahead(hiker: Hiker) -> int:
    return TRAIL_END - hiker.tile if hiker.facing > 0 else hiker.tile


def legal_actions(state: State) -> Sequence[Action]:
    hiker = state.hikers[state.turn % len(state.hikers)]
    if state.stage == "move":
        ahead = tiles_ahead(hiker)
        farthest = ahead if hiker.canteen else min(ahead, STRIDE)
        return _MOVES[:farthest]
    if state.drawn:
        return list(map(KeepPhoto, state.drawn))
    if state.tasks:
        asked = dict.fromkeys(asked_now(state.tasks))
        return [*[action for task in asked for action in answers(state, hiker, task)], SKIP]
    if state.stage == "badges":
        return [*_earnings(state, hiker, affordable_badges(state, hiker)), SKIP]
    if state.stage == "limit":
        return returns(*[hiker.resources[kind] for kind in RESOURCES])
    return []


def asked_now(tasks: Sequence[Task]) -> Sequence[Task]:
    """The tasks that can be answered now. The bear is placed before anything else is chosen."""
    return ["place-bear"] if "place-bear" in tasks else tasks


def answers(state: State, hiker: Hiker, task: Task) -> Sequence[Action]:
    """The ways to carry out a task."""
    held = [kind for kind in RESOURCES if hiker.resources[kind]]
    if task == "exchange":
        return [action for give in held for action in _EXCHANGES[give]]
    if task == "night-exchange":
        return list(map(Exchange, held))
    if task == "place-bear":
        return list(map(PlaceBear, range(TRAILHEAD + 1, TRAIL_END)))
    if task == "any-resource":
        return list(map(TakeResource, RESOURCES))
    if task == "free-badge":
        return _earnings(state, hiker, badges_in_reach(state, hiker))
    prices = held if task == "photo" else [None]
    from_deck = [TakePhoto("deck", pay) for pay in prices]
    if state.photo_discards:
        return from_deck + [TakePhoto("discard", pay) for pay in prices]
    return from_deck if state.photo_deck else []


def _earnings(state: State, hiker: Hiker, badges: list[str]) -> list[Earn]:
    """An action for each badge, and a second for one that is both face up and in hand."""
    twice = [badge for badge in badges if badge == hiker.secret_badge and badge in state.offers[hiker.tile]]
    return [*map(Earn, badges), *[Earn(badge, own_copy=True) for badge in twice]]


def badges_in_reach(state: State, hiker: Hiker) -> list[str]:
    """The badges at the end where the hiker stands, and the one in hand."""
    return [badge for badge in dict.fromkeys((*state.offers[hiker.tile], hiker.secret_badge)) if badge]


def affordable_badges(state: State, hiker: Hiker) -> list[str]:
    reach = badges_in_reach(state, hiker)
    return [badge for badge in reach if not lacking(badge, hiker.badges, hiker.resources)]


@cache
def returns(*held: int) -> tuple[Return, ...]:
    """The ways to get from these numbers of each resource down to the limit."""
    return tuple(
        Return(kinds)
        for kinds in combinations_with_replacement(RESOURCES, sum(held) - RESOURCE_LIMIT)
        if all(kinds.count(kind) <= count for kind, count in zip(RESOURCES, held, strict=True))
    )
