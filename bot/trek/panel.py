"""Trekking's private choices."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.chat.support.controls import UnknownControl
from bot.chat.support.presenter import ActionChoice, Buttons, Menu, Names, Panel, Picker
from bot.chat.support.text import clip
from bot.trek.wording import ICON_EMOJI, STONE_EMOJI, place
from engine.english import counted, listed
from engine.trek import guesses
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.choices import swaps
from engine.trek.components import HAND_LIMIT, ICON_OF, PLACES, TENT_POINTS, Cards, card_names, total
from engine.trek.guesses import Trip
from engine.trek.payments import pays_for
from engine.trek.view import SeatView


def trip_label(view: SeatView, trip: Trip, names: Names) -> str:
    notes = [place(trip.destination), counted(trip.length, "trail")]
    if trip.stone:
        notes.append(f"{trip.stone} stone")
    if trip.destination in view.targets:
        visit = "camp" if PLACES[trip.destination].major else "explore"
        if trip.can_visit:
            notes.append(f"can {visit}")
        elif guesses.can_afford(trip.destination, view.hand, view.me.camps):
            notes.append(f"uses cards you need to {visit}")
        else:
            notes.append(f"no cards to {visit} yet")
    if trip.bumps is not None:
        notes.append(f"bumps {clip(names[trip.bumps], 20)}")
    return " · ".join(notes)


def most_useful_first(view: SeatView, trips: Iterable[Trip]) -> list[Trip]:
    targets = view.targets
    return sorted(
        trips,
        key=lambda t: (not t.can_visit, t.destination not in targets, not t.stone, len(t.cards), t.length),
    )


def _trip_choices(view: SeatView, trips: Iterable[Trip], names: Names) -> list[ActionChoice]:
    return [
        ActionChoice(
            trip_label(view, trip, names),
            Move(trip.destination, trip.cards) if trip.cards else Step(trip.destination),
            "⭐" if trip.can_visit else STONE_EMOJI[trip.stone] if trip.stone else None,
            f"Plays {card_names(trip.cards)}" if trip.cards else None,
        )
        for trip in most_useful_first(view, trips)
    ]


def describe(view: SeatView, action: Action, names: Names) -> str:
    here = PLACES[view.me.place]
    match action:
        case Draw(None):
            return "Draw from the deck"
        case Draw(int(card)):
            return f"Take {card_names([card])}"
        case Move(destination, cards):
            return f"Move to {place(destination)} with {card_names(cards)}"
        case Explore(cards):
            return f"Explore {here.name} · {here.points} points · {card_names(cards)}"
        case Camp(cards):
            return f"Camp at {here.name} · {TENT_POINTS} points · {card_names(cards)}"
        case Step(destination):
            return f"Step to {place(destination)}"
        case Swap(give, other, take):
            return f"Give {give}, take {names[other]}'s {take}"
        case Discard(cards):
            return f"Discard {card_names(cards)}"
    return "Stay put" if view.board.choice == "step" else "Keep my stones"


def _choice(view: SeatView, action: Action, names: Names, emoji: str | None = None) -> ActionChoice:
    return ActionChoice(
        describe(view, action, names), action, emoji, stressed=isinstance(action, Explore | Camp | Discard)
    )


def _visit(view: SeatView, cards: Cards | None, names: Names) -> list[ActionChoice]:
    here = view.me.place
    if here not in view.targets or not cards or not pays_for(here, cards, view.me.camps):
        return []
    return [_choice(view, Camp(cards) if PLACES[here].major else Explore(cards), names, "⭐")]


def _hand_picker(view: SeatView, placeholder: str, least: int, most: int) -> Picker:
    return Picker(placeholder, [(card_names([c]), ICON_EMOJI[ICON_OF[c]]) for c in view.hand], least, most)


def panel(view: SeatView, names: Names) -> Panel:
    board, me = view.board, view.me
    if board.choice == "step":
        steps = guesses.steps(view)
        return Panel(
            "**Take a free step** of one trail, thanks to Hawai'i Volcanoes.",
            [Buttons([*_trip_choices(view, steps, names), _choice(view, Decline(), names)])],
        )
    if board.choice == "swap":
        menus = [
            Menu(f"Swap with {names[other]}", [_choice(view, s, names, STONE_EMOJI[s.take]) for s in offered])
            for other, offered in groupby(swaps(board.players, view.seat), lambda swap: swap.other)
        ]
        return Panel(
            "**Swap one of your stones** for another player's, thanks to the Everglades.",
            [*menus, Buttons([_choice(view, Decline(), names)])],
        )
    if board.choice == "discard":
        extra = len(view.hand) - HAND_LIMIT
        return Panel(
            f"**Discard {counted(extra, 'card')}** to get down to {HAND_LIMIT}.",
            [
                Buttons([_choice(view, Discard(guesses.best_discard(view)), names)]),
                _hand_picker(view, f"Or choose {counted(extra, 'card')} yourself", extra, extra),
            ],
        )

    visit = _visit(view, guesses.best_payment(view, me.place) if me.place in view.targets else None, names)
    moves = _trip_choices(view, guesses.best_trips(view), names)
    row = [_choice(view, Draw(card), names, ICON_EMOJI[ICON_OF[card]]) for card in dict.fromkeys(board.row)]
    verbs = []
    if visit:
        verbs.append("camp" if me.place in board.majors else "explore")
    if moves:
        verbs.append("move")
    groups: list[Buttons | Menu | Picker] = [Buttons(row), Menu("Move to…", moves)]
    if len(view.hand) > 1:
        groups.append(_hand_picker(view, "Or choose your cards first", 1, len(view.hand)))
    groups.append(Buttons([*visit, _choice(view, Draw(), names, "🎴")]))
    which = "First" if board.actions_left > 1 else "Second"
    return Panel(f"**{which} action:** {listed([*verbs, 'take a card'], 'or')}.", groups)


def picked(view: SeatView, names: Names, positions: Sequence[int]) -> Action | Panel:
    cards = tuple(card for position, card in enumerate(view.hand) if position in positions)
    if len(cards) != len(positions) or view.board.choice in ("step", "swap"):
        raise UnknownControl
    if view.board.choice == "discard":
        return Discard(cards)
    moves, visit = _trip_choices(view, guesses.trips_with(view, cards), names), _visit(view, cards, names)
    advice = "Choose what to do with them." if moves or visit else "No open route is exactly that long."
    return Panel(
        f"**{card_names(cards)}**, worth {counted(total(cards), 'trail')}. {advice}",
        [Menu("Move to…", moves), Buttons(visit)],
    )
