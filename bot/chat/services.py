"""What every command, click and post works with."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from random import Random, SystemRandom
from typing import Any

import discord
from discord.app_commands import Cooldown
from PIL.Image import Image

from bot.chat import text
from bot.chat.presenter import AnyPresenter
from bot.drawing.encoding import encode
from bot.drawing.people import Person
from bot.tables.rangers import Rangers
from bot.tables.store import Store
from bot.tables.table import Table
from engine.game import Refused

# Uses a minute, for each person.
RATES = {"start": 20, "hint": 30, "replay": 3, "offer": 5, "move": 5, "forget": 2}
REMEMBERED = 4096


def now() -> float:
    return discord.utils.utcnow().timestamp()


def people(table: Table) -> list[Person]:
    return [Person(seat.name, seat.account, seat.ranger is not None) for seat in table.seats]


@dataclass
class Services:
    store: Store
    presenters: dict[str, AnyPresenter]
    seed: int | None
    rangers: Rangers = field(default_factory=Rangers)
    drawing: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "drawing"))
    # A replay takes seconds, and must not hold up boards.
    filming: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "filming"))
    tasks: set[asyncio.Task[Any]] = field(default_factory=set)  # What a shutdown waits for.
    stopping: bool = False
    _cooldowns: dict[tuple[int, str], Cooldown] = field(default_factory=dict)
    _answered: deque[int] = field(default_factory=lambda: deque(maxlen=REMEMBERED))

    def chance_for(self, table: Table) -> Random:
        return SystemRandom() if self.seed is None else Random(f"{self.seed}:{table.id}")

    def track(self, task: asyncio.Task[Any] | None) -> None:
        if task:
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

    async def picture(self, name: str, alt_text: str, draw: Callable[[], Image]) -> discord.File:
        data = await asyncio.get_running_loop().run_in_executor(self.drawing, lambda: encode(draw()))
        return discord.File(
            BytesIO(data), f"{name}.png", description=text.clip(alt_text, text.ALT_TEXT_LIMIT)
        )

    def ration(self, user: int, command: str) -> None:
        cooldown = self._cooldowns.pop((user, command), None) or Cooldown(RATES[command], 60)
        self._cooldowns[user, command] = cooldown
        if len(self._cooldowns) > REMEMBERED:
            del self._cooldowns[next(iter(self._cooldowns))]
        if wait := cooldown.update_rate_limit(now()):
            limit = f"`{command}` is limited to {RATES[command]} a minute."
            raise Refused(f"{limit} Try again in {math.ceil(wait)} s.")

    @contextmanager
    def once(self, message: int) -> Iterator[None]:
        """Refuse a second click on a private message, where no table's version can tell it from the first."""
        if message in self._answered:
            raise Refused("You have already pressed that.")
        self._answered.append(message)
        try:
            yield
        except Exception:
            self._answered.remove(message)
            raise

    async def stop(self, patience: float) -> None:
        """Let work in hand finish; whatever does not is in the database for the next start."""
        self.stopping = True
        if self.tasks:
            _, late = await asyncio.wait(self.tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        self.rangers.close()
        for executor in (self.drawing, self.filming):
            executor.shutdown(wait=False, cancel_futures=True)
