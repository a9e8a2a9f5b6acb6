"""Opening tables, and the lobby's commands and buttons."""

import discord

from bot.chat.delivery.lobby_post import lobby_rows, lobby_text
from bot.chat.handlers import seats
from bot.chat.support import text
from bot.chat.support.controls import Click, Control, UnknownControl, button
from bot.chat.support.request import Request
from bot.chat.support.services import now
from bot.tables import lobby
from bot.tables.storage import limits
from bot.tables.storage.store import ChannelTaken
from bot.tables.table import Table, TableOptions
from engine.english import listed
from engine.game import Refused
from engine.games import GAMES
from engine.rangers.ranger import Level

PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}


def require_permissions(request: Request, *needed: str) -> None:
    if not needed:
        in_thread = isinstance(request.interaction.channel, discord.Thread)
        needed = ("send_messages_in_threads" if in_thread else "send_messages",)
    granted = request.interaction.app_permissions
    missing = [name for name in ("view_channel", *needed, "attach_files") if not getattr(granted, name)]
    if missing:
        wanted = listed(f"**{PERMISSION_NAMES[name]}**" for name in missing)
        raise Refused(f"I need {wanted} in this channel to run a game. Ask a moderator to allow that.")


async def start(request: Request, game: str, rangers: int, level: Level) -> None:
    table = lobby.new_table(
        game, request.guild, request.channel, request.member, TableOptions(level=level), rangers, now()
    )
    await _open(request, table, button("Start in a new thread", "thread", 0, (game, rangers, level)))


async def rematch(request: Request, old: Table) -> None:
    there = await request.store.in_channel(request.channel)
    if there and there.status == "lobby" and request.user in there.invited:
        await join(request, there)  # Someone else pressed Rematch first.
        return
    table = lobby.rematch(old, request.channel, request.member, now())
    await _open(request, table, button("Rematch in a new thread", "rethread", old.id))


async def _open(request: Request, table: Table, in_thread: Control) -> None:
    require_permissions(request)
    request.rate_limit("start")
    try:
        await request.store.create(table)
    except ChannelTaken:
        there = await request.store.in_channel(request.channel)
        busy = _busy(there) if there else "Try that again."
        await request.reply(busy, [[in_thread]] if _thread_parent(request) else [])
    else:
        if problem := await request.posting_problem(table):
            await request.reply(problem)
        else:
            await request.reply_if_private("Your table is open below.")


def _busy(there: Table) -> str:
    return (
        f"This channel already has a table of {there.rules.title}: {text.link(there)}\n"
        f"Start in another channel or a thread, or free this one with `/{there.game} end`."
    )


def _thread_parent(request: Request) -> discord.TextChannel | None:
    """Where this person may open a public thread, if anywhere."""
    channel, rights = request.interaction.channel, request.interaction.permissions
    if not (rights.create_public_threads and rights.send_messages_in_threads):
        return None
    if isinstance(channel, discord.Thread) and channel.is_private():
        return None
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) else None


async def start_in_thread(request: Request, click: Click) -> None:
    game, rangers, level = click.read(tuple[str, int, Level])
    if game not in GAMES:
        raise UnknownControl
    settings = TableOptions(level=level)
    await _open_thread(
        request, lobby.new_table(game, request.guild, 0, request.member, settings, rangers, now())
    )


async def rematch_in_thread(request: Request, old: Table) -> None:
    await _open_thread(request, lobby.rematch(old, 0, request.member, now()))


async def _open_thread(request: Request, table: Table) -> None:
    parent = _thread_parent(request)
    if parent is None:
        raise Refused("You cannot open a public thread here. Start the game in another channel.")
    require_permissions(request, "create_public_threads", "send_messages_in_threads")
    request.rate_limit("start")
    with request.services.rate_limits.once(
        request.interaction.message.id if request.interaction.message else 0
    ):
        await limits.require_room(request.store.database, table.guild)
        await limits.require_seat(request.store.database, table.guild, request.user)
        try:
            thread = await parent.create_thread(
                name=table.rules.title, type=discord.ChannelType.public_thread
            )
        except discord.HTTPException:
            raise Refused(
                "Discord would not let me open a thread. Open one yourself and start there."
            ) from None
        table.channel = thread.id
        await request.store.create(table)
    await request.reply(f"Your table is open in {thread.mention}.")


async def join(request: Request, table: Table) -> None:
    async with request.store.edit(table.id) as table:
        lobby.join(table, request.member)
    await request.reply_if_private(f"You are seated. The lobby is here: {text.link(table)}")


async def leave(request: Request, table: Table) -> None:
    if table.running:
        await seats.ask_to_resign(request, table)
        return
    async with request.store.edit(table.id) as table:
        lobby.leave(table, request.user)
    await request.reply_if_private("You have left the table.")


async def _redraw(request: Request, table: Table) -> None:
    """Refresh the private copy of a lobby that `board` shows. The worker updates only the public one."""
    if request.is_private_click:
        await request.reply(lobby_text(table), lobby_rows(table))


async def set_rangers(request: Request, table: Table, click: Click) -> None:
    async with request.store.edit(table.id) as table:
        lobby.set_rangers(table, request.user, click.read(int))
    await _redraw(request, table)


async def configure(request: Request, table: Table, click: Click) -> None:
    async with request.store.edit(table.id) as table:
        lobby.configure(table, request.user, *click.read(tuple[str, str]))
    await _redraw(request, table)


async def begin(request: Request, table: Table) -> None:
    async with request.store.edit(table.id) as table:
        lobby.begin(table, request.user, request.services.chance_for(table), now())
    await request.reply_if_private("The game has begun.")
