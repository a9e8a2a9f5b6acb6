"""`parkbot demo`: serve the page until told to stop."""

import asyncio
import logging
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.demo.web import LOOPBACK, serving
from bot.demo.world import open_world

INSTRUCTIONS = """\
Parkbot's demo is at {url}
Click a game there to play it. Ctrl-C here stops the demo and forgets its games."""


async def _run(listener: socket.socket, database: Path, browser: bool, seed: int | None) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with open_world(lambda: create_bot(database, seed=seed)) as world, serving(world, listener) as url:
        print(INSTRUCTIONS.format(url=url), flush=True)
        if browser:  # With some browsers, `open` returns only when they quit.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await stop.wait()


def run_demo(port: int | None, browser: bool, seed: int | None) -> None:
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # It warns that voice is not installed.
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError:
        sys.exit(f"Port {port} is taken or not allowed. Choose another, or leave out --port.")
    with listener, TemporaryDirectory(prefix="parkbot-demo-") as folder:
        asyncio.run(_run(listener, Path(folder, "parkbot.db"), browser, seed))
