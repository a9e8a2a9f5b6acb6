"""Follows up each committed change to a table: plays its rangers' turns, then sends its outbox."""

import asyncio
import contextlib
import logging

import discord

from bot.chat.delivery import posts
from bot.chat.delivery.messages import OutgoingMessage
from bot.chat.delivery.scheduler import REST_AFTER_FAILURE, Scheduler
from bot.chat.support import text
from bot.chat.support.controls import view_of
from bot.chat.support.errors import DISCORD_ERRORS, describe_error, log_failure
from bot.chat.support.services import Services, now
from bot.tables import timers, turns
from bot.tables.storage import agenda
from bot.tables.storage.database import StorageError
from bot.tables.storage.store import TableListener
from bot.tables.table import PendingPost, Post, Table

log = logging.getLogger(__name__)

# Missing permissions, too large, and uploads limited in this server.
NO_FILES = (50013, 40005, 400001)
# A backlog drains at this rate, well inside Discord's 50 requests a second.
TABLES_A_SECOND = 15


class TableWorker(TableListener):
    """Each table has at most one task, so its posts keep their order and it holds up no other."""

    def __init__(self, client: discord.Client, services: Services, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._client, self._services, self._store = client, services, services.store
        self._changed: set[int] = set()  # Tables that have changed since their task last looked.
        self._disk_rests_until = 0.0
        # Posts that went out when the disk would not record it, and so must not go out again.
        self._unrecorded: dict[int, tuple[PendingPost, Post | None]] = {}

    def table_changed(self, table: Table) -> None:
        if table.work_at is not None and table.work_at <= now():
            self.schedule(table.id)
        else:
            self._scheduler.wake_by(table.work_at)
        self._scheduler.wake_by(table.timer_at)

    async def resume_due(self) -> float | None:
        """The scheduler's job: take up work that was put off, or left over from before a restart."""
        if now() < self._disk_rests_until:
            return self._disk_rests_until
        database, busy = self._store.database, self._services.workers
        due = await agenda.due(database, "work_at", now(), TABLES_A_SECOND + len(busy))
        for table_id in [table_id for table_id in due if table_id not in busy][:TABLES_A_SECOND]:
            self.schedule(table_id)
        moment = await agenda.next_due(database, "work_at")
        return None if moment is None else max(moment, now() + 1)

    def schedule(self, table_id: int) -> None:
        """Have the table's task look at it afresh, starting one if need be."""
        if self._services.stopping:
            return
        if table_id not in self._services.workers:
            task = self._services.workers[table_id] = asyncio.create_task(self._run(table_id))
            self._services.track(task)
        self._changed.add(table_id)

    async def _run(self, table_id: int) -> None:
        try:
            while table_id in self._changed and not self._services.stopping:
                self._changed.remove(table_id)
                try:
                    await self._work(await self._store.load(table_id))
                except StorageError:
                    raise
                except Exception as error:
                    log_failure(table_id, error)
                    await self._store.postpone_broken(table_id, now())
        except StorageError:
            self._disk_rests_until = now() + REST_AFTER_FAILURE
            self._scheduler.wake_by(self._disk_rests_until)
        finally:
            self._changed.discard(table_id)
            del self._services.workers[table_id]

    async def _work(self, table: Table) -> None:
        if table.work_at is None or now() < table.work_at:
            return
        try:
            await (
                self._play_ranger(table) if table.ranger_to_move else self._deliver(table, table.outbox[0])
            )
            return
        except StorageError:
            raise
        except DISCORD_ERRORS as error:
            log.warning("Could not post for table %d: %s", table.id, describe_error(error))
            lasting = isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
        except Exception as error:
            log_failure(table.id, error)
            lasting = True
        async with self._store.edit(table.id) as latest:
            # Otherwise something new deserves a try at once.
            if (latest.serial, latest.version) == (table.serial, table.version):
                timers.back_off(latest, now(), lasting=lasting)

    async def _play_ranger(self, table: Table) -> None:
        game, state = table.rules, table.state()
        assert table.ranger_to_move and table.to_move is not None
        try:
            view = game.view(state, table.to_move)
            action = await self._services.rangers.choose(table.game, table.ranger_to_move, view)
            game.apply(game.copy(state), action)
        except Exception as error:
            # Not the error's text: a refusal names the cards in hand.
            log.error("The ranger at table %d failed with %s", table.id, type(error).__name__)
            action = game.legal_actions(state)[0]
        with contextlib.suppress(turns.StaleVersion):
            async with self._store.edit(table.id) as latest:
                turns.play(latest, None, table.version, action, now())

    async def _deliver(self, table: Table, pending: PendingPost) -> None:
        sent, post = self._unrecorded.get(table.id, (None, None))
        if sent != pending:
            outgoing = await posts.compose(self._services, table, pending)
            post = await self._publish(table, pending, outgoing) if outgoing else None
        self._unrecorded[table.id] = pending, post
        async with self._store.edit(table.id) as latest:
            latest.outbox = [other for other in latest.outbox if other != pending]
            latest.retry()
            if pending.kind == "board":
                latest.post = post
                timers.board_shown(latest, now())
        del self._unrecorded[table.id]

    def _message(self, post: Post) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel).get_partial_message(post.message)

    async def _publish(self, table: Table, pending: PendingPost, outgoing: OutgoingMessage) -> Post:
        previous = table.post if pending.kind == "board" else None
        if previous and previous.channel == table.channel and table.last is None:
            # A lobby changes in place. If it is gone or too old to edit, it is posted afresh.
            with contextlib.suppress(discord.HTTPException):
                await self._message(previous).edit(content=outgoing.content, view=view_of(outgoing.rows))
                return previous

        channel = self._client.get_partial_messageable(table.channel)
        nonce = f"{pending.serial:x}"
        try:
            message = await _send(channel, nonce, outgoing)
        except discord.HTTPException as refusal:
            if refusal.code not in NO_FILES or not outgoing.file:
                raise
            message = await _send(channel, nonce, outgoing.in_words())
        table.post = Post(table.channel, message.id)
        for number, user in enumerate(outgoing.direct):
            await self._nudge(table, user, outgoing.news, f"{nonce}-{number}")
        if previous and previous != table.post:
            await self._retire(previous, table, nonce)
        return table.post

    async def _nudge(self, table: Table, user: int, news: str, nonce: str) -> None:
        try:
            direct = await self._client.create_dm(discord.Object(user))
            await _send(
                direct, f"{nonce}d", OutgoingMessage(f"{news} in {table.rules.title}: {text.link(table)}", [])
            )
        except DISCORD_ERRORS:
            outgoing = OutgoingMessage(
                f"<@{user}>: {news}. I could not send you a direct message.", [], mentions=(user,)
            )
            await _send(self._client.get_partial_messageable(table.channel), f"{nonce}c", outgoing)

    async def _retire(self, post: Post, table: Table, nonce: str) -> None:
        """A courtesy only: the old post's buttons would still work."""
        if post.channel != table.channel:
            with contextlib.suppress(*DISCORD_ERRORS):
                moved = OutgoingMessage(
                    f"This table has moved to <#{table.channel}>. Any of its players can bring it back "
                    f"with `/parks move table:{table.id}`.",
                    [],
                )
                await _send(self._client.get_partial_messageable(post.channel), f"{nonce}m", moved)
        with contextlib.suppress(*DISCORD_ERRORS):
            await self._message(post).edit(view=None)


async def _send(channel: discord.abc.Messageable, nonce: str, outgoing: OutgoingMessage) -> discord.Message:
    """Discord answers a nonce that it saw in the last few minutes with the message that it already has."""
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in outgoing.mentions]
    *earlier, last = text.pages(outgoing.content)
    for number, page in enumerate(earlier):
        await channel.send(page, nonce=f"{nonce}p{number}", allowed_mentions=allowed)
    files = [outgoing.file] if outgoing.file else []
    return await channel.send(
        last, nonce=nonce, allowed_mentions=allowed, view=view_of(outgoing.rows), files=files
    )
