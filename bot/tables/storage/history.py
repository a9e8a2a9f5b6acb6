"""Reading a table's earlier moves."""

from typing import Any

from msgspec.structs import replace

from bot.tables.moves import MOVE_COLUMNS, MoveRecord, read_events
from bot.tables.storage.database import Database
from bot.tables.table import Table
from engine.game import visible


async def previous_move(database: Database, table: Table) -> MoveRecord | None:
    sql = f"SELECT {MOVE_COLUMNS} FROM moves WHERE table_id = ? AND number = ? - 1"
    rows = await database.fetch(sql, table.id, table.last and table.last.number)
    return MoveRecord(*rows[0]) if rows else None


async def turns(
    database: Database, table: Table, count: int, seat: int | None = None
) -> dict[int, list[Any]]:
    """What a seat, or the public, may see of the turn in play and so many before it, by turn."""
    first = max(0, table.turn - count)
    rows = await database.fetch(
        "SELECT turn, events FROM moves WHERE table_id = ? AND number <= ? AND turn >= ? ORDER BY number",
        table.id,
        table.last and table.last.number,
        first,
    )
    found: dict[int, list[Any]] = {}
    for turn, events in rows:
        found.setdefault(turn, []).extend(visible(read_events(table.rules, events), seat))
    return found


async def snapshots(database: Database, table: Table) -> list[bytes]:
    """The state at setup and after each completed turn."""
    sql = "SELECT snapshot, max(number) FROM moves WHERE table_id = ? AND turn < ? GROUP BY turn"
    return [row[0] for row in await database.fetch(f"{sql} ORDER BY turn", table.id, table.turn)]


async def as_turn_began(database: Database, table: Table) -> Table:
    """A copy for looking at, without what has been played of the turn in hand."""
    while table.last and table.last.turn == table.turn and (previous := await previous_move(database, table)):
        table = replace(table, last=previous)
    return table
