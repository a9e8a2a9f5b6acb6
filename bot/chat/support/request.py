"""One command or click: acknowledged first, answered in private, and never left without a word."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

import discord
from discord import app_commands

from bot.chat.support import text
from bot.chat.support.controls import Row, view_of
from bot.chat.support.errors import DISCORD_ERRORS, describe_error
from bot.chat.support.services import Services, now
from bot.tables.moves import CorruptGame
from bot.tables.storage.database import StorageError
from bot.tables.storage.store import Store
from bot.tables.table import Member, Table
from bot.tables.turns import NotYourTurn
from engine.game import Refused

log = logging.getLogger(__name__)

Values = TypeVarTuple("Values")
Prepared = TypeVar("Prepared")
Value = TypeVar("Value", str, int)

TOKEN_IS_SPENT = (401, 404, 429)  # After these, another try at an answer fails too.
POST_PATIENCE = 10
UNEXPECTED = "Something went wrong on my side. The game is saved; press **Play** to see where it stands."


def cannot_post(table: Table) -> str:
    if not (table.failures and table.outbox):
        return ""
    return (
        "⚠️ I could not post in this table's channel, and will keep trying. Check that I may send messages "
        "there; in a private thread, mention me to let me in. "
        f"Or use `/parks move table:{table.id}` elsewhere."
    )


class HasServices(Protocol):
    services: Services


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = cast(HasServices, interaction.client).services
        self.store: Store = self.services.store
        self.user = interaction.user.id
        self.channel = interaction.channel_id or 0
        self.is_click = interaction.message is not None
        self.is_private_click = interaction.message is not None and interaction.message.flags.ephemeral
        # Whether there is a private message of ours to fill in or replace.
        self._has_original = self.is_private_click or not self.is_click

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refused("That command works in a server, not in a direct message.")
        return self.interaction.guild_id

    @property
    def member(self) -> Member:
        return Member(self.user, self.interaction.user.display_name, self.interaction.user.name)

    @property
    def can_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    def moderates(self, channel: int | None) -> bool:
        """Whether this user may moderate `channel`. Rights granted only here do not count elsewhere."""
        user = self.interaction.user
        if not isinstance(user, discord.Member):
            return False
        rights = self.interaction.permissions if channel == self.channel else user.guild_permissions
        return rights.manage_messages or rights.manage_guild

    def rate_limit(self, command: str) -> None:
        self.services.rate_limits.spend(self.user, command, now())

    async def table_here(self, game: str) -> Table:
        table = await self.store.in_channel(self.channel)
        if table and table.game == game:
            return table
        if table and table.open:
            raise Refused(f"This channel's table is playing {table.rules.title}. Use `/{table.game}` here.")
        own = (await self.store.open_tables(self.guild, self.user)).values()
        elsewhere = " `/parks games` lists yours." if any(t and t.game == game for t in own) else ""
        raise Refused(f"There is no game in this channel.{elsewhere} Open one with `/{game} start`.")

    async def posting_problem(self, table: Table) -> str:
        """Wait for a table's queued posts, and say if it failed: permissions do not tell all."""
        if task := self.services.workers.get(table.id):
            await asyncio.wait([task], timeout=POST_PATIENCE)
        return cannot_post(await self.store.load(table.id))

    async def reply(self, content: str, rows: Sequence[Row] = (), file: discord.File | None = None) -> None:
        """Answer in private, in place of the private message that was clicked, if one was."""
        *earlier, last = text.pages(content)
        for page in earlier:
            await self._send(page, (), None)
        await self._send(last, rows, file)

    async def reply_separately(self, content: str) -> None:
        """Answer in private, leaving a clicked message as it is."""
        if self.is_click:
            self._has_original = False
        await self.reply(content)

    async def reply_if_private(self, content: str) -> None:
        """Say that it is done, unless the click was on a public post, which shows as much."""
        if self._has_original:
            await self.reply(content)

    async def _send(self, content: str, rows: Sequence[Row], file: discord.File | None) -> None:
        files = [file] if file else []
        if self._has_original:
            self._has_original = False
            await self.interaction.edit_original_response(
                content=content, view=view_of(rows), attachments=files
            )
        else:
            await self.interaction.followup.send(content, view=view_of(rows), files=files, ephemeral=True)


async def serve(
    interaction: discord.Interaction, handle: Callable[[Request, *Values], Awaitable[None]], *values: *Values
) -> None:
    """Serve a command or click with `handle(request, *values)`."""
    await _serve(interaction, lambda request, _: handle(request, *values), lambda _: asyncio.sleep(0))


async def _serve(
    interaction: discord.Interaction,
    handle: Callable[[Request, Prepared], Awaitable[None]],
    prepare: Callable[[Request], Awaitable[Prepared]],
) -> None:
    """Acknowledge, then handle. `prepare` runs meanwhile, so it reads the game as the request found it."""
    request = Request(interaction)
    request.services.track(asyncio.current_task())
    acknowledged, prepared = await asyncio.gather(
        interaction.response.defer(ephemeral=True, thinking=not request.is_click),
        prepare(request),
        return_exceptions=True,
    )
    try:
        if isinstance(acknowledged, BaseException):
            raise acknowledged
        try:
            if request.services.stopping:
                raise Refused("I am restarting, so that changed nothing. Try again in a minute.")
            if isinstance(prepared, BaseException):
                raise prepared
            await handle(request, prepared)
        except NotYourTurn as refusal:
            waiting_for = text.names(refusal.table)[refusal.table.to_move or 0]
            await request.reply_separately(f"It is not your turn: we are waiting for {waiting_for}.")
        except (Refused, StorageError, CorruptGame) as refusal:
            await request.reply_separately(str(refusal))
        except DISCORD_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status in TOKEN_IS_SPENT:
                raise
            log.warning("An answer did not get through: %s", describe_error(error))
            await request.reply_separately(UNEXPECTED)
        except Exception:
            log.exception("A command or click failed")
            await request.reply_separately(UNEXPECTED)
    except DISCORD_ERRORS as error:
        log.warning("Could not answer an interaction: %s", describe_error(error))


async def serve_table(
    interaction: discord.Interaction,
    game: str,
    handle: Callable[[Request, Table, *Values], Awaitable[None]],
    *values: *Values,
) -> None:
    """Serve a command about this channel's table with `handle(request, table, *values)`."""
    await _serve(interaction, lambda r, table: handle(r, table, *values), lambda r: r.table_here(game))


async def view_for_suggestions(interaction: discord.Interaction, game: str) -> tuple[Any, list[str]] | None:
    """The asker's own view and the players' names, if they are seated at a running game here."""
    try:
        table = await Request(interaction).store.in_channel(interaction.channel_id or 0)
        if table and table.game == game and table.running:
            seat = table.seat_of(interaction.user.id)
            if seat is not None:
                return table.rules.view(table.state(), seat), text.plain_names(table)
    except CorruptGame:
        pass  # The command itself will say so.
    return None


def suggestions(pairs: Sequence[tuple[str, Value]]) -> list[app_commands.Choice[Value]]:
    return [app_commands.Choice(name=text.clip(label, 100), value=value) for label, value in pairs[:25]]
