"""A saved move: the action, the events that it led to, and the whole state after it."""

import logging
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from engine.game import AnyGame, BaseAction, BaseEvent

log = logging.getLogger(__name__)

DECODING_ERRORS = (msgspec.DecodeError, UnicodeDecodeError, zlib.error, TypeError)
SETUP = -1  # The turn in which move 0, the setup, counts as made.


class CorruptGame(Exception):
    """A table's record or latest state cannot be read. Its text is for players."""

    def __init__(self, table_id: int | None = None) -> None:
        super().__init__(
            "This game's saved record is damaged, so it cannot go on. "
            "A player or a moderator can clear it away with the `end` command."
        )
        self.table_id = table_id


decoder: Callable[[object], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class MoveRecord(Struct, frozen=True):
    number: int
    turn: int  # The turn that it was played in.
    action: bytes
    events: bytes
    snapshot: bytes
    seat: int | None = None  # Who made it; nobody made the setup.

    @classmethod
    def of(
        cls,
        number: int,
        turn: int,
        action: BaseAction | None,
        events: Sequence[BaseEvent],
        state: object,
        seat: int | None = None,
    ) -> "MoveRecord":
        encode = msgspec.json.encode
        return cls(number, turn, encode(action), encode(events), zlib.compress(encode(state)), seat)


def read_state(game: AnyGame, snapshot: bytes) -> object:
    try:
        return decoder(game.state_type).decode(zlib.decompress(snapshot))
    except DECODING_ERRORS as error:
        raise CorruptGame from error


def read_events(game: AnyGame, events: bytes) -> list[BaseEvent]:
    """A move's events, or none if they cannot be read: play goes on from snapshots without them."""
    try:
        return list(decoder(list[game.event_type]).decode(events))  # type: ignore[name-defined]
    except DECODING_ERRORS as error:
        # Not the error's text, which can quote a secret.
        log.warning("A move's events in %s cannot be read (%s)", game.title, type(error).__name__)
        return []
