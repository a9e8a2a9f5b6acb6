"""Loading tables, and changing each under its lock in one transaction."""

import asyncio
import logging
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import aiosqlite
import msgspec
from msgspec.structs import astuple, replace

from bot.tables import turn_clock
from bot.tables.moves import DECODING_ERRORS, CorruptGame, MoveRecord, decoder
from bot.tables.storage import limits, standings
from bot.tables.storage.archives import MOVE_COLUMNS
from bot.tables.storage.database import Database
from bot.tables.storage.leagues import LeagueStore
from bot.tables.table import DAY, NO_SERVER, Table
from engine.game import Refused
from engine.games import GAMES

log = logging.getLogger(__name__)

_SELECT = f"""SELECT id, guild, channel, record, {MOVE_COLUMNS}
    FROM tables LEFT JOIN moves ON table_id = id AND number = moves"""


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__("This channel already has a table. Use another channel or a thread.")


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__("I have no such table in this server.")


class TableListener(ABC):
    """Whatever acts on what a change has queued. In the bot, it is above all the `TableWorker`."""

    @abstractmethod
    def table_changed(self, table: Table) -> None:
        """Called once a change is committed."""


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


def _held_channel(table: Table) -> int | None:
    return table.channel if table.open and not table.parked else None


class Store:
    def __init__(self, database: Database, calendar: Callable[[], float] = time.time) -> None:
        """`calendar` dates finished games."""
        self.database = database
        self.leagues = LeagueStore(database)
        self.listeners: list[TableListener] = []
        self._calendar = calendar
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, table_id: int, guild: int | None = None) -> Table:
        """A table, which must be of this server if one is named."""
        sql = f"{_SELECT} WHERE id = ? AND guild = coalesce(?, guild)"
        if rows := await self.database.fetch(sql, table_id, guild):
            return _decode(rows[0])
        raise NoSuchTable

    async def in_channel(self, channel: int) -> Table | None:
        """The table that holds the channel or, failing that, the last to have come to it."""
        for clause in ("AND holds_channel", "ORDER BY arrival DESC LIMIT 1"):
            if rows := await self.database.fetch(f"{_SELECT} WHERE channel = ? {clause}", channel):
                return _decode(rows[0])
        return None

    async def open_tables(self, guild: int | None, user: int | None) -> dict[int, Table | None]:
        """The open tables at which a person plays or is asked to, or with no user all of a server's.

        With no server, it is theirs everywhere. A damaged one is None.
        """
        if user is None:
            rows = await self.database.fetch(f"{_SELECT} WHERE guild = ? AND open = 1", guild)
        else:
            where, values = ("", ()) if guild is None else ("AND guild = ?", (guild,))
            playing = f"SELECT table_id FROM members WHERE user = ? {where} AND playing >= 1"
            rows = await self.database.fetch(f"{_SELECT} WHERE id IN ({playing})", user, *values)
        tables: dict[int, Table | None] = {}
        for row in rows:
            try:
                tables[row[0]] = _decode(row)
            except CorruptGame:
                tables[row[0]] = None
        return tables

    async def create(self, table: Table) -> None:
        async with self.database.transaction() as connection:
            await self.insert(connection, table)
        self.tell_listeners(table)

    async def insert(self, connection: aiosqlite.Connection, table: Table) -> None:
        """Add a table in a transaction of the caller's, who then calls `tell_listeners`."""
        if table.guild != NO_SERVER:
            await limits.require_room(self.database, table.guild)
            await connection.execute_fetchall("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (table.guild,))
        sql = "INSERT INTO tables (guild, channel, open, record) VALUES (?, ?, 0, '')"
        async with connection.execute(sql, (table.guild, table.channel)) as cursor:
            table.id = cursor.lastrowid or 0
        await self._write(connection, table, arrived=True)
        await self._write_members(connection, table, {})
        if table.last:
            await self._write_moves(connection, table, -1)
            _log_progress(replace(table, status="lobby"), table)

    @asynccontextmanager
    async def edit(self, table_id: int, guild: int | None = None) -> AsyncIterator[Table]:
        """Lock and load a table; commit what the block did to it, unless the block raises."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            table = await self.load(table_id, guild)
            before, members = replace(table), _roles(table)
            yield table
            async with self.database.transaction() as connection:
                arrived = _held_channel(table) not in (None, _held_channel(before))
                await self._write(connection, table, arrived=arrived)
                if table.last is not before.last:
                    await self._write_moves(connection, table, before.last.number if before.last else -1)
                if _roles(table) != members:
                    await self._write_members(connection, table, members)
                if table.scored and not before.scored:
                    await standings.record(connection, table, self._calendar())
        _log_progress(before, table)
        self.tell_listeners(table)

    def tell_listeners(self, table: Table) -> None:
        for listener in self.listeners:
            listener.table_changed(table)

    async def _write(self, connection: aiosqlite.Connection, table: Table, *, arrived: bool) -> None:
        columns = {
            "channel": table.channel,
            "open": table.open,
            "holds_channel": _held_channel(table) is not None,
            "moves": table.last and table.last.number,
            "work_at": table.work_at,
            "timer_at": turn_clock.timer_due_at(table),
            "record": msgspec.json.encode(replace(table, last=None, superseded=[])),
        }
        sql = f"UPDATE tables SET ({', '.join(columns)}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
        try:
            await connection.execute_fetchall(sql, (*columns.values(), table.id))
        except sqlite3.IntegrityError:
            raise ChannelTaken from None
        if arrived:
            last = "SELECT max(arrival) FROM tables WHERE channel = ?"
            sql = f"UPDATE tables SET arrival = ({last}) + 1 WHERE id = ?"
            await connection.execute_fetchall(sql, (table.channel, table.id))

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
        self, connection: aiosqlite.Connection, table: Table, before: dict[int, int]
    ) -> None:
        await connection.execute_fetchall("DELETE FROM members WHERE table_id = ?", (table.id,))
        for user, role in _roles(table).items():
            if role == SEATED != before.get(user) and not table.league:
                await limits.require_seat(self.database, table.guild, user)
            row = table.id, user, table.guild, role
            await connection.execute_fetchall("INSERT INTO members VALUES (?, ?, ?, ?)", row)

    async def discard_damaged(self, table_id: int, user: int, *, moderator: bool) -> None:
        """Free the channel of a table whose record cannot be read. Its row stays, for the operator."""
        seated = "SELECT 1 FROM members WHERE table_id = ? AND user = ? AND playing = 1"
        if not moderator and not await self.database.fetch(seated, table_id, user):
            raise Refused("Only the people seated here, or a moderator, can end this game.")
        async with self.database.transaction() as connection:
            await connection.execute_fetchall(
                "UPDATE members SET playing = 0 WHERE table_id = ?", (table_id,)
            )
            await connection.execute_fetchall(
                "UPDATE tables SET (channel, open, holds_channel, work_at, timer_at) = (0, 0, 0, NULL, NULL) "
                "WHERE id = ?",
                (table_id,),
            )

    async def postpone_broken(self, table_id: int, now: float) -> None:
        """Leave a table that cannot be changed for a day, by when the operator may have mended it."""
        later = "UPDATE tables SET work_at = max(work_at, ?1), timer_at = max(timer_at, ?1) WHERE id = ?2"
        await self.database.write(later, now + DAY, table_id)


NAMED, SEATED, INVITED = range(3)  # What `members.playing` holds.


def _roles(table: Table) -> dict[int, int]:
    invited = table.invited + [seat.offered_to for seat in table.seats if seat.offered_to and table.open]
    return {
        user: SEATED if playing else INVITED if user in invited else NAMED
        for user, playing in table.members.items()
    }


def _log_progress(before: Table, table: Table) -> None:
    where = table.id, table.game, table.guild, table.channel
    if before.status == "lobby" and table.running:
        log.info("Table %d (%s, server %d, channel %d) began with %d seats", *where, len(table.seats))
    elif before.running and not table.open:
        how = f"ended early ({table.ending})" if table.ending else "finished"
        log.info("Table %d (%s, server %d, channel %d) %s after %d turns", *where, how, table.turn)
