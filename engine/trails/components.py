"""The sites, sun tracks, badges and photos."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

import assets

Resource = Literal["acorn", "leaf", "rock"]
Site = Literal["acorn", "leaf", "rock", "exchange", "photo"]
RESOURCES: tuple[Resource, ...] = get_args(Resource)
Count = Annotated[int, Meta(ge=0)]
Amounts = dict[Resource, Count]

# Something owed to the hiker. Wildlife is rolled at once; the rest wait for an answer.
Task = Literal[
    "exchange",
    "night-exchange",
    "photo",
    "free-photo",
    "any-resource",
    "free-badge",
    "wildlife",
    "place-bear",
]
Effect = Literal[
    "any-resource",
    "exchange",
    "free-photo",
    "free-badge",
    "wildlife",
    "two-photos",
    "sunshine",
    "discount",
    "collector",
    "most-birds",
    "copy-best",
]

# Tiles are numbered along the trail, with the five sites between these two.
TRAILHEAD, TRAIL_END = 0, 6
STRIDE = 2  # The longest move without the canteen.
RESOURCE_LIMIT = 8
BADGES_AT_AN_END = 2
BADGE_CARDS, PHOTO_CARDS = 42, 32
TROPHY_POINTS = 4
OBSERVER_BONUS = 2
FIRST_GAME = "first-game"


class Reward(Struct, frozen=True, forbid_unknown_fields=True):
    gain: Amounts = {}
    task: Task | None = None

    def __post_init__(self) -> None:
        if bool(self.gain) == bool(self.task):
            raise ValueError("a reward is either a gain or a task")


class Sides(Struct, frozen=True, forbid_unknown_fields=True):
    day: Reward
    night: Reward


class SunTrack(Struct, frozen=True, forbid_unknown_fields=True):
    players: tuple[int, ...]
    trail_end: tuple[Reward, ...]
    trailhead: tuple[Reward, ...]

    def __post_init__(self) -> None:
        if not self.trail_end or self.trailhead[-1:] != (Reward(task="free-photo"),):
            raise ValueError("a sun track starts over Trail End and ends with a free photo")


class Badge(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    types: Annotated[tuple[Resource, ...], Meta(min_length=1)]
    cost: Annotated[Amounts, Meta(min_length=1)]
    points: Count = 0
    birds: Count = 0
    gain: Amounts = {}
    effect: Effect | None = None
    copies: Count = 1

    def __post_init__(self) -> None:
        if self.effect == "discount" and tuple(self.cost) != self.types[:1]:
            raise ValueError("a discounted badge costs only the resource of its own type")


class Photo(Struct, frozen=True, order=True, array_like=True, gc=False):
    points: int
    birds: int


class PhotoKind(Struct, frozen=True, forbid_unknown_fields=True):
    points: Count
    birds: Count
    copies: Count


class Components(Struct, frozen=True, forbid_unknown_fields=True):
    first_game_sites: tuple[Site, ...]
    photos: tuple[PhotoKind, ...]
    sun_tracks: tuple[SunTrack, ...]
    sites: dict[Site, Sides]
    badges: dict[str, Badge]

    def __post_init__(self) -> None:
        if not sorted(self.first_game_sites) == sorted(self.sites) == sorted(get_args(Site)):
            raise ValueError("each of the five sites must be described, and in the first game once")
        if sorted(count for track in self.sun_tracks for count in track.players) != [2, 3, 4]:
            raise ValueError("there must be one sun track for each of 2, 3 and 4 players")
        if sum(badge.copies for badge in self.badges.values()) != BADGE_CARDS:
            raise ValueError(f"there must be {BADGE_CARDS} badges")
        if sum(kind.copies for kind in self.photos) != PHOTO_CARDS:
            raise ValueError(f"there must be {PHOTO_CARDS} photos")


_COMPONENTS = msgspec.toml.decode(assets.read("trails/components.toml"), type=Components)
FIRST_GAME_SITES = _COMPONENTS.first_game_sites
SITES = _COMPONENTS.sites
BADGES = _COMPONENTS.badges
BADGE_DECK = tuple(badge_id for badge_id, badge in BADGES.items() for _ in range(badge.copies))
PHOTO_DECK = tuple(Photo(kind.points, kind.birds) for kind in _COMPONENTS.photos for _ in range(kind.copies))
SUN_TRACKS = {count: track for track in _COMPONENTS.sun_tracks for count in track.players}
# The tile that the sun is over at each of its stops, by the number of players.
SUN_TILES = {
    count: (TRAIL_END,) * len(track.trail_end) + (5, 4, 3, 2, 1) + (TRAILHEAD,) * len(track.trailhead)
    for count, track in SUN_TRACKS.items()
}


def amount_names(amounts: Mapping[Resource, int]) -> str:
    plurals = {"acorn": "acorns", "leaf": "leaves", "rock": "rocks"}
    named = [f"{count} {kind if count == 1 else plurals[kind]}" for kind, count in amounts.items() if count]
    return ", ".join(named) or "nothing"
