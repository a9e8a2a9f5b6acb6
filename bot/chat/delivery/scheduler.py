"""Wakes for whatever the database says is due, a little at a time."""

import contextlib
import logging
import math

import discord

from bot.chat.delivery.worker import TableWorker
from bot.chat.support.services import Services, now
from bot.tables import timers
from bot.tables.storage import erasure, preferences
from bot.tables.storage.database import StorageError
from bot.tables.table import DAY

log = logging.getLogger(__name__)

# After downtime, owed posts drain well inside Discord's 50 requests a second, and reminders trickle.
WORK_A_SECOND = 15
TIMERS_AT_ONCE, TIMER_GAP = 5, 10
DISK_REST = 15  # Seconds to leave the disk alone after it has refused a write.
REMINDER_GAP = 10 * 60  # Between one person's reminders, however many tables wait for them.

_NEXT_DUE = """SELECT (SELECT min(work_at) FROM tables WHERE work_at IS NOT NULL),
    (SELECT min(timer_at) FROM tables WHERE timer_at IS NOT NULL),
    (SELECT min(purge_at) FROM guilds WHERE purge_at IS NOT NULL)"""


class Scheduler:
    def __init__(self, client: discord.Client, services: Services, courier: TableWorker) -> None:
        self._client, self._store, self._courier = client, services.store, courier
        self._tending = services.tending
        self._wake_at = math.inf
        self._timers_resume_at = 0.0
        self._quiet_until: dict[int | None, float] = {}  # Those just reminded.

    def expect(self, moment: float | None) -> None:
        """Be awake by then."""
        if moment is not None and moment < self._wake_at:
            self._wake_at = moment
            self._client.dispatch("alarm_set")

    async def run(self) -> None:
        await self._client.wait_until_ready()
        while True:
            self._wake_at = now() + DAY
            try:
                await self._ring()
            except Exception as error:
                if not isinstance(error, StorageError):
                    log.exception("The timers failed")
                self.expect(now() + DISK_REST)
            while (delay := self._wake_at - now()) > 0:
                with contextlib.suppress(TimeoutError):
                    await self._client.wait_for("alarm_set", timeout=max(delay, 0.01))

    async def _ring(self) -> None:
        if now() < (rested := self._courier.unsaved_at + DISK_REST):
            self.expect(rested)
            return
        database, busy = self._store.database, self._tending
        sql = "SELECT id FROM tables WHERE work_at <= ? ORDER BY work_at LIMIT ?"
        due = await database.fetch(sql, now(), WORK_A_SECOND + len(busy))
        for table_id in [table_id for (table_id,) in due if table_id not in busy][:WORK_A_SECOND]:
            self._courier.schedule(table_id)
        if now() >= self._timers_resume_at:
            self._quiet_until = {user: until for user, until in self._quiet_until.items() if now() < until}
            sql = "SELECT id FROM tables WHERE timer_at <= ? ORDER BY timer_at LIMIT ?"
            for (table_id,) in await database.fetch(sql, now(), TIMERS_AT_ONCE):
                self._timers_resume_at = now() + TIMER_GAP
                await self._ring_timer(table_id)
        await erasure.purge(database, lambda guild: self._client.get_guild(guild) is not None, now())

        ((work_at, timer_at, purge_at),) = await database.fetch(_NEXT_DUE)
        for moment, earliest in ((work_at, now() + 1), (timer_at, self._timers_resume_at), (purge_at, 0)):
            self.expect(None if moment is None else max(moment, earliest))

    async def _ring_timer(self, table_id: int) -> None:
        try:
            async with self._store.edit(table_id) as table:
                user = None if table.to_move is None else table.seats[table.to_move].user
                wishes, reminders = await preferences.load(self._store.database, user), table.reminders
                timers.ring(table, max(wishes.away_until, self._quiet_until.get(user, 0)), now())
            if table.reminders > reminders:
                self._quiet_until[user] = now() + REMINDER_GAP
        except StorageError:
            raise
        except Exception as error:
            await self._store.postpone_broken(table_id, error, now())
