"""Reading a table's earlier moves."""

from msgspec.structs import replace

from bot.tables.moves import MoveRecord, read_events
from bot.tables.storage.database import Database
from bot.tables.table import Table
from engine.game import BaseEvent, visible

MOVE_COLUMNS = "number, turn, action, events, snapshot, seat"
Turns = dict[int, list[BaseEvent]]  # Events, by the number of their turn.


async def moves(database: Database, table: Table, first_turn: int) -> list[MoveRecord]:
    """The moves from the start of a turn up to the one that `table` stands at."""
    rows = await database.fetch(
        f"SELECT {MOVE_COLUMNS} FROM moves WHERE table_id = ? AND number <= ? AND turn >= ? ORDER BY number",
        table.id,
        table.last and table.last.number,
        first_turn,
    )
    return [MoveRecord(*row) for row in rows]


async def previous_move(database: Database, table: Table) -> MoveRecord | None:
    sql = f"SELECT {MOVE_COLUMNS} FROM moves WHERE table_id = ? AND number = ? - 1"
    rows = await database.fetch(sql, table.id, table.last and table.last.number)
    return MoveRecord(*rows[0]) if rows else None


async def since_own_move(database: Database, table: Table, seat: int | None) -> list[MoveRecord]:
    """The moves from the one before a seat's latest."""
    own = "SELECT max(number) FROM moves WHERE table_id = ?1 AND seat = ?2"
    sql = f"SELECT {MOVE_COLUMNS} FROM moves WHERE table_id = ?1 AND number >= ({own}) - 1 ORDER BY number"
    return [MoveRecord(*row) for row in await database.fetch(sql, table.id, seat)]


async def turns(database: Database, table: Table, count: int, seat: int | None = None) -> Turns:
    """What a seat, or the public, may see of the turn in play and so many before it."""
    found: Turns = {}
    for move in await moves(database, table, max(0, table.turn - count)):
        found.setdefault(move.turn, []).extend(visible(read_events(table.rules, move.events), seat))
    return found


async def snapshots(database: Database, table: Table) -> list[bytes]:
    """The state at setup and after each completed turn."""
    sql = "SELECT snapshot, max(number) FROM moves WHERE table_id = ? AND turn < ? GROUP BY turn"
    return [row[0] for row in await database.fetch(f"{sql} ORDER BY turn", table.id, table.turn)]


async def as_turn_began(database: Database, table: Table) -> Table:
    """A copy of the table without what has been played of the turn in hand. It is not for saving."""
    while table.last and table.last.turn == table.turn and (previous := await previous_move(database, table)):
        table = replace(table, last=previous)
    return table
