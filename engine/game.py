"""The one interface that every game implements."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from engine.planning import Forecast


class Refused(Exception):
    """A request that changed nothing. Its text tells the player why, and what would work."""


class BaseAction(Struct, frozen=True, tag=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """Something the seat to move does. Its JSON is short enough to ride in a button."""


class BaseEvent(Struct, frozen=True, tag=True, gc=False):
    """Something that happened on `seat`'s turn."""

    seat: int
    secret: ClassVar[bool] = False  # Only `seat` may see it.
    reveals: ClassVar[bool] = False  # It showed something hidden, so it cannot be undone.


class Outcome(Struct, frozen=True):
    """A finished game's score sheet. Every tuple has one entry a seat."""

    lines: dict[str, tuple[int, ...]]
    totals: tuple[int, ...]
    ranks: tuple[int, ...]  # 1 is first; seats that nothing separates share a rank.
    tie_break: str | None  # What decided first place, if points did not.

    @property
    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks) if rank == 1]


def ranks_of(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(1 + sum(other > own for other in standings) for own in standings)


def tally(lines: dict[str, tuple[int, ...]], tie_breaks: Mapping[str, Sequence[int]]) -> Outcome:
    totals = tuple(map(sum, zip(*lines.values(), strict=True)))
    standings = list(zip(totals, *tie_breaks.values(), strict=True))
    best, *others = sorted(set(standings), reverse=True)
    decider = None
    if others:
        criteria = zip((None, *tie_breaks), best, others[0], strict=True)
        decider = next(name for name, first, second in criteria if first != second)
    return Outcome(lines, totals, ranks_of(standings), decider)


class PublicView(Protocol):
    @property
    def turn(self) -> int:
        """Turns completed. It goes up whenever play passes to another seat."""

    @property
    def to_move(self) -> int | None: ...

    @property
    def scores(self) -> tuple[int, ...]:
        """What anyone could count so far, or the final totals."""

    @property
    def outcome(self) -> Outcome | None: ...


S = TypeVar("S")
A = TypeVar("A", bound=BaseAction)
E = TypeVar("E", bound=BaseEvent)
B = TypeVar("B", bound=PublicView)
V = TypeVar("V")


@dataclass(frozen=True)
class Game(Generic[S, A, E, B, V]):
    """A game over its types of state, action, event, public view and seat's view."""

    name: str
    title: str
    players: range
    variants: Mapping[str, str]  # Optional setups, by id, with their labels.
    state_type: type[S]
    action_type: Any
    event_type: Any

    new: Callable[[int, str, Collection[str]], S]
    """Set up for so many players, from a secret seed and variants. Seat 0 moves first."""

    to_move: Callable[[S], int | None]
    """Whose action it is, in any order that the game likes, or None once it is over."""

    legal_actions: Callable[[S], Sequence[A]]

    apply: Callable[[S, A], list[E]]
    """Play an action of the seat to move, in place, or raise Refused and change nothing."""

    copy: Callable[[S], S]
    board: Callable[[S], B]
    view: Callable[[S, int], V]

    score: Callable[[S], Outcome]
    """The score sheet if the game ended now. It counts secrets, so it is for finished games."""

    sample: Callable[[V, Random], S]
    """A state that looks like this view, with all that the seat cannot see dealt afresh."""

    forecast: "type[Forecast[S, A, V]] | None" = None
    """Plays a seat's own turns ahead. A game without one has no plans."""


AnyGame = Game[Any, Any, Any, Any, Any]


def visible(events: Iterable[E], seat: int | None = None) -> list[E]:
    """The events that a seat, or else the public, may see."""
    return [event for event in events if not event.secret or event.seat == seat]
