"""A stored move: the action, what it led to, and the whole state after it."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from engine.game import AnyGame, Refused

MOVE_COLUMNS = "number, turn, action, events, snapshot"
DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, zlib.error, TypeError)


class CorruptGame(Refused):
    def __init__(self, table_id: int | None = None) -> None:
        super().__init__(
            "This game's saved record is damaged, so it cannot go on. "
            "A player or a moderator can clear it away with the `end` command."
        )
        self.table_id = table_id


decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class MoveRecord(Struct, frozen=True):
    number: int
    turn: int  # The turn that it was played in; -1 for the setup.
    action: bytes
    events: bytes
    snapshot: bytes

    @classmethod
    def of(cls, number: int, turn: int, action: Any, events: list[Any], state: Any) -> "MoveRecord":
        encode = msgspec.json.encode
        return cls(number, turn, encode(action), encode(events), zlib.compress(encode(state)))


def read_state(game: AnyGame, snapshot: bytes) -> Any:
    try:
        return decoder(game.state_type).decode(zlib.decompress(snapshot))
    except DAMAGE as error:
        raise CorruptGame from error


def read_events(game: AnyGame, events: bytes) -> list[Any]:
    """Play goes on from snapshots, so damage here costs only a line of the story."""
    try:
        return list(decoder(list[game.event_type]).decode(events))  # type: ignore[name-defined]
    except DAMAGE:
        return []
