"""What a player can do."""

from typing import Literal

from engine.game import BaseAction
from engine.trails.components import RESOURCES, Amounts, Photo, Resource


class Move(BaseAction, frozen=True):
    spaces: int


class Exchange(BaseAction, frozen=True):
    """Return one resource for two of `take` or, at night, for one of each other kind."""

    give: Resource
    take: Resource | None = None

    @property
    def gain(self) -> Amounts:
        return {self.take: 2} if self.take else {kind: 1 for kind in RESOURCES if kind != self.give}


class TakePhoto(BaseAction, frozen=True):
    source: Literal["deck", "discard"]
    pay: Resource | None = None


class KeepPhoto(BaseAction, frozen=True):
    photo: Photo


class TakeResource(BaseAction, frozen=True):
    resource: Resource


class PlaceBear(BaseAction, frozen=True):
    tile: int


class Earn(BaseAction, frozen=True):
    """Earn a badge at this end or in hand; for nothing, if Astronomy has just been earned."""

    badge: str
    own_copy: bool = False  # The one in hand, when the same badge also lies face up.


class Skip(BaseAction, frozen=True):
    """Pass up what is being asked: the bear, the remaining tasks, or more badges."""


class Return(BaseAction, frozen=True):
    """Give back what is over the limit."""

    resources: tuple[Resource, ...]


Action = Move | Exchange | TakePhoto | KeepPhoto | TakeResource | PlaceBear | Earn | Skip | Return
