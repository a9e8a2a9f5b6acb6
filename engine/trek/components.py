"""The map, cards and stones."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

import assets

Icon = Literal["paddle", "campfire", "mountain", "boot", "tree", "paw"]
Colour = Literal["yellow", "red", "black", "green", "blue"]
ICONS: tuple[Icon, ...] = get_args(Icon)
COLOURS: tuple[Colour, ...] = get_args(Colour)
NUMBERS = (1, 2, 3, 4)

# A card is an index into these two tables, and is saved as such: their order must never change.
ICON_OF = tuple(icon for icon in ICONS for _ in NUMBERS)
NUMBER_OF = NUMBERS * len(ICONS)
Card = Annotated[int, Meta(ge=0, lt=len(ICON_OF))]
Cards = tuple[Card, ...]
Count = Annotated[int, Meta(ge=0)]

START = "start"
ACADIA = "acadia"
DENALI = "denali"
EVERGLADES = "everglades"
GRAND_CANYON = "grand-canyon"
HAWAII = "hawaii-volcanoes"
YELLOWSTONE = "yellowstone"

ACTIONS_A_TURN = 2
HAND_LIMIT = 12
OPENING_HAND = 2
ROW_SIZE = 5
OPEN_PARKS = 3
MAJORS_IN_PLAY = 3
PARKS_TO_END = 5


class Stone(Struct, frozen=True, forbid_unknown_fields=True):
    count: Count
    most: Count
    second: Count


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    trails: tuple[str, ...]
    cost: tuple[Icon, ...] = ()
    points: Count = 0
    major: bool = False


class Components(Struct, frozen=True, forbid_unknown_fields=True):
    card_copies: Annotated[int, Meta(ge=4)]  # Fewer could not fill five hands and the row.
    tent_points: Count
    stones: Annotated[dict[Colour, Stone], Meta(min_length=len(COLOURS))]
    places: dict[str, Place]

    def __post_init__(self) -> None:
        for place_id, place in self.places.items():
            if len({place_id, *place.trails}) != len(place.trails) + 1:
                raise ValueError(f"{place_id} lists a trail twice, or one to itself")
            for other in place.trails:
                if other not in self.places or place_id not in self.places[other].trails:
                    raise ValueError(f"the trail from {place_id} to {other} is not listed at both ends")
            is_one_kind_of_park = place.major != (place.points > 0)
            if place_id != START and not (place.cost and is_one_kind_of_park):
                raise ValueError(f"{place_id} needs a cost, and either points or major = true")
        majors = {place_id for place_id, place in self.places.items() if place.major}
        if majors != {ACADIA, DENALI, EVERGLADES, GRAND_CANYON, HAWAII, YELLOWSTONE}:
            raise ValueError("the major parks must be the six that have an ability")
        if sum(stone.count for stone in self.stones.values()) != len(self.places) - 1:
            raise ValueError("there must be one stone for each place but START")


_COMPONENTS = msgspec.toml.decode(assets.read("trek/components.toml"), type=Components)
PLACES = _COMPONENTS.places
STONES = _COMPONENTS.stones
TENT_POINTS = _COMPONENTS.tent_points
DECK: Cards = tuple(range(len(ICON_OF))) * _COMPONENTS.card_copies
PARKS = tuple(place_id for place_id, place in PLACES.items() if place.points)
MAJORS = tuple(place_id for place_id, place in PLACES.items() if place.major)


def card(icon: Icon, number: int) -> Card:
    return ICONS.index(icon) * len(NUMBERS) + NUMBERS.index(number)


def total(cards: Iterable[Card]) -> int:
    return sum(map(NUMBER_OF.__getitem__, cards))


def card_names(cards: Iterable[Card]) -> str:
    return " + ".join(f"{ICON_OF[each]} {NUMBER_OF[each]}" for each in cards)
