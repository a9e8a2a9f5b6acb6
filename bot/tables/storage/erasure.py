"""Erasing a person's data, and a server's once the bot has left it."""

from collections.abc import Callable
from contextlib import suppress

from bot.tables import seats
from bot.tables.moves import CorruptGame
from bot.tables.storage.database import Database, StorageError
from bot.tables.storage.store import Store
from bot.tables.table import DAY

KEEP_AFTER_REMOVAL = 30 * DAY
LARGEST_REWRITE = 64 << 20  # Bytes. Rewriting the file holds up every move meanwhile.


async def _scrub(database: Database) -> None:
    """Rewrite the file. SQLite zeroes deleted rows, but not the copies that it left when it moved them."""
    ((size,),) = await database.fetch(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    if size <= LARGEST_REWRITE:
        with suppress(StorageError):  # It needs spare disk, and the erasure stands without it.
            await database.write("VACUUM")
    await database.empty_log()


async def forget(store: Store, user: int, now: float) -> None:
    database = store.database
    for (table_id,) in await database.fetch("SELECT table_id FROM members WHERE user = ?", user):
        try:
            async with store.edit(table_id) as table:
                seats.forget(table, user, now)
        except CorruptGame:
            # The person cannot be picked out of an unreadable record, and nobody can play it.
            await database.write("DELETE FROM tables WHERE id = ?", table_id)
    await database.write("DELETE FROM standings WHERE user = ?", user)
    await database.write("DELETE FROM preferences WHERE user = ?", user)
    await _scrub(database)


async def note_membership(database: Database, guild: int, now: float, *, member: bool) -> None:
    purge_at = None if member else now + KEEP_AFTER_REMOVAL
    await database.write("UPDATE guilds SET purge_at = ? WHERE id = ?", purge_at, guild)


async def reconcile(database: Database, is_member: Callable[[int], bool], now: float) -> None:
    """Catch up on the servers that added or removed the bot while it was offline."""
    for guild, purge_at in await database.fetch("SELECT id, purge_at FROM guilds"):
        if is_member(guild) != (purge_at is None):
            await note_membership(database, guild, now, member=is_member(guild))


async def purge(database: Database, is_member: Callable[[int], bool], now: float) -> float | None:
    """Erase the servers whose time is up, and say when the next one's is."""
    for (guild,) in await database.fetch("SELECT id FROM guilds WHERE purge_at <= ?", now):
        if is_member(guild):
            await note_membership(database, guild, now, member=True)
            continue
        async with database.transaction() as connection:
            for name, column in (("tables", "guild"), ("standings", "guild"), ("guilds", "id")):
                await connection.execute_fetchall(f"DELETE FROM {name} WHERE {column} = ?", (guild,))
        await _scrub(database)
    rows = await database.fetch("SELECT min(purge_at) FROM guilds WHERE purge_at IS NOT NULL")
    next_purge: float | None = rows[0][0]
    return next_purge
