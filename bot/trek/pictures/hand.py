"""A seat's private picture: its cards, what the parks still need, and where it can go."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas
from bot.drawing.people import Person, identify
from bot.drawing.text import BLACK, lettering
from bot.trek.pictures.chart import draw_goals, draw_trekkers, plaque, trails, write_label
from bot.trek.pictures.layout import MAP, SIZE, label_clearance, spots
from bot.trek.pictures.offers import draw_headings, draw_offers
from bot.trek.pictures.pieces import (
    MIDNIGHT,
    MOONLIGHT,
    STARLIGHT,
    STONE_PAINT,
    disc,
    palette,
    stone,
    trek_card,
)
from bot.trek.pictures.players import CARD_HEIGHT, CARD_TOP, counted, draw_banner
from engine.trek.components import HAND_LIMIT, PLACES, START, Cards
from engine.trek.options import Trip, best_trips, step_to
from engine.trek.view import SeatView


@cache
def _night_map() -> Canvas:
    """The map after dark, on which the places in reach are lit."""
    day = sprites.artwork("trek/map.svg", *MAP).convert("L")
    night = ImageOps.colorize(day, MIDNIGHT, MOONLIGHT, blackpoint=140, whitepoint=225)
    canvas = Canvas.blank(palette(), SIZE, theme.NIGHT)
    canvas.paste(Canvas(palette(), night), (0, 0))
    canvas.overlay(sprites.render(trails(f'stroke="{STARLIGHT}" stroke-width="4"'), *MAP), (0, 0))
    for spot in spots().values():
        write_label(canvas, spot, spot.label, STARLIGHT, MIDNIGHT)
    draw_headings(canvas)
    return canvas


def _draw_reach(canvas: Canvas, view: SeatView, trips: Mapping[str, Trip]) -> None:
    """Light each place in reach, with the number of trails that the best guess takes to it."""
    board = view.board
    covered = {START, *(player.place for player in board.players)}
    for place, spot in spots().items():
        if place in covered:
            continue
        colour = board.stones.get(place)
        if place not in trips:
            canvas.stamp(
                stone(colour, 34, STARLIGHT) if colour else disc(18, MIDNIGHT, STARLIGHT, 3), spot.at
            )
            continue
        canvas.stamp(
            stone(colour, 58) if colour else disc(44, theme.PAPER, theme.INK, 2), spot.at, f"reach {place}"
        )
        on_colour = STONE_PAINT[colour][1] if colour else theme.INK
        canvas.text(str(trips[place].length), spot.at, 30, on_colour, align="centre", weight=BLACK)


def _draw_tags(canvas: Canvas, trips: Iterable[Trip]) -> None:
    """The trails to START and to other trekkers, whose markers leave no room for a number."""
    for trip in trips:
        x, y = spots()[trip.destination].at
        if trip.destination == START:
            canvas.stamp(_tag(trip.length), (x + 72, y))
        elif trip.bumps is not None:
            corners = [(x + across, y + down) for across in (25, -25) for down in (23, -23)]
            canvas.stamp(_tag(trip.length), max(corners, key=label_clearance))


@lru_cache(maxsize=64)
def _tag(length: int) -> Image.Image:
    image = disc(34, theme.PAPER, theme.INK, 2).copy()
    mask, _, top = lettering(str(length), 25, BLACK)
    image.paste(theme.INK, (17 - mask.width // 2, 17 + top), mask)
    return image


def _draw_cards(canvas: Canvas, hand: Cards) -> None:
    """The cards, in as many slots as the hand limit allows."""
    slots = max(len(hand), HAND_LIMIT)
    pitch = (MAP[0] - 6) // slots
    for slot in range(slots):
        left = 12 + slot * pitch
        if slot < len(hand):
            canvas.paste(trek_card(hand[slot], (pitch - 6, CARD_HEIGHT), theme.NIGHT), (left, CARD_TOP))
        else:
            canvas.panel((left, CARD_TOP, left + pitch - 6, CARD_TOP + CARD_HEIGHT), theme.PINE, 10)


def _headline(view: SeatView, trips: Mapping[str, Trip]) -> str:
    if len(view.hand) > HAND_LIMIT:
        hint = f"keep {HAND_LIMIT} at the end of your turn"
    else:
        hint = "numbers count the trails to places in reach" if trips else "no place in reach"
    return f"{counted(len(view.hand), 'card')} · {hint}"


def draw_hand(view: SeatView, people: Sequence[Person]) -> Image.Image:
    canvas, board, seats = _night_map().copy(), view.board, identify(people)
    stepping = board.choice == "step" and board.to_move == view.seat
    found = [step_to(view, place) for place in PLACES[view.me.place].trails] if stepping else best_trips(view)
    trips = {} if board.outcome else {trip.destination: trip for trip in found}
    for place in trips.keys() - {START}:
        plaque(canvas, place, theme.PAPER, theme.INK)
    draw_goals(canvas, board)
    _draw_reach(canvas, view, trips)
    draw_trekkers(canvas, board, seats, view.seat)
    _draw_tags(canvas, trips.values())
    draw_offers(canvas, board, seats, view)
    draw_banner(canvas, board, _headline(view, trips), seats[view.seat])
    _draw_cards(canvas, view.hand)
    return canvas.finish()
