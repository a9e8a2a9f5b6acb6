"""Rangers' thinking, kept off the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

from engine.game import BaseAction
from engine.rangers import choose
from engine.rangers.ranger import Level

log = logging.getLogger(__name__)

SEARCH_TIMEOUT = 30  # Seconds; far past the worst search, so only a hung process meets it.


def _start_worker() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):  # Answering people comes first.
        os.nice(10)


class RangerPool:
    def __init__(self) -> None:
        self._workers = min(4, max(1, (os.cpu_count() or 1) - 1))
        self._free_workers = asyncio.Semaphore(self._workers)
        self._quick_turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, game: str, level: Level, view: object) -> BaseAction:
        if level == "hard":
            try:
                return await self._search(game, view)
            except Exception as error:
                # Not the error's text: a refusal names the cards in hand.
                log.warning("A ranger's search failed (%s); it plays at normal", type(error).__name__)
                level = "normal"
        # One thread at a time, so that many tables cannot crowd out the event loop or drawing.
        async with self._quick_turn:
            action: BaseAction = await asyncio.to_thread(choose, game, level, view)
            return action

    async def _search(self, game: str, view: object) -> BaseAction:
        async with self._free_workers:
            if self._pool is None:
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self._workers, context, _start_worker)
            pool = self._pool
            try:
                async with asyncio.timeout(SEARCH_TIMEOUT):
                    return await asyncio.wrap_future(pool.submit(choose, game, "hard", view))
            except Exception:
                if pool is self._pool:
                    self.close()
                raise

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            for process in list(pool._processes.values()):  # Python 3.11 has no public way to stop them.
                process.kill()
            pool.shutdown(wait=False, cancel_futures=True)
