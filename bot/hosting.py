"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import re
import signal
from pathlib import Path

import aiohttp
import discord
from filelock import FileLock, Timeout

from bot.app import create_bot
from bot.chat.handlers.lobby import PERMISSION_NAMES
from bot.chat.support.errors import describe_error
from bot.tables.storage.database import UnusableDatabase

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004  # How the gateway closes when the token is reset.
PERMISSIONS = discord.Permissions(**dict.fromkeys(PERMISSION_NAMES, True))
BAD_TOKEN = (
    "Discord did not accept DISCORD_TOKEN. Copy a fresh one from your application's Bot page "
    "(Reset Token) at https://discord.com/developers/applications. The client secret is not it."
)


class CannotConnect(Exception):
    """Discord is out of reach for now, and a later start may work."""


class BadToken(Exception):
    pass


def host(token: str, database: Path) -> None:
    if not re.fullmatch(r"[!-~]+", token):
        raise BadToken(BAD_TOKEN)
    lock = FileLock(f"{database}.lock", timeout=0, mode=0o600)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise UnusableDatabase(f"Another Parkbot is already running on {database}. Stop it first.") from None
    except OSError as error:
        raise UnusableDatabase(f"Cannot use the database {database}: {error}") from None
    try:
        asyncio.run(_run(token, database))
    except discord.LoginFailure:
        raise BadToken(BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == AUTHENTICATION_FAILED:
            raise BadToken(BAD_TOKEN) from None
        raise CannotConnect(
            f"Could not connect to Discord ({describe_error(error)}). Check the network."
        ) from None
    finally:
        lock.release()


async def _ration_logins(bot: discord.AutoShardedClient) -> None:
    """Discord resets a token that runs out of logins, so the last half are spread over the day."""
    shards, _, logins = await bot.http.get_bot_gateway()
    if logins["remaining"] < logins["total"] / 2:
        wait = logins["reset_after"] / 1000 / max(1, logins["remaining"] // shards)
        log.warning("Only %d logins are left for today. Connecting in %.0f s", logins["remaining"], wait)
        await asyncio.sleep(wait)


async def cancel_firmly(task: asyncio.Task[None]) -> None:
    """Python 3.11's `wait_for` swallows a cancellation that comes just as a shard connects."""
    while task.cancel():
        await asyncio.wait([task], timeout=1)


async def _run(token: str, database: Path) -> None:
    bot = create_bot(database)
    bot.shard_count = None  # type: ignore[assignment]  # Discord says how many.
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    async def connect() -> None:
        await bot.login(token)
        log.info("Logged in as %s, with games in %s", bot.user, database)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {invite}", flush=True)
        await _ration_logins(bot)
        await bot.connect()

    async with bot:
        connection, stopping = asyncio.create_task(connect()), asyncio.create_task(stop.wait())
        await asyncio.wait((connection, stopping), return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        log.info("Stopping")
        if not bot.shards:  # Still starting, and it must not open the database after we close it.
            await cancel_firmly(connection)
        await bot.close()
        connection.cancel()
