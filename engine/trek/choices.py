"""Which actions are legal."""

from collections.abc import Collection, Sequence
from itertools import combinations, repeat

from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.components import HAND_LIMIT, ICON_OF, PLACES, total
from engine.trek.payments import lengths, pays_for, subsets
from engine.trek.routes import destinations
from engine.trek.state import State, Trekker
from engine.trek.view import Player

# Made once, since searches ask for the legal actions very often.
_TAKE = [Draw(card) for card in range(len(ICON_OF))]
_DRAW_BLIND = Draw()


def legal_actions(state: State) -> list[Action]:
    if state.over:
        return []
    me = state.trekkers[state.turn % len(state.trekkers)]
    if state.choice == "discard":
        extras = combinations(me.hand, len(me.hand) - HAND_LIMIT)
        return [Discard(cards) for cards in dict.fromkeys(extras)]
    if state.choice == "step":
        return [*map(Step, PLACES[me.place].trails), Decline()]
    if state.choice == "swap":
        return [*swaps(state.trekkers, state.turn % len(state.trekkers)), Decline()]

    actions: list[Action] = [_DRAW_BLIND, *[_TAKE[card] for card in dict.fromkeys(state.row)]]
    if not me.hand:
        return actions
    place, camps = me.place, me.camps
    payments = subsets(me.hand)
    occupied = [trekker.place for trekker in state.trekkers]
    reached_by_total: dict[int, list[str]] = {}
    for cards in payments:
        value = total(cards)
        if value not in reached_by_total:
            reached_by_total[value] = _reach(place, lengths(value, camps), occupied)
        actions += map(Move, reached_by_total[value], repeat(cards))
    if place in state.parks:
        actions += [Explore(cards) for cards in payments if pays_for(place, cards, camps)]
    elif place in state.majors and place not in camps:
        actions += [Camp(cards) for cards in payments if pays_for(place, cards, camps)]
    return actions


def _reach(origin: str, allowed: Sequence[int], occupied: Collection[str]) -> list[str]:
    """Every place at the end of a route of any of the allowed lengths, each once."""
    if len(allowed) == 1:
        return destinations(origin, allowed[0], occupied)
    return list(
        dict.fromkeys(place for length in allowed for place in destinations(origin, length, occupied))
    )


def swaps(players: Sequence[Player | Trekker], seat: int) -> list[Swap]:
    """The swaps that the Everglades allow and that change anything."""
    return [
        Swap(give, other, take)
        for other, player in enumerate(players)
        for take, theirs in player.stones.items()
        for give, mine in players[seat].stones.items()
        if other != seat and mine and theirs and give != take
    ]
