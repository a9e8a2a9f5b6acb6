"""What every command, click and post works with."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from io import BytesIO
from random import Random, SystemRandom

import discord
from PIL.Image import Image

from bot.chat.support import text
from bot.chat.support.presenter import AnyPresenter
from bot.chat.support.ranger_pool import RangerPool
from bot.chat.support.rate_limits import RateLimits
from bot.drawing.encoding import encode
from bot.drawing.people import Person
from bot.tables.storage.store import Store
from bot.tables.table import Table


def now() -> float:
    return discord.utils.utcnow().timestamp()


def people(table: Table) -> list[Person]:
    return [Person(seat.name, seat.account, seat.ranger is not None) for seat in table.seats]


@dataclass
class Services:
    store: Store
    presenters: dict[str, AnyPresenter]
    seed: int | None
    rangers: RangerPool = field(default_factory=RangerPool)
    drawing: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "drawing"))
    # A replay takes seconds, and must not hold up boards.
    replays: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "replays"))
    tasks: set[asyncio.Task[None]] = field(default_factory=set)  # What a shutdown waits for.
    workers: dict[int, asyncio.Task[None]] = field(default_factory=dict)  # TableWorker's tasks, by table.
    pictures_waiting: int = 0
    stopping: bool = False
    rate_limits: RateLimits = field(default_factory=RateLimits)

    def chance_for(self, table: Table) -> Random:
        return SystemRandom() if self.seed is None else Random(f"{self.seed}:{table.id}")

    def track(self, task: asyncio.Task[None] | None) -> None:
        if task:
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

    async def picture(self, name: str, alt_text: str, draw: Callable[[], Image]) -> discord.File:
        self.pictures_waiting += 1
        try:
            data = await asyncio.get_running_loop().run_in_executor(self.drawing, lambda: encode(draw()))
        finally:
            self.pictures_waiting -= 1
        return discord.File(
            BytesIO(data), f"{name}.png", description=text.clip(alt_text, text.ALT_TEXT_LIMIT)
        )

    async def stop(self, patience: float) -> None:
        """Let work in hand finish; whatever does not is in the database for the next start."""
        self.stopping = True
        if self.tasks:
            _, late = await asyncio.wait(self.tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        self.rangers.close()
        for executor in (self.drawing, self.replays):
            executor.shutdown(wait=False, cancel_futures=True)
