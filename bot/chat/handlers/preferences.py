"""A person's settings, and erasing their data."""

import discord

from bot.chat.support import dates, text
from bot.chat.support.controls import button
from bot.chat.support.request import Request
from bot.chat.support.services import now
from bot.tables.storage import erasure, preferences
from bot.tables.storage.preferences import Pings

PINGS = {"channel": "in the game's channel", "dm": "by direct message", "off": "never"}


async def settings(request: Request, pings: Pings | None, away: str | None) -> None:
    wishes = await preferences.load(request.store.database, request.user)
    wishes.pings = pings or wishes.pings
    if away:
        wishes.away_until = dates.away_until(away, discord.utils.utcnow()).timestamp()
    if wishes.away_until <= now():
        wishes.away_until = 0
    if pings or away:
        await preferences.save(request.store.database, request.user, wishes)
    lines = [f"When it is your turn, in any server, I ping you: **{PINGS[wishes.pings]}**."]
    if wishes.away_until:
        lines.append(
            f"You are away until {text.when(wishes.away_until, 'f')}, and get no pings before then. "
            "Others can still let a ranger play an overdue turn of yours. `away_until: back` ends it."
        )
    elif away:
        lines.append("Welcome back. `/parks games` shows what is waiting for you.")
    await request.reply("\n".join(lines))


async def ask_to_forget(request: Request) -> None:
    await request.reply(
        "This erases your name, settings and ratings in every server, and resigns you from your running "
        "games, which rangers will finish. It cannot be undone. Messages already posted stay in Discord.",
        [[button("Forget me", "forget", 0, style=discord.ButtonStyle.danger)]],
    )


async def forget(request: Request) -> None:
    request.rate_limit("forget")
    await erasure.forget(request.store, request.user, now())
    await request.reply("Done. I hold nothing about you now.")
