"""A person's record, and the leaderboard."""

import discord

from bot.chat.support import text
from bot.chat.support.request import Request
from bot.tables.storage import standings
from engine.english import counted
from engine.games import GAMES

LEADERBOARD_SIZE = 10


def _record(standing: standings.Standing) -> str:
    played = f"{counted(standing.plays, 'play')}, {counted(standing.wins, 'win')}"
    rated = f"rating {standing.rating} from {counted(standing.rated, 'rated game')}"
    return f"{rated if standing.rated else 'unrated'} · {played} · best score {standing.best}"


async def stats(request: Request, member: discord.abc.User) -> None:
    found = await standings.of_person(request.store.database, request.guild, member.id)
    lines = [f"- {GAMES[standing.game].title}: {_record(standing)}" for standing in found]
    name = text.bold(member.display_name)
    await request.reply(
        "\n".join([f"{name} in this server:", *lines]) if lines else f"{name} has finished no game here."
    )


async def leaderboard(request: Request, only: str | None) -> None:
    lines = []
    for game in [only] if only else GAMES:
        leaders = await standings.leaders(request.store.database, request.guild, game, LEADERBOARD_SIZE)
        lines.append(f"### {GAMES[game].title}")
        lines += [f"`{n}` {text.bold(leader.name)}: {_record(leader)}" for n, leader in enumerate(leaders, 1)]
        if not leaders:
            lines.append("No game between two or more people has finished here yet.")
    await request.reply("\n".join(lines))
