"""Plays, wins, best scores and ratings, by server and game."""

import aiosqlite
from msgspec import Struct
from msgspec.structs import astuple
from openskill.models import PlackettLuce

from bot.tables.storage.database import Database
from bot.tables.table import Table

_MODEL = PlackettLuce()
_SELECT = "SELECT guild, game, user, name, plays, wins, best, rated, mu, sigma FROM standings"


class Standing(Struct):
    guild: int
    game: str
    user: int
    name: str = ""
    plays: int = 0
    wins: int = 0
    best: int = 0
    rated: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, scaled to start at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


async def record(connection: aiosqlite.Connection, table: Table) -> None:
    """Count a finished game, in the transaction that finishes it."""
    outcome = table.outcome()
    people, ranks = [], []
    for seat, rank, total in zip(table.seats, outcome.ranks, outcome.totals, strict=True):
        if seat.user is not None:
            key = table.guild, table.game, seat.user
            rows = await connection.execute_fetchall(f"{_SELECT} WHERE (guild, game, user) = (?, ?, ?)", key)
            standing = next((Standing(*row) for row in rows), Standing(*key))
            standing.name = seat.name
            standing.plays += 1
            standing.wins += rank == 1
            standing.best = max(standing.best, 0 if seat.resigned else total)
            people.append(standing)
            ranks.append(float(rank))
    if len(people) > 1:
        teams = _MODEL.rate([[_MODEL.rating(person.mu, person.sigma)] for person in people], ranks=ranks)
        for person, (rating,) in zip(people, teams, strict=True):
            person.rated, person.mu, person.sigma = person.rated + 1, rating.mu, rating.sigma
    await connection.executemany(
        "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(astuple, people)
    )


async def of_person(database: Database, guild: int, user: int) -> list[Standing]:
    sql = f"{_SELECT} INDEXED BY standings_by_user WHERE user = ? AND guild = ?"
    return [Standing(*row) for row in await database.fetch(sql, user, guild)]


async def leaders(database: Database, guild: int, game: str, count: int) -> list[Standing]:
    sql = f"{_SELECT} WHERE guild = ? AND game = ? AND rated ORDER BY mu - 3 * sigma DESC LIMIT ?"
    return [Standing(*row) for row in await database.fetch(sql, guild, game, count)]
