"""`/parks`: what reaches across a person's tables and both games."""

import re

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, describe

from bot.chat import absence, dates, lobbies, text
from bot.chat.commands import Typed
from bot.chat.controls import button
from bot.chat.matching import quoted, words
from bot.chat.request import Request, serve, suggestions
from bot.chat.services import now
from bot.tables import preferences, privacy, standings
from bot.tables.preferences import Pings
from bot.tables.table import Table
from engine.english import counted
from engine.game import Refused
from engine.games import GAMES

LEADERBOARD_SIZE = 10
PINGS = {"channel": "in the game's channel", "dm": "by direct message", "off": "never"}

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


async def _help(request: Request, _: None) -> None:
    games = "\n".join(
        f"- `/{name} start`: **{game.title}**, for {game.players[0]} to {game.players[-1]}. "
        f"`/{name} rules` teaches it."
        for name, game in GAMES.items()
    )
    await request.show(HELP.format(games=games))


def _waits_for(table: Table, user: int) -> bool:
    seat = table.own_seat(user)
    return table.running and (seat == table.to_move or table.seats[seat].ranger is not None)


async def _games(request: Request, _: None) -> None:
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
    await request.show(
        "\n".join(lines) or "You are at no table in this server. `/parks help` shows how to start."
    )


async def _settings(request: Request, pings: Pings | None, away: str | None) -> None:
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
    await request.show("\n".join(lines))


def _record(standing: standings.Standing) -> str:
    played = f"{counted(standing.plays, 'play')}, {counted(standing.wins, 'win')}"
    rated = f"rating {standing.rating} from {counted(standing.rated, 'rated game')}"
    return f"{rated if standing.rated else 'unrated'} · {played} · best score {standing.best}"


async def _stats(request: Request, member: discord.abc.User) -> None:
    found = await standings.of_person(request.store.database, request.guild, member.id)
    lines = [f"- {GAMES[standing.game].title}: {_record(standing)}" for standing in found]
    name = text.bold(member.display_name)
    await request.show(
        "\n".join([f"{name} in this server:", *lines]) if lines else f"{name} has finished no game here."
    )


async def _leaderboard(request: Request, only: str | None) -> None:
    lines = []
    for game in [only] if only else GAMES:
        leaders = await standings.leaders(request.store.database, request.guild, game, LEADERBOARD_SIZE)
        lines.append(f"### {GAMES[game].title}")
        lines += [f"`{n}` {text.bold(leader.name)}: {_record(leader)}" for n, leader in enumerate(leaders, 1)]
        if not leaders:
            lines.append("No game between two or more people has finished here yet.")
    await request.show("\n".join(lines))


async def _ask_to_forget(request: Request, _: None) -> None:
    await request.show(
        "This erases your name, settings and ratings in every server, and resigns you from your running "
        "games, which rangers will finish. It cannot be undone. Messages already posted stay in Discord.",
        [[button("Forget me", "forget", 0, style=discord.ButtonStyle.danger)]],
    )


async def forget(request: Request) -> None:
    request.services.ration(request.user, "forget")
    await privacy.forget(request.store, request.user, now())
    await request.show("Done. I hold nothing about you now.")


def _table_number(typed: str) -> int:
    """A suggestion's label can be submitted whole."""
    if match := re.fullmatch(r"(?:table)? *#?([0-9]{1,15})", typed.split("·")[0].strip().lower()):
        return int(match[1])
    raise Refused(f"{quoted(typed)} is not a table's number. Pick one from the suggestions.")


async def _move(request: Request, typed: str) -> None:
    table = await request.store.load(_table_number(typed), request.guild)
    lobbies.require_permissions(request)
    await absence.relocate(request, table.id)


async def _tables(interaction: Interaction, typed: str) -> list[Choice[str]]:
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


def parks_group() -> app_commands.Group:
    group = app_commands.Group(name="parks", description="Your games, settings and standings")

    @group.command(name="help", description="How to start playing")
    async def explain(interaction: Interaction) -> None:
        await serve(interaction, _help)

    @group.command(description="List your tables, those waiting for you first")
    async def games(interaction: Interaction) -> None:
        await serve(interaction, _games)

    @group.command(description="Choose how you are pinged, or say that you are away")
    @describe(
        pings="Where to hear of your turns",
        away_until="A date such as 14 March, a span such as 3 days, or back",
    )
    async def settings(
        interaction: Interaction, pings: Pings | None = None, away_until: Typed | None = None
    ) -> None:
        await serve(interaction, lambda request, _: _settings(request, pings, away_until))

    @group.command(description="Plays, wins, best score and rating in this server")
    @describe(member="Whose; leave empty for your own")
    async def stats(interaction: Interaction, member: discord.User | None = None) -> None:
        await serve(interaction, lambda request, _: _stats(request, member or interaction.user))

    @group.command(description="The best-rated players in this server")
    @describe(game="Which game; leave empty for all")
    @app_commands.choices(game=[Choice(name=game.title, value=name) for name, game in GAMES.items()])
    async def leaderboard(interaction: Interaction, game: str | None = None) -> None:
        await serve(interaction, lambda request, _: _leaderboard(request, game))

    @group.command(description="Bring a table from another channel to this one")
    @describe(table="Which table")
    @app_commands.autocomplete(table=_tables)
    async def move(interaction: Interaction, table: Typed) -> None:
        await serve(interaction, lambda request, _: _move(request, table))

    @group.command(description="End a table in any channel, if most players agree or you are a moderator")
    @describe(table="Which table")
    @app_commands.autocomplete(table=_tables)
    async def end(interaction: Interaction, table: Typed) -> None:
        await serve(interaction, lambda r, _: absence.end_even_if_damaged(r, None, _table_number(table)))

    @group.command(name="forget", description="Erase what the bot holds about you")
    async def erase(interaction: Interaction) -> None:
        await serve(interaction, _ask_to_forget)

    return group
