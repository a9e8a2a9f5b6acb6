"""Counting unanswered invitations, so that nobody can be pestered with them."""

from bot.tables.storage.database import Database
from bot.tables.table import DAY

MOST_UNANSWERED = 3  # From one person to another, until a day has passed since the last.


async def may_invite(database: Database, host: int, guest: int, now: float) -> bool:
    sql = "SELECT 1 FROM invitations WHERE guest = ? AND host = ? AND until > ? AND unanswered >= ?"
    return not await database.fetch(sql, guest, host, now, MOST_UNANSWERED)


async def note_sent(database: Database, host: int, guest: int, now: float) -> None:
    async with database.transaction() as connection:
        await connection.execute_fetchall("DELETE FROM invitations WHERE until <= ?", (now,))
        await connection.execute_fetchall(
            "INSERT INTO invitations VALUES (?1, ?2, 1, ?3) "
            "ON CONFLICT (guest, host) DO UPDATE SET unanswered = unanswered + 1, until = ?3",
            (guest, host, now + DAY),
        )


async def note_answer(
    database: Database, guest: int, hosts: list[int], now: float, *, accepted: bool
) -> None:
    """Accepting clears these hosts' counts, and declining bars them for a day."""
    async with database.transaction() as connection:
        for host in hosts:
            await connection.execute_fetchall(
                "UPDATE invitations SET unanswered = ?, until = ? WHERE guest = ? AND host = ?",
                (0 if accepted else MOST_UNANSWERED, now + DAY, guest, host),
            )
