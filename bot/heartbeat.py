"""A small file beside the database, by which the running bot tells `parkbot status` how it is."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

CHECK_EVERY = 1  # Seconds.
WRITE_EVERY = 60  # Unless something has changed; seldom, to spare an SD card.
STALE_AFTER = 3 * WRITE_EVERY


def _file(database: Path) -> Path:
    return Path(f"{database}.status")


async def beat(database: Path, is_connected: Callable[[], bool]) -> None:
    """Keep the file current until cancelled. An event loop that hangs lets it go stale."""
    written, written_at = None, 0.0
    while True:
        connected = is_connected()
        if connected != written or abs(time.time() - written_at) >= WRITE_EVERY:
            with suppress(OSError):  # A full disk must not stop the bot.
                await asyncio.to_thread(_write, _file(database), connected)
                written, written_at = connected, time.time()
        await asyncio.sleep(CHECK_EVERY)


def _write(file: Path, connected: bool) -> None:
    file.touch(mode=0o600)
    with file.open("r+b") as stream:  # In place, so that a reader never finds it empty.
        stream.write(b"1" if connected else b"0")


def is_connected(database: Path) -> bool | None:
    """What the bot last said, or None if it has been silent for too long."""
    file = _file(database)
    try:
        return file.read_bytes() == b"1" if time.time() - file.stat().st_mtime < STALE_AFTER else None
    except FileNotFoundError:
        return False
