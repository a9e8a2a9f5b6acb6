"""A seat's private picture: its cards, what the parks still need, and where it can go."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Sticker
from bot.drawing.people import Person, identify
from bot.trek.pictures.layout import MAP, label_clearance, spots
from bot.trek.pictures.map import backdrop, draw_goals, draw_plaque, draw_trekkers, trails
from bot.trek.pictures.pieces import (
    MIDNIGHT,
    MOONLIGHT,
    STARLIGHT,
    counter,
    disc,
    palette,
    stone,
    trek_card,
)
from bot.trek.pictures.players import CARD_HEIGHT, CARD_TOP, draw_banner
from bot.trek.pictures.sidebar import draw_sidebar
from engine.english import counted
from engine.trek.components import HAND_LIMIT, START, Cards, Colour
from engine.trek.events import Event
from engine.trek.guesses import Trip, best_trips, steps
from engine.trek.view import SeatView


@cache
def _night_map() -> Canvas:
    """The map after dark, on which the places in reach are lit."""
    day = sprites.artwork("trek/map.svg", *MAP).convert("L")
    night = ImageOps.colorize(day, MIDNIGHT, MOONLIGHT, blackpoint=140, whitepoint=225)
    paths = sprites.render(trails(f'stroke="{STARLIGHT}" stroke-width="4"'), *MAP)
    night.paste(paths, (0, 0), paths)
    return backdrop(night, STARLIGHT, MIDNIGHT)


@cache
def _unlit(colour: Colour | None) -> Sticker:
    image = stone(colour, 36, STARLIGHT) if colour else disc(18, MIDNIGHT, STARLIGHT, 3)
    return Sticker.of(palette(), image, MOONLIGHT)


def _draw_reach(canvas: Canvas, view: SeatView, trips: Mapping[str, Trip]) -> None:
    """Light each place in reach, with the number of trails that the best guess takes to it."""
    board = view.board
    covered = {START, *(player.place for player in board.players)}
    for place, spot in spots().items():
        if place in covered:
            continue
        colour = board.stones.get(place)
        if trip := trips.get(place):
            lit = counter(colour, trip.length, 58 if colour else 44, MOONLIGHT)
            canvas.paste_centred(lit, spot.at, f"reach {place} in {trip.length}")
        else:
            canvas.paste_centred(_unlit(colour), spot.at)


def _draw_tags(canvas: Canvas, trips: Iterable[Trip]) -> None:
    """The trails to START and to other trekkers, whose markers leave no room for a number."""
    for trip in trips:
        if trip.destination == START or trip.bumps is not None:
            x, y = spots()[trip.destination].at
            corners = [(x + across, y + down) for across in (25, -25) for down in (23, -23)]
            centre = (x + 72, y) if trip.destination == START else max(corners, key=label_clearance)
            canvas.paste_centred(counter(None, trip.length, 34, theme.MOSS), centre)


def _draw_cards(canvas: Canvas, hand: Cards) -> None:
    """The cards, in as many slots as the hand limit allows."""
    slots = max(len(hand), HAND_LIMIT)
    pitch = (MAP[0] - 6) // slots
    for slot in range(slots):
        left = 12 + slot * pitch
        card = hand[slot] if slot < len(hand) else None
        canvas.paste(trek_card(card, (pitch - 6, CARD_HEIGHT)), (left, CARD_TOP))


def _headline(view: SeatView, trips: Mapping[str, Trip]) -> str:
    if len(view.hand) > HAND_LIMIT:
        hint = f"keep {HAND_LIMIT} at the end of your turn"
    else:
        hint = "numbers count the trails to places in reach" if trips else "no place in reach"
    return f"{counted(len(view.hand), 'card')} · {hint}"


def draw_hand(view: SeatView, people: Sequence[Person], events: Sequence[Event] = ()) -> Image.Image:
    canvas, board, seats = _night_map().copy(), view.board, identify(people)
    found = steps(view) if view.stepping else best_trips(view)
    trips = {} if board.outcome else {trip.destination: trip for trip in found}
    for place in trips.keys() - {START}:
        draw_plaque(canvas, place, theme.PAPER, theme.INK)
    draw_goals(canvas, board)
    _draw_reach(canvas, view, trips)
    draw_trekkers(canvas, board, seats, view.seat)
    _draw_tags(canvas, trips.values())
    draw_sidebar(canvas, board, view)
    draw_banner(canvas, board, _headline(view, trips), seats[view.seat])
    _draw_cards(canvas, view.hand)
    return canvas.finish()
