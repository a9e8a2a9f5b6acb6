"""Resigning, stand-ins, offered seats, and ending or moving a table."""

from contextlib import suppress

import discord

from bot.chat.handlers.play import show_panel
from bot.chat.support import text
from bot.chat.support.controls import Click, button
from bot.chat.support.request import Request
from bot.chat.support.services import now
from bot.tables import seats
from bot.tables.moves import CorruptGame
from bot.tables.table import Table
from engine.english import listed
from engine.game import Refused


async def ask_to_resign(request: Request, table: Table) -> None:
    table.require_running()
    table.own_seat(request.user)
    await request.reply(
        "Resigning is for good: a ranger finishes your game, and you rank last. "
        f"To hand your seat to a friend instead, use `/{table.game} offer`.",
        [[button("Resign", "resign", table.id, style=discord.ButtonStyle.danger)]],
    )


async def resign(request: Request, table: Table) -> None:
    async with request.store.edit(table.id) as table:
        seats.resign(table, request.user, now())
    await request.reply("You have resigned.")


async def take_over(request: Request, table: Table, click: Click | None = None) -> None:
    async with request.store.edit(table.id) as table:
        seats.take_over(table, request.user, now(), click.read(int) if click else None)
    await request.reply_if_private("A ranger is playing that seat until its owner takes it back.")


async def reclaim(request: Request, table: Table) -> None:
    async with request.store.edit(table.id) as table:
        seats.reclaim(table, request.user, now())
    await show_panel(request, table, "Welcome back.")


async def offer(request: Request, table: Table, member: discord.Member | None) -> None:
    if member and member.bot:
        raise Refused(f"A bot cannot take a seat. `/{table.game} resign` hands yours to a ranger.")
    request.rate_limit("offer")
    async with request.store.edit(table.id) as table:
        seats.offer(table, request.user, member.id if member else None)
    withdraw = (
        f"The seat is yours until they accept. `/{table.game} offer` with no member withdraws the offer."
    )
    await request.reply_if_private(withdraw if member else "Your offer is withdrawn.")


async def accept(request: Request, table: Table, click: Click) -> None:
    async with request.store.edit(table.id) as table:
        seats.accept(table, request.member, click.read(int), now())
    await show_panel(request, table, "The seat is yours.")


async def end(request: Request, table: Table) -> None:
    """A moderator is asked first wherever they may have meant to vote, or another table."""
    async with request.store.edit(table.id) as table:
        table.require_open()
        moderator, seat = request.moderates(table.channel), table.seat_of(request.user)
        plainly_meant = seat is None and not request.is_click and table.channel == request.channel
        if moderator and (plainly_meant or request.is_private_click):
            table.close("moderator")
        elif not moderator:
            seats.vote_to_end(table, request.user, now())
        elif seat is not None:
            with suppress(Refused):  # Having voted before is no bar to overruling.
                seats.vote_to_end(table, request.user, now())
    if not table.open:
        await request.reply_if_private("The game has ended.")
        return
    waiting = (
        f"You have asked to end the game, and {seats.votes_missing(table, now())} more must agree. "
        "Your next move withdraws that.\n"
    )
    if moderator:
        await request.reply(
            f"{'' if seat is None else waiting}As a moderator you can end the {table.rules.title} table of "
            f"{listed(text.names(table))} at once, without a score. That cannot be undone.",
            [[button("End it now", "end", table.id, style=discord.ButtonStyle.danger)]],
        )
    else:
        await request.reply_if_private(waiting)


async def end_even_if_damaged(request: Request, game: str | None, table_id: int | None) -> None:
    """End this channel's table of a game, or else the table with this id."""
    try:
        table = await (request.table_here(game) if game else request.store.load(table_id or 0, request.guild))
    except CorruptGame as damaged:
        moderator = request.moderates(request.channel if game else None)
        await request.store.discard_damaged(damaged.table_id or 0, request.user, moderator=moderator)
        await request.reply("The damaged game is cleared away, and its channel is free.")
    else:
        await end(request, table)


async def relocate(request: Request, table_id: int) -> None:
    request.rate_limit("move")
    async with request.store.edit(table_id, request.guild) as table:
        seats.relocate(table, request.user, request.channel, moderator=request.moderates(table.channel))
    moved = f"The table of {listed(text.names(table))} is now in this channel."
    await request.reply(await request.posting_problem(table) or moved)
