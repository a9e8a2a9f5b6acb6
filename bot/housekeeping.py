"""Keeping a busy process from growing slow or large as it runs."""

import asyncio
import ctypes
import platform

from discord.app_commands import Cooldown
from discord.http import HTTPClient

SECONDS_BETWEEN_SWEEPS = 10
SECONDS_BETWEEN_TRIMS = 60


def sweep_buckets_seldom(http: HTTPClient) -> None:
    """Have discord.py drop its idle rate-limit buckets at intervals.

    It would look through them all for each new channel, which with thousands in play takes milliseconds.
    """
    pause = Cooldown(1, SECONDS_BETWEEN_SWEEPS)

    def sweep() -> None:
        if pause.update_rate_limit() is None:
            HTTPClient._try_clear_expired_ratelimits(http)

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]


async def keep_trimming_heap() -> None:
    """Hand freed memory back to the system, which glibc does by itself only at the end of its heap.

    Small things that last are scattered among large buffers that do not, and the holes between them add up.
    """
    while platform.libc_ver()[0] == "glibc":
        await asyncio.sleep(SECONDS_BETWEEN_TRIMS)
        await asyncio.to_thread(ctypes.CDLL(None).malloc_trim, 0)
