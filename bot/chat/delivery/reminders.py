"""Firing tables' timers, a few at a time."""

from bot.chat.support.errors import log_failure
from bot.chat.support.services import Services, now
from bot.tables import timers
from bot.tables.storage import agenda, preferences
from bot.tables.storage.database import StorageError

TIMERS_AT_ONCE, TIMER_GAP = 5, 10
REMINDER_GAP = 10 * 60  # Between one person's reminders, however many tables wait for them.


class Reminders:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._resume_at = 0.0
        self._quiet_until: dict[int | None, float] = {}  # Those just reminded.

    async def fire_due(self) -> float | None:
        """The scheduler's job: fire the timers that are longest due."""
        database = self._store.database
        if now() >= self._resume_at:
            self._quiet_until = {user: until for user, until in self._quiet_until.items() if now() < until}
            for table_id in await agenda.due(database, "timer_at", now(), TIMERS_AT_ONCE):
                self._resume_at = now() + TIMER_GAP
                await self._fire(table_id)
        moment = await agenda.next_due(database, "timer_at")
        return None if moment is None else max(moment, self._resume_at)

    async def _fire(self, table_id: int) -> None:
        try:
            async with self._store.edit(table_id) as table:
                user = None if table.to_move is None else table.seats[table.to_move].user
                wishes, reminders = await preferences.load(self._store.database, user), table.reminders
                timers.fire(table, max(wishes.away_until, self._quiet_until.get(user, 0)), now())
            if table.reminders > reminders:
                self._quiet_until[user] = now() + REMINDER_GAP
        except StorageError:
            raise
        except Exception as error:
            log_failure(table_id, error)
            await self._store.postpone_broken(table_id, now())
