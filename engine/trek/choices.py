"""Which actions are legal."""

from collections.abc import Sequence
from itertools import combinations, repeat

from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.components import HAND_LIMIT, ICON_OF, PLACES, total
from engine.trek.payments import lengths, pays_for, subsets
from engine.trek.routes import destinations
from engine.trek.state import State, Trekker
from engine.trek.view import Player

_TAKE = [Draw(card) for card in range(len(ICON_OF))]
_DRAW_BLIND = Draw()


def legal_actions(state: State) -> list[Action]:
    if state.over:
        return []
    me = state.trekkers[state.turn % len(state.trekkers)]
    if state.choice == "discard":
        return list(map(Discard, dict.fromkeys(combinations(me.hand, len(me.hand) - HAND_LIMIT))))
    if state.choice == "step":
        return [*map(Step, PLACES[me.place].trails), Decline()]
    if state.choice == "swap":
        return [*swaps(state.trekkers, state.turn % len(state.trekkers)), Decline()]

    actions: list[Action] = [_DRAW_BLIND, *map(_TAKE.__getitem__, dict.fromkeys(state.row))]
    if not me.hand:
        return actions
    place, camps = me.place, me.camps
    payments = subsets(me.hand)
    occupied = [trekker.place for trekker in state.trekkers]
    reach: dict[int, list[str]] = {}
    for cards in payments:
        value = total(cards)
        if value not in reach:
            exact, *boosted = [destinations(place, length, occupied) for length in lengths(value, camps)]
            reach[value] = list(dict.fromkeys(exact + boosted[0])) if boosted else exact
        actions += map(Move, reach[value], repeat(cards))
    if place in state.parks:
        actions += [Explore(cards) for cards in payments if pays_for(place, cards, camps)]
    elif place in state.majors and place not in camps:
        actions += [Camp(cards) for cards in payments if pays_for(place, cards, camps)]
    return actions


def swaps(players: Sequence[Player | Trekker], seat: int) -> list[Swap]:
    """The swaps that the Everglades allow and that change anything."""
    return [
        Swap(give, other, take)
        for other, player in enumerate(players)
        for take, theirs in player.stones.items()
        for give, mine in players[seat].stones.items()
        if other != seat and mine and theirs and give != take
    ]
