"""Which tips a newcomer has been shown."""

from collections.abc import Mapping

from bot.tables.storage.database import Database


async def take_unseen(database: Database, user: int, game: str, tips: Mapping[str, str]) -> str:
    """The first of these that is new to this person, noted as seen. After their first game, none is."""
    if not tips or await database.fetch(
        "SELECT 1 FROM results WHERE user = ? AND game = ? LIMIT 1", user, game
    ):
        return ""
    rows = await database.fetch("SELECT name FROM tips WHERE user = ? AND game = ?", user, game)
    seen = {name for (name,) in rows}
    for name, tip in tips.items():
        if name not in seen:
            await database.write("INSERT OR IGNORE INTO tips VALUES (?, ?, ?)", user, game, name)
            return tip
    return ""
