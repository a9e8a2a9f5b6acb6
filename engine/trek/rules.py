"""What each action does."""

from bisect import insort

from engine.game import Refused
from engine.trek import events
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.choices import swaps
from engine.trek.components import (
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
    Colour,
    card_names,
    total,
)
from engine.trek.events import Event
from engine.trek.guesses import why_no_move, why_no_payment
from engine.trek.payments import lengths, pays_for, without
from engine.trek.routes import Route, find_route
from engine.trek.scoring import stone_leaders
from engine.trek.state import PendingChoice, State, Trekker, refresh_row, top_card, track_known_cards
from engine.trek.view import view


def apply(state: State, action: Action) -> list[Event]:
    """Play an action of the seat to move, in place, and end its turn if nothing is left of it."""
    if state.over:
        raise Refused("The game is over.")
    choice = state.choice
    if choice not in _ANSWERS[type(action)]:
        raise Refused(_WAITING_FOR[choice])
    seat = state.turn % len(state.trekkers)
    me = state.trekkers[seat]
    happened = _perform(state, seat, me, action)
    track_known_cards(me, action)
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


def _perform(state: State, seat: int, me: Trekker, action: Action) -> list[Event]:
    match action:
        case Move():
            return _move(state, seat, me, action)
        case Draw():
            return _draw(state, seat, me, action)
        case Explore():
            return _explore(state, seat, me, action)
        case Camp():
            return _camp(state, seat, me, action)
        case Step():
            return _step(state, seat, me, action)
        case Swap():
            return _swap(state, seat, action)
        case Discard():
            return _discard(state, seat, me, action)
        case Decline():
            return [events.Declined(seat, "step" if state.choice == "step" else "swap")]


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
    if cards:
        for length in lengths(total(cards), me.camps):
            if route := find_route(me.place, destination, length, occupied):
                me.hand = rest
                state.discards += cards
                return _land(state, seat, me, route, cards)
    raise Refused(why_no_move(view(state, seat), destination, cards))


def _land(state: State, seat: int, me: Trekker, route: Route, cards: Cards) -> list[Event]:
    """End a move or a step: bump whoever is there, and collect the stone."""
    place, bumped = route[-1], None
    for other, trekker in enumerate(state.trekkers):
        if trekker.place == place and place != START:
            trekker.place, bumped = START, other
    me.place = place
    stone = state.stones.pop(place, None)
    moved = events.Moved(seat, route, cards, stone, bumped)
    if not stone:
        return [moved]
    leaders = stone_leaders(stone, state.trekkers)
    me.stones[stone] += 1
    return [moved, *_lead_change(state, seat, stone, leaders)]


def _lead_change(state: State, seat: int, colour: Colour, before: tuple[int, ...]) -> list[Event]:
    after = stone_leaders(colour, state.trekkers)
    return [] if after == before else [events.LeadChanged(seat, colour, before, after)]


def _pay_for_park(state: State, seat: int, me: Trekker, cards: Cards) -> None:
    rest = _rest_of_hand(me, cards)
    if not pays_for(me.place, cards, me.camps):
        raise Refused(why_no_payment(view(state, seat), cards))
    me.hand = rest
    state.discards += cards


def _explore(state: State, seat: int, me: Trekker, action: Explore) -> list[Event]:
    if me.place not in state.parks:
        here, parks = PLACES[me.place].name, ", ".join(PLACES[park].name for park in state.parks)
        raise Refused(f"You are at {here}, which is not open to explore. Go to one of: {parks}.")
    _pay_for_park(state, seat, me, action.cards)
    me.parks.append(me.place)
    opened = state.park_deck.pop()
    state.parks[state.parks.index(me.place)] = opened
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
    _pay_for_park(state, seat, me, action.cards)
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


def _swap(state: State, seat: int, action: Swap) -> list[Event]:
    if action not in swaps(state.trekkers, seat):
        raise Refused("Swap a stone that you have for one of another colour that someone else has.")
    leaders = {colour: stone_leaders(colour, state.trekkers) for colour in (action.take, action.give)}
    mine, theirs = state.trekkers[seat].stones, state.trekkers[action.other].stones
    mine[action.give] -= 1
    theirs[action.give] += 1
    theirs[action.take] -= 1
    mine[action.take] += 1
    happened: list[Event] = [events.Swapped(seat, action.give, action.other, action.take)]
    for colour, before in leaders.items():
        happened += _lead_change(state, seat, colour, before)
    return happened


def _discard(state: State, seat: int, me: Trekker, action: Discard) -> list[Event]:
    rest = _rest_of_hand(me, action.cards)
    if len(rest) != HAND_LIMIT:
        raise Refused(f"Discard exactly {len(me.hand) - HAND_LIMIT}, to keep {HAND_LIMIT} cards.")
    me.hand = rest
    state.discards += action.cards
    return [events.Discarded(seat, action.cards)]


# The pending choices that each kind of action answers. None is an ordinary action of the turn.
_ANSWERS: dict[type[Action], set[PendingChoice | None]] = {
    Draw: {None},
    Move: {None},
    Explore: {None},
    Camp: {None},
    Step: {"step"},
    Swap: {"swap"},
    Decline: {"step", "swap"},
    Discard: {"discard"},
}
_WAITING_FOR: dict[PendingChoice | None, str] = {
    None: "There is no such choice to make now. Draw, move, explore or camp.",
    "step": "First take your free step or stay put.",
    "swap": "First swap a stone or keep your own.",
    "discard": f"First discard down to {HAND_LIMIT} cards.",
}
