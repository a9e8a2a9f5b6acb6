"""A table as it is saved: who sits where, its settings, its timers and its outbox."""

import secrets
from typing import Literal

from msgspec import Struct, field

from bot.tables.moves import CorruptGame, MoveRecord, read_state
from engine.game import AnyGame, Outcome, Refused, ranks_of
from engine.games import GAMES
from engine.rangers.ranger import Level

HOUR = 3600
DAY = 24 * HOUR
FORGOTTEN = "Former player"
PACES = (1, 4, 12, 24, 72)  # Hours until a turn is overdue.

Status = Literal["lobby", "playing", "paused", "finished", "ended"]
Ending = Literal["vote", "moderator", "deserted", "expired", "damaged"]
# "board" is the table's main post: its lobby, the turn, the score sheet, or word that it ended.
PostKind = Literal[
    "board", "reminder", "paused", "undone", "resigned", "covered", "reclaimed", "offered", "seated", "voted"
]


class Member(Struct, frozen=True):
    user: int
    name: str
    account: str


class Seat(Struct, omit_defaults=True):
    name: str
    account: str = ""
    user: int | None = None
    ranger: Level | None = None  # Set while a ranger plays it, for good or standing in.
    ranger_since: float = 0
    resigned: bool = False
    erased: bool = False  # Its person has been forgotten.
    offered_to: int | None = None
    former_users: list[int] = []
    votes_to_end: bool = False

    @property
    def is_original_ranger(self) -> bool:
        """Whether a ranger has had this seat from the start."""
        return self.user is None and not self.erased

    @property
    def owned(self) -> bool:
        """Whether it is a person's, though a ranger may be standing in."""
        return self.user is not None and not self.resigned


class TableOptions(Struct, omit_defaults=True):
    pace: int = 24
    hints: bool = False
    level: Level = "normal"
    variants: list[str] = []


class PendingPost(Struct, frozen=True):
    """A post waiting in a table's outbox. Its serial is its nonce, which makes a repeated send harmless."""

    serial: int
    kind: PostKind
    seat: int = 0


class Post(Struct, frozen=True):
    channel: int
    message: int


class Table(Struct, omit_defaults=True, kw_only=True):
    id: int = 0  # Given by the store.
    game: str
    guild: int
    channel: int
    settings: TableOptions
    seats: list[Seat]
    waiting_since: float
    status: Status = "lobby"
    ending: Ending | None = None
    invited: list[int] = []
    # Someone was forgotten, so we cannot tell who has seen a hand here.
    transfers_locked: bool = field(default=False, name="sealed")

    version: int = 0  # Random, since a count would tell how many choices another seat was asked.
    turn: int = 0
    mover: int = 0  # The seat that the game says is to move.
    undoable: int = 0  # How many of the latest moves their player may take back.
    last: MoveRecord | None = None  # Saved in a row of its own.
    superseded: list[MoveRecord] = []  # Each `last` since the table was loaded, for the store to save too.

    acted_at: float = 0
    timer_at: float | None = None
    reminders: int = 0

    post: Post | None = None
    outbox: list[PendingPost] = field(default_factory=list, name="owed")
    serial: int = 0  # The latest pending's. Random, since a count would repeat after a backup is restored.
    failures: int = 0  # Tries in a row that have failed, at a ranger's move or a post.
    try_at: float | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def open(self) -> bool:
        return self.status in ("lobby", "playing", "paused")

    @property
    def running(self) -> bool:
        return self.status in ("playing", "paused")

    @property
    def to_move(self) -> int | None:
        return self.mover if self.running else None

    @property
    def ranger_to_move(self) -> Level | None:
        return self.seats[self.mover].ranger if self.status == "playing" else None

    @property
    def work_at(self) -> float | None:
        return self.try_at if self.ranger_to_move or self.outbox else None

    @property
    def overdue_at(self) -> float:
        return self.waiting_since + self.settings.pace * HOUR

    @property
    def hints(self) -> bool:
        """Whether hints are on: by choice, or when alone from the start. A rival's resigning is not that."""
        return self.settings.hints or sum(not seat.is_original_ranger for seat in self.seats) == 1

    @property
    def members(self) -> dict[int, bool]:
        """Everyone named in this record, and whether they are playing here."""
        named = [user for seat in self.seats for user in (seat.user, seat.offered_to, *seat.former_users)]
        playing = {seat.user for seat in self.seats if seat.owned and self.open}
        return {user: user in playing for user in (*named, *self.invited) if user is not None}

    def state(self) -> object:
        """The game's whole state, secrets included, freshly decoded."""
        self.require_begun()
        if self.last is None:
            raise CorruptGame
        return read_state(self.rules, self.last.snapshot)

    def outcome(self) -> Outcome:
        """The score sheet of a finished game, with those who resigned ranked last."""
        scored: Outcome = self.rules.board(self.state()).outcome
        standings = [
            (0, 0) if seat.resigned else (1, -rank)
            for seat, rank in zip(self.seats, scored.ranks, strict=True)
        ]
        ranks = ranks_of(standings)
        # The engine's tie-break is between its first two places, so it holds unless one of those resigned.
        podium = sorted(set(scored.ranks))[:2]
        upset = any(
            seat.resigned and rank in podium for seat, rank in zip(self.seats, scored.ranks, strict=True)
        )
        tie_break = None if upset else scored.tie_break
        return Outcome(scored.lines, scored.totals, ranks, tie_break)

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.owned and seat.user == user), None)

    def own_seat(self, user: int) -> int:
        if (seat := self.seat_of(user)) is not None:
            return seat
        if self.status == "lobby":
            raise Refused(f"You are not seated here. Press **Join** or use `/{self.game} join`.")
        elsewhere = f"a table in another channel or thread with `/{self.game} start`."
        self.require_open()
        if any(user in (seat.user, *seat.former_users) for seat in self.seats):
            raise Refused(f"You have no seat in this game, since you gave yours up. Open {elsewhere}")
        raise Refused(
            f"You have no seat in this game. A player can hand you theirs with `/{self.game} offer`, "
            f"or open {elsewhere}"
        )

    def require_open(self) -> None:
        if not self.open:
            raise Refused(f"That game is over. Open a new table with `/{self.game} start`.")

    def require_running(self) -> None:
        self.require_open()
        self.require_begun()

    def require_begun(self) -> None:
        if self.status == "lobby":
            raise Refused("This game has not begun. Press **Begin** in its lobby.")
        if self.ending and self.last is None:
            raise Refused("This table closed before its game began.")

    def enqueue_post(self, kind: PostKind, seat: int = 0) -> None:
        """Queue a post, in place of a like one that has not gone out yet.

        It is saved with the change that called for it. `bot.tables.storage.store.Store.edit` then tells
        `bot.chat.delivery.worker.TableWorker`, which words it with `bot.chat.delivery.posts.compose`.
        """
        self.serial = secrets.randbits(60)
        self.outbox = [pending for pending in self.outbox if (pending.kind, pending.seat) != (kind, seat)]
        self.outbox.append(PendingPost(self.serial, kind, seat))
        self.retry()

    def retry(self) -> None:
        """Have the outbox, or the ranger to move, tried again at once."""
        self.failures, self.try_at = 0, 0.0

    def restart_clock(self, now: float) -> None:
        """Unpause, give the seat to move its full time, and drop queued reminders."""
        self.status, self.waiting_since, self.reminders = "playing", now, 0
        self.timer_at = self.overdue_at
        self.outbox = [pending for pending in self.outbox if pending.kind not in ("reminder", "paused")]
        self.retry()

    def pause(self) -> None:
        self.status, self.timer_at = "paused", None
        self.enqueue_post("paused")

    def close(self, ending: Ending | None) -> None:
        self.status = "ended" if ending else "finished"
        self.ending, self.timer_at, self.undoable, self.outbox = ending, None, 0, []
        self.enqueue_post("board")
