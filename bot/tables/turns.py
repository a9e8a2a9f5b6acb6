"""Playing and taking back moves."""

import secrets

from bot.tables.moves import MoveRecord
from bot.tables.table import Table
from engine.game import BaseAction, Refused


class StaleVersion(Refused):
    """The game has moved on since the control was drawn or the command was sent."""

    def __init__(self) -> None:
        super().__init__("The game moved on just before that, so it changed nothing.")


class NotYourTurn(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__("It is not your turn.")
        self.table = table


def playing_seat(table: Table, user: int) -> int:
    """The seat that this person is playing themself."""
    table.require_running()
    seat = table.own_seat(user)
    if table.seats[seat].ranger:
        raise Refused(f"A ranger is playing your seat. Take it back with `/{table.game} reclaim`.")
    return seat


def seat_to_move(table: Table, user: int, version: int) -> int:
    seat = playing_seat(table, user)
    if version != table.version:
        raise StaleVersion
    if seat != table.to_move:
        raise NotYourTurn(table)
    return seat


def play(table: Table, user: int | None, version: int, action: BaseAction, now: float) -> None:
    """The one way that a move is made: by a person or, with no user, by the ranger to move."""
    if user is not None:
        table.seats[seat_to_move(table, user, version)].votes_to_end = False
    elif version != table.version or not table.ranger_to_move:
        raise StaleVersion
    state = table.state()
    assert table.last
    events = table.rules.apply(state, action)
    if user is None or any(event.reveals for event in events):
        table.undoable = 0
    else:
        table.undoable = table.undoable + 1 if table.last.seat == table.mover else 1
    table.superseded.append(table.last)
    table.last = MoveRecord.of(table.last.number + 1, table.turn, action, events, state, table.mover)
    _moved(table, state, now)


def can_undo(table: Table, seat: int) -> bool:
    return bool(table.undoable and table.last and table.last.seat == seat)


def undo(table: Table, user: int, version: int, previous: MoveRecord | None, now: float) -> None:
    seat = playing_seat(table, user)
    if version != table.version:
        raise StaleVersion
    if not can_undo(table, seat):
        raise Refused(
            "There is nothing of yours to undo. An action can be taken back only until something "
            "hidden is revealed or the next player acts."
        )
    if table.to_move != seat:
        table.enqueue_post("undone", seat)
    table.undoable -= 1
    table.last = previous
    _moved(table, table.state(), now)


def _moved(table: Table, state: object, now: float) -> None:
    board = table.rules.board(state)
    table.version = secrets.randbits(30)
    table.acted_at = now
    table.retry()
    mover = table.rules.to_move(state)
    handed_on = (board.turn, mover) != (table.turn, table.mover)
    # Not at every action, or moving and undoing would put a turn off for ever.
    if handed_on or table.status == "paused":
        table.restart_clock(now)
    if handed_on:
        table.turn, table.mover = board.turn, table.mover if mover is None else mover
        table.enqueue_post("board")
    if board.outcome:
        table.close(None)
