"""How a person wants to hear of their turns."""

from typing import Literal

from msgspec import Struct

from bot.tables.storage.database import Database

Pings = Literal["channel", "dm", "off"]


class Preferences(Struct):
    pings: Pings = "channel"
    away_until: float = 0


async def load(database: Database, user: int | None) -> Preferences:
    rows = await database.fetch("SELECT pings, away_until FROM preferences WHERE user = ?", user)
    return Preferences(*rows[0]) if rows else Preferences()


async def save(database: Database, user: int, wishes: Preferences) -> None:
    """Nothing is kept about someone who wants the defaults."""
    if wishes == Preferences():
        await database.write("DELETE FROM preferences WHERE user = ?", user)
    else:
        sql = "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)"
        await database.write(sql, user, wishes.pings, wishes.away_until)
