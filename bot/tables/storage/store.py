"""Loading tables, and changing each under its lock in one transaction."""

import asyncio
import logging
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import aiosqlite
import msgspec
from msgspec.structs import astuple, replace

from bot.tables.moves import DECODING_ERRORS, CorruptGame, MoveRecord, decoder
from bot.tables.storage import limits, standings
from bot.tables.storage.database import Database
from bot.tables.storage.history import MOVE_COLUMNS
from bot.tables.table import DAY, Table
from engine.game import Refused
from engine.games import GAMES

log = logging.getLogger(__name__)


_SELECT = f"""SELECT id, guild, channel, record, {MOVE_COLUMNS}
    FROM tables LEFT JOIN moves ON table_id = id AND number = moves"""


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__("This channel already has a table. Use another channel or a thread.")


def _decode(row: aiosqlite.Row) -> Table:
    table_id, guild, channel, record, *move = row
    try:
        table: Table = decoder(Table).decode(record)
        if table.game not in GAMES or (table.running and len(table.seats) not in table.rules.players):
            raise msgspec.ValidationError("no such game can be played")
    except DECODING_ERRORS as error:
        log.warning("Table %d is damaged", table_id)
        raise CorruptGame(table_id) from error
    table.id, table.guild, table.channel = table_id, guild, channel
    table.last = None if move[0] is None else MoveRecord(*move)
    return table


class TableListener(ABC):
    """Whatever sends the posts that a change has queued. In the bot, it is the `TableWorker`."""

    @abstractmethod
    def table_changed(self, table: Table) -> None:
        """Called once a change is committed."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.listeners: list[TableListener] = []
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, table_id: int, guild: int | None = None) -> Table:
        """A table, which must be of this server if one is named."""
        sql = f"{_SELECT} WHERE id = ? AND guild = coalesce(?, guild)"
        if rows := await self.database.fetch(sql, table_id, guild):
            return _decode(rows[0])
        raise Refused("I have no such table in this server.")

    async def in_channel(self, channel: int) -> Table | None:
        """The channel's open table or, failing that, its latest."""
        for clause in ("AND open", "ORDER BY id DESC LIMIT 1"):
            if rows := await self.database.fetch(f"{_SELECT} WHERE channel = ? {clause}", channel):
                return _decode(rows[0])
        return None

    async def open_tables(self, guild: int, user: int | None) -> dict[int, Table | None]:
        """A person's open tables in a server, or with no user all of them. A damaged one is None."""
        if user is None:
            rows = await self.database.fetch(f"{_SELECT} WHERE guild = ? AND open = 1", guild)
        else:
            playing = "SELECT table_id FROM members WHERE user = ? AND guild = ? AND playing = 1"
            rows = await self.database.fetch(f"{_SELECT} WHERE id IN ({playing})", user, guild)
        tables: dict[int, Table | None] = {}
        for row in rows:
            try:
                tables[row[0]] = _decode(row)
            except CorruptGame:
                tables[row[0]] = None
        return tables

    async def create(self, table: Table) -> None:
        async with self.database.transaction() as connection:
            await limits.require_room(self.database, table.guild)
            await connection.execute_fetchall("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (table.guild,))
            ((table.id,),) = await connection.execute_fetchall(
                "INSERT INTO tables (guild, channel, open, record) VALUES (?, ?, 0, '') RETURNING id",
                (table.guild, table.channel),
            )
            await self._write(connection, table)
            await self._write_members(connection, table, {})
        self._tell_listeners(table)

    @asynccontextmanager
    async def edit(self, table_id: int, guild: int | None = None) -> AsyncIterator[Table]:
        """Lock and load a table; commit what the block did to it, unless the block raises."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            table = await self.load(table_id, guild)
            last, members, status = table.last, table.members, table.status
            yield table
            async with self.database.transaction() as connection:
                await self._write(connection, table)
                if table.last is not last:
                    await self._write_moves(connection, table, last.number if last else -1)
                if table.members != members:
                    await self._write_members(connection, table, members)
                if table.status == "finished" and status != "finished":
                    await standings.record(connection, table)
        self._tell_listeners(table)

    def _tell_listeners(self, table: Table) -> None:
        for listener in self.listeners:
            listener.table_changed(table)

    async def _write(self, connection: aiosqlite.Connection, table: Table) -> None:
        record = msgspec.json.encode(replace(table, last=None, superseded=[]))
        number = table.last and table.last.number
        try:
            await connection.execute_fetchall(
                "UPDATE tables SET (channel, open, moves, work_at, timer_at, record) = (?, ?, ?, ?, ?, ?) "
                "WHERE id = ?",
                (table.channel, table.open, number, table.work_at, table.timer_at, record, table.id),
            )
        except sqlite3.IntegrityError:
            raise ChannelTaken from None

    async def _write_moves(self, connection: aiosqlite.Connection, table: Table, saved: int) -> None:
        """Add the moves after number `saved`, or delete those that were undone."""
        assert table.last
        if table.last.number < saved:
            undone = "DELETE FROM moves WHERE table_id = ? AND number > ?"
            await connection.execute_fetchall(undone, (table.id, table.last.number))
        for move in (*table.superseded, table.last):
            if move.number > saved:
                made = f"INSERT INTO moves (table_id, {MOVE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
                await connection.execute_fetchall(made, (table.id, *astuple(move)))

    async def _write_members(
        self, connection: aiosqlite.Connection, table: Table, before: dict[int, bool]
    ) -> None:
        await connection.execute_fetchall("DELETE FROM members WHERE table_id = ?", (table.id,))
        for user, playing in table.members.items():
            if playing and not before.get(user):
                await limits.require_seat(self.database, table.guild, user)
            row = table.id, user, table.guild, playing
            await connection.execute_fetchall("INSERT INTO members VALUES (?, ?, ?, ?)", row)

    async def discard_damaged(self, table_id: int, user: int, *, moderator: bool) -> None:
        """Free the channel of a table whose record cannot be read. Its row stays, for the operator."""
        seated = "SELECT 1 FROM members WHERE table_id = ? AND user = ? AND playing"
        if not moderator and not await self.database.fetch(seated, table_id, user):
            raise Refused("Only the people seated here, or a moderator, can end this game.")
        async with self.database.transaction() as connection:
            await connection.execute_fetchall(
                "UPDATE members SET playing = 0 WHERE table_id = ?", (table_id,)
            )
            await connection.execute_fetchall(
                "UPDATE tables SET (channel, open, work_at, timer_at) = (0, 0, NULL, NULL) WHERE id = ?",
                (table_id,),
            )

    async def postpone_broken(self, table_id: int, now: float) -> None:
        """Leave a table that cannot be changed for a day, by when the operator may have mended it."""
        later = "UPDATE tables SET work_at = max(work_at, ?1), timer_at = max(timer_at, ?1) WHERE id = ?2"
        await self.database.write(later, now + DAY, table_id)
