"""A table's channel: moving to another, giving it up, and posting there afresh."""

from bot.tables import turn_clock
from bot.tables.table import Room, Table
from engine.game import Refused


def require_may_move(table: Table, user: int, channel: int, *, moderator: bool) -> None:
    table.require_open()
    if not moderator and table.seat_of(user) is None:
        raise Refused("Only the people seated at a table, or a moderator, can move it.")
    if channel == table.channel and not table.parked:
        raise Refused("That table is already here. Use this command in the channel that it should move to.")


def relocate(table: Table, user: int | None, channel: int, room: Room, now: float) -> None:
    """Move a table. Its player gets a full clock there, unless it was they who moved it."""
    table.channel, table.room, table.parked = channel, room, False
    table.present = None if user is None else table.seat_of(user)
    table.drop_posts("board", "parked")
    table.enqueue_post("moved")
    if table.running and table.present == table.mover:
        table.enqueue_post("board")
    else:
        repost(table, now)


def repost(table: Table, now: float) -> None:
    """Post the board afresh, and give whoever is to move a full clock from then."""
    if table.running and not all(seat.ranger for seat in table.seats):
        turn_clock.restart(table, now)
    table.enqueue_post("board")


def park(table: Table) -> None:
    """Give the channel up. The table stays open, and can be moved to another."""
    table.parked, table.present = True, None
    table.enqueue_post("parked")
