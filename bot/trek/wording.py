"""Trekking in words: recaps, the board and the hand."""

from collections.abc import Iterable, Sequence

from bot.chat.support.presenter import Names
from bot.chat.support.text import story
from engine.english import counted, listed
from engine.trek import events
from engine.trek.abilities import ABILITIES
from engine.trek.components import (
    COLOURS,
    ICON_OF,
    NUMBER_OF,
    PARKS_TO_END,
    PLACES,
    TENT_POINTS,
    Card,
    Colour,
    Icon,
    card_names,
)
from engine.trek.events import Event
from engine.trek.guesses import can_afford
from engine.trek.payments import missing_icons
from engine.trek.scoring import stone_bonuses
from engine.trek.view import Board, SeatView

ICON_EMOJI: dict[Icon, str] = {
    "paddle": "🛶",
    "campfire": "🔥",
    "mountain": "🏔️",
    "boot": "🥾",
    "tree": "🌲",
    "paw": "🐾",
}
STONE_EMOJI: dict[Colour, str] = {"yellow": "🟡", "red": "♦️", "black": "🔳", "green": "🟢", "blue": "🔵"}


def place(place_id: str) -> str:
    return PLACES[place_id].name


def cost(park: str) -> str:
    return ", ".join(PLACES[park].cost)


def _emoji(icons: Iterable[Icon]) -> str:
    return "".join(ICON_EMOJI[icon] for icon in icons)


def _cards(cards: Iterable[Card]) -> str:
    return ", ".join(f"{ICON_OF[card]} {NUMBER_OF[card]}" for card in cards) or "no cards"


def _some(cards: Iterable[Card]) -> str:
    return listed(f"a {card_names([card])}" for card in cards)


def _move(moved: events.Moved, names: Names) -> str:
    how = f"hiked {counted(len(moved.route) - 1, 'trail')}" if moved.cards else "took a free step"
    stone = f" for a {moved.stone} stone" if moved.stone else ""
    bump = "" if moved.bumped is None else f" and bumped {names[moved.bumped]} back to START"
    return f"{how} to {place(moved.route[-1])}{stone}{bump}"


def _draws(draws: Sequence[Event]) -> str:
    """Blind draws from one source. Their owner is told the cards, and others how many."""
    drew = [event for event in draws if isinstance(event, events.DrewCards)]
    seen = [card for event in draws if isinstance(event, events.SawCards) for card in event.cards]
    cards = _some(seen) or ("a card" if sum(event.count for event in drew) == 1 else "two cards")
    return f"drew {cards} " + (f"thanks to {place(drew[0].ability)}" if drew[0].ability else "from the deck")


def _runs(turn: Sequence[Event]) -> list[list[Event]]:
    """Cards that were taken the same way, one after another, are told together."""
    runs: list[list[Event]] = []
    for event in sorted(turn, key=lambda event: isinstance(event, events.RowRefreshed)):
        match runs[-1][0] if runs else None, event:
            case (
                (events.TookCard(), events.TookCard())
                | (events.DrewCards(ability=None), events.DrewCards(ability=None))
                | (_, events.SawCards())
            ):
                runs[-1].append(event)
            case _:
                runs.append([event])
    return runs


def recap(turn: Sequence[Event], names: Names) -> str:
    deeds: list[str] = []
    asides: list[str] = []
    arrived = None
    for run in _runs(turn):
        match event := run[0]:
            case events.TookCard():
                deeds.append(f"took {_some(e.card for e in run if isinstance(e, events.TookCard))}")
            case events.DrewCards():
                deeds.append(_draws(run))
            case events.Moved():
                deeds.append(_move(event, names))
                arrived = event.route[-1]
            case events.Explored(park=park, opened=opened):
                where = "the park" if park == arrived else place(park)
                deeds.append(f"explored {where} for {PLACES[park].points} points")
                asides.append(f"{place(opened)} is now open.")
            case events.Camped(park=park):
                where = "there" if park == arrived else f"at {place(park)}"
                deeds.append(f"pitched a tent {where} for {TENT_POINTS} points")
            case events.Swapped(gave=gave, other=other, took=took):
                deeds.append(f"swapped a {gave} stone for {names[other]}'s {took} one")
            case events.Discarded(cards=cards):
                deeds.append(f"discarded {_some(cards)}")
            case events.RowRefreshed():
                asides.append("Four face-up cards matched, so the row is all new.")
            case events.FinalRound(cause=cause):
                why = f"{PARKS_TO_END} parks explored" if cause == "parks" else "the last stone gone"
                asides.append(f"With {why}, that began the **final round**.")
    return story(names[turn[0].seat], deeds, list(dict.fromkeys(asides))) if turn else ""


def phase(board: Board) -> str:
    return "**final round**" if board.final_round and not board.outcome else f"round {board.round}"


def _points(board: Board, seat: int) -> str:
    """With the stone bonuses as they stand, which often decide the lead."""
    bonus = sum(stone_bonuses(c, [player.stones[c] for player in board.players])[seat] for c in COLOURS)
    points = counted(board.scores[seat], "point")
    return f"{points} (+{bonus} bonus so far)" if bonus and not board.outcome else points


def summary(board: Board, names: Names) -> str:
    parks = " · ".join(
        f"{place(park)} {_emoji(PLACES[park].cost)} {PLACES[park].points}" for park in board.parks
    )
    players = " · ".join(
        f"{name} at {place(player.place)}, {_points(board, seat)}"
        for seat, (name, player) in enumerate(zip(names, board.players, strict=True))
    )
    return f"-# To explore: {parks}\n-# {players}"


def board_text(board: Board, names: Names) -> str:
    *parks, upcoming = [
        f"{place(park)} ({PLACES[park].points} points; {cost(park)})"
        for park in (*board.parks, board.next_park)
    ]
    lines = [f"Parks to explore: {listed(parks)}. Next: {upcoming}."]
    lines.append(f"Face-up cards: {_cards(board.row)}. Deck: {board.deck_size}.")
    for seat, (name, player) in enumerate(zip(names, board.players, strict=True)):
        stones = ", ".join(f"{count} {colour}" for colour, count in player.stones.items() if count)
        lines.append(
            f"{name}: at {place(player.place)}, {_points(board, seat)}, "
            f"{counted(player.hand_size, 'card')}, {len(player.parks)} of {PARKS_TO_END} parks; "
            f"stones: {stones or 'none'}; tents: {listed(map(place, player.camps)) or 'none'}."
        )
    lines += [f"Major park {place(park)} ({cost(park)}): {ABILITIES[park].rule}." for park in board.majors]
    for colour in COLOURS:
        if where := [place(at) for at, stone in board.stones.items() if stone == colour]:
            lines.append(f"{colour.capitalize()} stones left: {', '.join(where)}.")
    return "\n".join(lines)


def hand_text(view: SeatView) -> str:
    ready = [park for park in view.targets if can_afford(park, view.hand, view.me.camps)]
    short = [f"{place(p)} {_emoji(missing_icons(p, view.hand))}" for p in view.targets if p not in ready]
    lines = [f"You are at {place(view.me.place)} with {_cards(view.hand)}."]
    if ready and not view.board.outcome:
        lines.append(f"-# You have the cards for {listed(map(place, ready))}.")
    if short and not view.board.outcome:
        lines.append(f"-# Icons you lack for parks: {' · '.join(short)}")
    return "\n".join(lines)


MAP_TEXT = "Trails from each place:\n" + "\n".join(
    f"{here.name}: {', '.join(map(place, here.trails))}." for here in PLACES.values()
)
