"""The whole bot, put together."""

import asyncio
import hashlib
import json
import logging
from pathlib import Path

import discord
from discord import app_commands

from bot.chat.delivery.reminders import Reminders
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.delivery.worker import TableWorker
from bot.chat.routing.clicks import on_click
from bot.chat.routing.commands import game_group
from bot.chat.routing.parks import parks_group
from bot.chat.support.registry import load_presenters
from bot.chat.support.request import Request, serve
from bot.chat.support.services import Services, now
from bot.tables.storage import erasure, registrations
from bot.tables.storage.database import Database
from bot.tables.storage.store import Store
from engine.game import Refused
from engine.games import GAMES

log = logging.getLogger(__name__)

SHUTDOWN_PATIENCE = 5


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Commands handle their own errors, so this is one that never reached its command."""
        log.warning("A command could not be read: %s", type(error).__name__)

        async def refuse(request: Request) -> None:
            raise Refused("I could not read that command. Pick it afresh from Discord's list, and try again.")

        if interaction.type is discord.InteractionType.application_command:
            await serve(interaction, refuse)


class Parkbot(discord.AutoShardedClient):
    def __init__(self, database: Path, seed: int | None) -> None:
        # One shard until `bot.hosting` lets Discord choose; a simulated Discord cannot be asked.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
            guild_ready_timeout=0.5,
        )
        self.database = Database(database)
        presenters = load_presenters()
        self.services = Services(Store(self.database), presenters, seed)
        self.scheduler = Scheduler(self)
        self.worker = TableWorker(self, self.services, self.scheduler)
        self.services.store.listeners.append(self.worker)
        self._scheduler_task: asyncio.Task[None] | None = None
        self.tree = Tree(self, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
        self.tree.add_command(parks_group())
        for name, game in GAMES.items():
            self.tree.add_command(game_group(game, presenters[name]))

    async def setup_hook(self) -> None:
        await self.database.open()
        await self._register_commands()
        jobs = (self.worker.resume_due, Reminders(self.services).fire_due, self._purge_servers)
        self._scheduler_task = asyncio.create_task(self.scheduler.run(jobs))

    async def _register_commands(self) -> None:
        """Register the commands if ours or Discord's have changed. Discord allows only so many a day."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]

        def digest(theirs: list[app_commands.AppCommand]) -> str:
            both = json.dumps([ours, sorted(command.id for command in theirs)], sort_keys=True)
            return hashlib.sha256(both.encode()).hexdigest()

        application = self.application_id or 0
        if not await registrations.is_current(
            self.database, application, digest(await self.tree.fetch_commands())
        ):
            await registrations.remember(self.database, application, digest(await self.tree.sync()))
            log.info("Registered the slash commands")

    async def close(self) -> None:
        if self._scheduler_task:
            self._scheduler_task.cancel()
        await self.services.stop(SHUTDOWN_PATIENCE)
        await self.database.close()
        await super().close()

    def _is_member(self, guild: int) -> bool:
        """Whether the bot is in a server. One that is having an outage is still listed."""
        return self.get_guild(guild) is not None

    async def _purge_servers(self) -> float | None:
        return await erasure.purge(self.database, self._is_member, now())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_click(interaction)

    async def on_ready(self) -> None:
        log.info("Ready (servers: %d, shards: %d)", len(self.guilds), len(self.shards))
        await erasure.reconcile(self.database, self._is_member, now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await erasure.note_membership(self.database, guild.id, now(), member=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await erasure.note_membership(self.database, guild.id, now(), member=False)


def create_bot(database: Path, *, seed: int | None = None) -> Parkbot:
    """The bot, not yet connected. A seed makes its games repeatable, for tests."""
    return Parkbot(database, seed)
