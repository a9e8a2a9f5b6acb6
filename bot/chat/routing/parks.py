"""`/parks`: what reaches across a person's tables and both games."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, describe

from bot.chat.handlers import preferences, stats, table_list
from bot.chat.routing.commands import Typed
from bot.chat.support.request import Request, serve
from bot.tables.storage.preferences import Pings
from engine.games import GAMES

HELP = """\
## Parkbot
Board games to play with friends over hours or days, or alone against rangers (computer players).
{games}
**To start**, use one of those commands in a channel or thread. Friends press **Join**, or you add a \
ranger; then press **Begin**.
**On your turn** I ping you with the board. Press **Play** for a private panel that offers only legal \
choices, so you can learn as you go. **Undo** is there until something hidden is revealed. If you forget, \
I remind you after a day, or as the lobby chose.
**If someone vanishes**, `takeover` lets a ranger stand in once their turn is overdue, and `reclaim` \
gives the seat back. `offer`, `resign` and `end` are there too.
- `/parks games`: your tables, and which are waiting for you
- `/parks settings`: pings by DM or not at all, and being away
- `/parks stats`, `/parks leaderboard`: how everyone is doing
- `/parks move`, `/parks end`: rescue a table from another channel
- `/parks forget`: erase what I hold about you"""


async def _help(request: Request) -> None:
    games = "\n".join(
        f"- `/{name} start`: **{game.title}**, for {game.players[0]} to {game.players[-1]}. "
        f"`/{name} rules` teaches it."
        for name, game in GAMES.items()
    )
    await request.reply(HELP.format(games=games))


def parks_group() -> app_commands.Group:
    group = app_commands.Group(name="parks", description="Your games, settings and standings")

    @group.command(name="help", description="How to start playing")
    async def explain(interaction: Interaction) -> None:
        await serve(interaction, _help)

    @group.command(description="List your tables, those waiting for you first")
    async def games(interaction: Interaction) -> None:
        await serve(interaction, table_list.games)

    @group.command(description="Choose how you are pinged, or say that you are away")
    @describe(
        pings="Where to hear of your turns",
        away_until="A date such as 14 March, a span such as 3 days, or back",
    )
    async def settings(
        interaction: Interaction, pings: Pings | None = None, away_until: Typed | None = None
    ) -> None:
        await serve(interaction, preferences.settings, pings, away_until)

    @group.command(name="stats", description="Plays, wins, best score and rating in this server")
    @describe(member="Whose; leave empty for your own")
    async def show_stats(interaction: Interaction, member: discord.User | None = None) -> None:
        await serve(interaction, stats.stats, member or interaction.user)

    @group.command(description="The best-rated players in this server")
    @describe(game="Which game; leave empty for all")
    @app_commands.choices(game=[Choice(name=game.title, value=name) for name, game in GAMES.items()])
    async def leaderboard(interaction: Interaction, game: str | None = None) -> None:
        await serve(interaction, stats.leaderboard, game)

    @group.command(description="Bring a table from another channel to this one")
    @describe(table="Which table")
    @app_commands.autocomplete(table=table_list.suggest_tables)
    async def move(interaction: Interaction, table: Typed) -> None:
        await serve(interaction, table_list.move, table)

    @group.command(description="End a table in any channel, if most players agree or you are a moderator")
    @describe(table="Which table")
    @app_commands.autocomplete(table=table_list.suggest_tables)
    async def end(interaction: Interaction, table: Typed) -> None:
        await serve(interaction, table_list.end, table)

    @group.command(name="forget", description="Erase what the bot holds about you")
    async def erase(interaction: Interaction) -> None:
        await serve(interaction, preferences.ask_to_forget)

    return group
