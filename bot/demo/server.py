"""A simulated server with one channel, two people and the bot, shown in a browser until told to stop."""

import asyncio
import logging
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.demo.internals import LivePreview, catch_up_clock

PEOPLE = ("Ann", "Ben")
TOPIC = "Type /trek start or /trails start. Switch person with “Viewing as”."
WELCOME = """\
## Welcome to Parkbot
Type one of these in the box below, press Enter to pick it, then **click the arrow** to send it:
- `/trek start` for **Trekking the National Parks**
- `/trails start` for **Trails**, the shorter game

**Alone:** press **Add a ranger**, then **Begin**. On your turn, press **Play**.
**As two people:** switch to Ben with **Viewing as** at the top, press **Join**, then **Begin**. \
Switch back and forth, or give each person a tab.

`/trek rules` and `/trails rules` teach the games. `/trek end` or `/trails end` frees the channel for another.
-# This is the real bot in a simulated Discord. Its games are gone when you stop the demo."""
INSTRUCTIONS = """\
Parkbot's demo is at {url}
  1. Type /trek start or /trails start in the message box, press Enter, then click the arrow.
  2. Press Add a ranger, or switch person with "Viewing as" and press Join. Then press Begin.
  3. Press Play on your turn. Ctrl-C here stops the demo and forgets its games."""


@asynccontextmanager
async def open_demo(port: int | None, seed: int | None) -> AsyncIterator[LivePreview]:
    with TemporaryDirectory(prefix="parkbot-demo-") as folder:
        env = simcord.Env(create_bot(Path(folder, "parkbot.db"), seed=seed), settle_timeout=60)
        env.backend.bot_user.name = "Parkbot"
        catch_up_clock(env)
        try:
            await env.start()
            guild = env.create_guild("Parkbot demo")
            # The preview cannot show a thread. A voice channel's chat has none, so the bot offers none.
            channel = guild.create_voice_channel("games")
            env.backend.get_channel(channel.id).topic = TOPIC
            people = tuple(guild.add_member(env.create_user(name)) for name in PEOPLE)
            env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)
            await env.settle()
            preview = LivePreview(channel, people, port)
            async with preview:
                clock = asyncio.create_task(preview.keep_time())
                try:
                    yield preview
                finally:
                    clock.cancel()
        finally:
            await env.bot.close()
            await env.shutdown()


async def _run(port: int | None, browser: bool, seed: int | None) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with open_demo(port, seed) as preview:
        print(INSTRUCTIONS.format(url=preview.url), flush=True)
        if browser:  # With some browsers, `open` returns only when they quit.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        endings = map(asyncio.create_task, (stop.wait(), preview.wait_closed()))
        await asyncio.wait(set(endings), return_when=asyncio.FIRST_COMPLETED)


def run_demo(port: int | None, browser: bool, seed: int | None) -> None:
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # It warns that voice is not installed.
    try:
        asyncio.run(_run(port, browser, seed))
    except simcord.SetupError as error:
        if isinstance(error.__cause__, OSError):
            sys.exit(f"Port {port} is taken or not allowed. Choose another, or leave out --port.")
        raise
