"""What each action does."""

from bisect import insort
from collections.abc import Callable
from typing import Any

from engine.game import Refused
from engine.trek import events
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.choices import swaps
from engine.trek.components import (
    ACADIA,
    ACTIONS_A_TURN,
    DENALI,
    EVERGLADES,
    HAND_LIMIT,
    HAWAII,
    PARKS_TO_END,
    PLACES,
    START,
    YELLOWSTONE,
    Card,
    Cards,
    card_names,
    total,
)
from engine.trek.events import Event
from engine.trek.guesses import why_no_move
from engine.trek.payments import lengths, pays_for, without
from engine.trek.routes import Route, find_route
from engine.trek.state import PendingChoice, State, Trekker, refresh_row, top_card
from engine.trek.view import view


def apply(state: State, action: Action) -> list[Event]:
    if state.over:
        raise Refused("The game is over.")
    answers, handler = _HANDLERS[type(action)]
    choice = state.choice
    if choice not in answers:
        raise Refused(_WAITING_FOR[choice])
    seat = state.turn % len(state.trekkers)
    me = state.trekkers[seat]
    happened = handler(state, seat, me, action)
    if choice:
        state.choice = None
    else:
        state.actions_left -= 1

    if not state.final_round and (not state.stones or len(me.parks) >= PARKS_TO_END):
        state.final_round = True
        happened.append(events.FinalRound(seat, "parks" if state.stones else "stones"))
    if not state.actions_left and not state.choice:
        if len(me.hand) > HAND_LIMIT:
            state.choice = "discard"
        else:
            state.turn += 1
            state.actions_left = ACTIONS_A_TURN
            state.over = state.final_round and seat == len(state.trekkers) - 1
    return happened


def _draw(state: State, seat: int, me: Trekker, action: Draw) -> list[Event]:
    if action.card is None:
        return _draw_blind(state, seat, me, 1, None)
    if action.card not in state.row:
        raise Refused(f"That card is not face up. The row has {card_names(state.row)}.")
    insort(me.hand, action.card)
    state.row[state.row.index(action.card)] = top_card(state)
    took = events.TookCard(seat, action.card)
    return [took, events.RowRefreshed(seat)] if refresh_row(state) else [took]


def _draw_blind(state: State, seat: int, me: Trekker, count: int, ability: str | None) -> list[Event]:
    cards = tuple([top_card(state) for _ in range(count)])
    me.hand += cards
    me.hand.sort()
    return [events.DrewCards(seat, count, ability), events.SawCards(seat, cards)]


def _rest_of_hand(me: Trekker, cards: Cards) -> list[Card]:
    try:
        return without(me.hand, cards)
    except ValueError:
        raise Refused(f"You do not hold those cards. You have {card_names(me.hand) or 'none'}.") from None


def _move(state: State, seat: int, me: Trekker, action: Move) -> list[Event]:
    destination, cards = action.destination, action.cards
    if destination not in PLACES:
        raise Refused("There is no such place on the map.")
    rest = _rest_of_hand(me, cards)
    occupied = [trekker.place for trekker in state.trekkers if trekker is not me]
    for length in lengths(total(cards), me.camps) if cards else ():
        if route := find_route(me.place, destination, length, occupied):
            me.hand = rest
            state.discards += cards
            return _land(state, seat, me, route, cards)
    raise Refused(why_no_move(view(state, seat), destination, cards))


def _land(state: State, seat: int, me: Trekker, route: Route, cards: Cards) -> list[Event]:
    place, bumped = route[-1], None
    for other, trekker in enumerate(state.trekkers):
        if trekker.place == place != START:
            trekker.place, bumped = START, other
    me.place = place
    stone = state.stones.pop(place, None)
    if stone:
        me.stones[stone] += 1
    return [events.Moved(seat, route, cards, stone, bumped)]


def _pay_for_park(state: State, me: Trekker, cards: Cards) -> None:
    rest = _rest_of_hand(me, cards)
    if not pays_for(me.place, cards, me.camps):
        park = PLACES[me.place]
        wild = " Any two cards can stand in for one icon." if ACADIA in me.camps else ""
        held = card_names(me.hand) or "no cards"
        raise Refused(f"{park.name} costs exactly {', '.join(park.cost)}, and you hold {held}.{wild}")
    me.hand = rest
    state.discards += cards


def _explore(state: State, seat: int, me: Trekker, action: Explore) -> list[Event]:
    if me.place not in state.parks:
        here, parks = PLACES[me.place].name, ", ".join(PLACES[park].name for park in state.parks)
        raise Refused(f"You are at {here}, which is not open to explore. Go to one of: {parks}.")
    _pay_for_park(state, me, action.cards)
    me.parks.append(me.place)
    opened = state.parks[state.parks.index(me.place)] = state.park_deck.pop()
    happened: list[Event] = [events.Explored(seat, me.place, action.cards, opened)]
    if YELLOWSTONE in me.camps:
        happened += _draw_blind(state, seat, me, 1, YELLOWSTONE)
    if HAWAII in me.camps:
        state.choice = "step"
    return happened


def _camp(state: State, seat: int, me: Trekker, action: Camp) -> list[Event]:
    here = PLACES[me.place].name
    if me.place not in state.majors:
        majors = ", ".join(PLACES[park].name for park in state.majors)
        raise Refused(f"You are at {here}. This game's major parks are {majors}.")
    if me.place in me.camps:
        raise Refused(f"You already have a tent at {here}; each major park takes one.")
    _pay_for_park(state, me, action.cards)
    me.camps.append(me.place)
    happened: list[Event] = [events.Camped(seat, me.place, action.cards)]
    if me.place == DENALI:
        happened += _draw_blind(state, seat, me, 2, DENALI)
    elif me.place == EVERGLADES and swaps(state.trekkers, seat):
        state.choice = "swap"
    return happened


def _step(state: State, seat: int, me: Trekker, action: Step) -> list[Event]:
    if action.destination not in PLACES[me.place].trails:
        beside = ", ".join(PLACES[place].name for place in PLACES[me.place].trails)
        raise Refused(f"The step goes one trail, to one of: {beside}.")
    return _land(state, seat, me, (me.place, action.destination), ())


def _swap(state: State, seat: int, me: Trekker, action: Swap) -> list[Event]:
    if action not in swaps(state.trekkers, seat):
        raise Refused("Swap a stone that you have for one of another colour that someone else has.")
    for trekker, change in ((me, 1), (state.trekkers[action.other], -1)):
        trekker.stones[action.take] += change
        trekker.stones[action.give] -= change
    return [events.Swapped(seat, action.give, action.other, action.take)]


def _decline(state: State, seat: int, me: Trekker, action: Decline) -> list[Event]:
    return [events.Declined(seat, "step" if state.choice == "step" else "swap")]


def _discard(state: State, seat: int, me: Trekker, action: Discard) -> list[Event]:
    rest = _rest_of_hand(me, action.cards)
    if len(rest) != HAND_LIMIT:
        raise Refused(f"Discard exactly {len(me.hand) - HAND_LIMIT}, to keep {HAND_LIMIT} cards.")
    me.hand = rest
    state.discards += action.cards
    return [events.Discarded(seat, action.cards)]


# For each kind of action: the pending choices that it answers (None for none), and what it does.
_HANDLERS: dict[type, tuple[set[PendingChoice | None], Callable[[State, int, Trekker, Any], list[Event]]]] = {
    Draw: ({None}, _draw),
    Move: ({None}, _move),
    Explore: ({None}, _explore),
    Camp: ({None}, _camp),
    Step: ({"step"}, _step),
    Swap: ({"swap"}, _swap),
    Decline: ({"step", "swap"}, _decline),
    Discard: ({"discard"}, _discard),
}
_WAITING_FOR: dict[PendingChoice | None, str] = {
    None: "There is no such choice to make now. Draw, move, explore or camp.",
    "step": "First take your free step or stay put.",
    "swap": "First swap a stone or keep your own.",
    "discard": f"First discard down to {HAND_LIMIT} cards.",
}
