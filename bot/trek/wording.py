"""Trekking in words: recaps, the board and the hand."""

from collections.abc import Iterable, Sequence

from bot.chat.presenter import Names
from bot.chat.text import counted, listed, story
from engine.trek import events
from engine.trek.components import (
    ACADIA,
    COLOURS,
    DENALI,
    EVERGLADES,
    GRAND_CANYON,
    HAWAII,
    ICON_OF,
    NUMBER_OF,
    PARKS_TO_END,
    PLACES,
    TENT_POINTS,
    YELLOWSTONE,
    Card,
    Colour,
    Icon,
    card_names,
)
from engine.trek.events import Event
from engine.trek.options import can_afford
from engine.trek.payments import missing_icons
from engine.trek.view import Board, SeatView

ICON_EMOJI: dict[Icon, str] = {
    "paddle": "🛶",
    "campfire": "🔥",
    "mountain": "🏔️",
    "boot": "🥾",
    "tree": "🌲",
    "paw": "🐾",
}
STONE_EMOJI: dict[Colour, str] = {"yellow": "🟡", "red": "🔴", "black": "⚫", "green": "🟢", "blue": "🔵"}
ABILITIES = {
    ACADIA: "from then on, any two cards can stand in for one icon",
    DENALI: "draw two cards, once",
    EVERGLADES: "swap a stone with another player, once",
    GRAND_CANYON: "from then on, a move may go one trail farther than its cards",
    HAWAII: "from then on, step one trail for free after exploring",
    YELLOWSTONE: "from then on, draw a card after exploring",
}


def place(place_id: str) -> str:
    return PLACES[place_id].name


def cost(park: str) -> str:
    return ", ".join(PLACES[park].cost)


def _cost_emoji(park: str) -> str:
    return "".join(ICON_EMOJI[icon] for icon in PLACES[park].cost)


def _cards(cards: Iterable[Card]) -> str:
    return ", ".join(f"{ICON_OF[card]} {NUMBER_OF[card]}" for card in cards) or "no cards"


def _move(moved: events.Moved, names: Names) -> str:
    how = f"hiked {counted(len(moved.route) - 1, 'trail')}" if moved.cards else "stepped on"
    extras = [f"picking up a {moved.stone} stone"] if moved.stone else []
    if moved.bumped is not None:
        extras.append(f"bumping {names[moved.bumped]} back to START")
    return f"{how} to {place(moved.route[-1])}" + f", {listed(extras)}" * bool(extras)


def recap(turn: Sequence[Event], names: Names) -> str:
    deeds: list[str] = []
    asides: list[str] = []
    arrived = None
    for event in turn:
        match event:
            case events.TookCard(card=card) if deeds and deeds[-1].startswith("took a"):
                deeds[-1] += f" and a {card_names([card])}"
            case events.TookCard(card=card):
                deeds.append(f"took a {card_names([card])}")
            case events.DrewCards(ability=None) if deeds == ["drew from the deck"]:
                deeds[0] = "drew twice from the deck"
            case events.DrewCards(ability=None):
                deeds.append("drew from the deck")
            case events.DrewCards(count=count, ability=str(ability)):
                deeds.append(f"drew {counted(count, 'card')} thanks to {place(ability)}")
            case events.SawCards(cards=cards):
                deeds[-1] += f" ({_cards(cards)})"
            case events.Moved():
                deeds.append(_move(event, names))
                arrived = event.route[-1]
            case events.Explored(park=park, opened=opened):
                deeds.append(
                    f"explored {'it' if park == arrived else place(park)} for {PLACES[park].points} points"
                )
                asides.append(f"{place(opened)} is now open.")
            case events.Camped(park=park):
                where = "there" if park == arrived else f"at {place(park)}"
                deeds.append(f"pitched a tent {where} for {TENT_POINTS} points")
            case events.Swapped(gave=gave, other=other, took=took):
                deeds.append(f"swapped a {gave} stone for {names[other]}'s {took} one")
            case events.Declined(choice=choice):
                deeds.append("stayed put" if choice == "step" else "swapped no stone")
            case events.Discarded(cards=cards):
                deeds.append(f"discarded {card_names(cards)}")
            case events.RowRefreshed():
                asides.append("Four face-up cards matched, so the row is all new.")
            case events.FinalRound(cause=cause):
                why = f"That makes {PARKS_TO_END} parks" if cause == "parks" else "That was the last stone"
                asides.append(f"{why}, so this is the **final round**!")
    return story(names[turn[0].seat], deeds, asides) if turn else ""


def phase(board: Board) -> str:
    return "**final round**" if board.final_round and not board.outcome else f"round {board.round}"


def summary(board: Board, names: Names) -> str:
    parks = " · ".join(f"{place(park)} {_cost_emoji(park)} {PLACES[park].points}" for park in board.parks)
    players = " · ".join(
        f"{name} {score} at {place(player.place)}"
        for name, score, player in zip(names, board.scores, board.players, strict=True)
    )
    return f"-# To explore: {parks}\n-# Points: {players}"


def board_text(board: Board, names: Names) -> str:
    parks = [f"{place(park)} ({PLACES[park].points} points; {cost(park)})" for park in board.parks]
    lines = [f"Parks to explore: {listed(parks)}. Next: {place(board.next_park)} ({cost(board.next_park)})."]
    lines.append(f"Face-up cards: {_cards(board.row)}. Deck: {board.deck_size}.")
    for name, score, player in zip(names, board.scores, board.players, strict=True):
        stones = ", ".join(f"{count} {colour}" for colour, count in player.stones.items() if count)
        lines.append(
            f"{name}: at {place(player.place)}, {counted(score, 'point')}, "
            f"{counted(player.hand_size, 'card')}, {len(player.parks)} of {PARKS_TO_END} parks; "
            f"stones: {stones or 'none'}; tents: {listed(map(place, player.camps)) or 'none'}."
        )
    lines += [f"Major park {place(park)} ({cost(park)}): {ABILITIES[park]}." for park in board.majors]
    for colour in COLOURS:
        if where := [place(at) for at, stone in board.stones.items() if stone == colour]:
            lines.append(f"{colour.capitalize()} stones left: {', '.join(where)}.")
    return "\n".join(lines)


def hand_text(view: SeatView) -> str:
    needs = [
        f"{place(park)} is paid for"
        if can_afford(park, view.hand, view.me.camps)
        else f"{place(park)} needs {' + '.join(missing_icons(park, view.hand))}"
        for park in view.targets
    ]
    return f"You are at {place(view.me.place)} with {_cards(view.hand)}.\n-# {' · '.join(needs)}"


MAP_TEXT = "Trails from each place:\n" + "\n".join(
    f"{here.name}: {', '.join(map(place, here.trails))}." for here in PLACES.values()
)
