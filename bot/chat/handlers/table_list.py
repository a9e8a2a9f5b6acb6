"""Listing tables, and reaching one from another channel."""

import re

from discord import Interaction
from discord.app_commands import Choice

from bot.chat.handlers import lobby, seats
from bot.chat.support import text
from bot.chat.support.matching import quoted, words
from bot.chat.support.request import Request, suggestions
from bot.tables.table import Table
from engine.game import Refused


def _waits_for(table: Table, user: int) -> bool:
    seat = table.own_seat(user)
    return table.running and (seat == table.to_move or table.seats[seat].ranger is not None)


async def games(request: Request) -> None:
    found = await request.store.open_tables(request.guild, request.user)
    tables = [table for table in found.values() if table]
    lines = []
    for table in sorted(tables, key=lambda table: (not _waits_for(table, request.user), table.waiting_since)):
        seat = table.own_seat(request.user)
        if table.to_move is None:
            status = "Lobby, opened"
        elif table.seats[seat].ranger:
            status = "**A ranger has your seat**; last move"
        elif seat == table.to_move:
            status = "**Your turn** since"
        else:
            status = f"{text.escape(text.plain_names(table)[table.to_move])}'s turn since"
        paused = " · paused" if table.status == "paused" else ""
        where = f"{table.rules.title} {text.link(table)}"
        if table.failures:
            where += f" · I cannot post there; `/parks move table:{table.id}` brings it here"
        lines.append(f"- {status} {text.when(table.waiting_since)}{paused} · {where}")
    lines += [
        f"- Table {number} is damaged; `/parks end` clears it." for number in found if not found[number]
    ]
    await request.reply(
        "\n".join(lines) or "You are at no table in this server. `/parks help` shows how to start."
    )


def _table_number(typed: str) -> int:
    """A suggestion's label can be submitted whole."""
    if match := re.fullmatch(r"(?:table)? *#?([0-9]{1,15})", typed.split("·")[0].strip().lower()):
        return int(match[1])
    raise Refused(f"{quoted(typed)} is not a table's number. Pick one from the suggestions.")


async def move(request: Request, typed: str) -> None:
    table = await request.store.load(_table_number(typed), request.guild)
    lobby.require_permissions(request)
    await seats.relocate(request, table.id)


async def end(request: Request, typed: str) -> None:
    await seats.end_even_if_damaged(request, None, _table_number(typed))


async def suggest_tables(interaction: Interaction, typed: str) -> list[Choice[str]]:
    request = Request(interaction)
    if interaction.guild_id is None:
        return []
    found = await request.store.open_tables(request.guild, request.user)
    if request.moderates(None):
        found |= await request.store.open_tables(request.guild, None)
    pairs = []
    for number, table in found.items():
        about = f"/{table.game} · {', '.join(text.plain_names(table))}" if table else "damaged"
        label = f"Table {number} · {about}"
        if not typed or all(word in "".join(words(label)) for word in words(typed)):
            pairs.append((label, str(number)))
    return suggestions(pairs)
