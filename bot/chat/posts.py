"""The wording, pictures and buttons of what the bot posts in a table's channel."""

from collections.abc import Awaitable, Mapping
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.chat import text
from bot.chat.controls import Row, button, menu, option, play_button
from bot.chat.services import Services, now, people
from bot.drawing.scoresheet import draw_scores
from bot.tables import lobby, preferences, seats
from bot.tables.moves import read_state
from bot.tables.store import Store, report
from bot.tables.table import DAY, PACES, Ending, Notice, Table
from bot.tables.timers import REMINDERS
from bot.tables.turns import as_turn_began
from engine.english import counted, listed
from engine.rangers.ranger import LEVELS

ENDINGS: Mapping[Ending | None, str] = {
    "vote": "was ended by its players",
    "moderator": "was ended by a moderator",
    "deserted": "closed, since no people were left at it",
    "expired": "closed, since its game was never begun",
    "damaged": "was cleared away, since its saved game was damaged",
}


class Letter(NamedTuple):
    content: str
    rows: list[Row]
    file: discord.File | None = None
    without_file: str = ""  # What stands in for the picture where files cannot be attached.
    mentions: tuple[int, ...] = ()
    direct: tuple[int, ...] = ()  # Who is to be told by direct message,
    news: str = ""  # and what.

    def in_words(self) -> "Letter":
        return self._replace(content=f"{self.content}\n{self.without_file}", file=None)

    def to(self, news: str, *addressees: "Addressee") -> "Letter":
        """Ping these people, each in the way that they have chosen."""
        mentions = tuple(user for addressee in addressees for user in addressee.mentions)
        direct = tuple(user for addressee in addressees for user in addressee.direct)
        return self._replace(mentions=mentions, direct=direct, news=news)


class Addressee(NamedTuple):
    name: str
    mentions: tuple[int, ...] = ()
    direct: tuple[int, ...] = ()
    away: str = ""


async def _address(store: Store, user: int | None, name: str) -> Addressee:
    wishes = await preferences.load(store.database, user)
    if wishes.away_until > now():
        return Addressee(name, away=f" (away until {text.when(wishes.away_until, 'D')})")
    if user is None or wishes.pings == "off":
        return Addressee(name)
    return Addressee(name, direct=(user,)) if wishes.pings == "dm" else Addressee(f"<@{user}>", (user,))


async def compose(services: Services, table: Table, notice: Notice) -> Letter | None:
    """The post for a notice, or None if events have overtaken it."""
    if notice.kind != "board":
        return await _aside(services.store, table, notice)
    if table.status == "lobby":
        invited = [await _address(services.store, user, f"<@{user}>") for user in table.invited]
        return Letter(lobby_text(table), lobby_rows(table)).to("You are invited to a rematch", *invited)
    if table.status == "ended":
        return Letter(f"This table of {table.rules.title} {ENDINGS[table.ending]}.", [])
    if table.status == "finished":
        return await _score_sheet(services, table)
    return await _turn(services, table)


def _hours(pace: int) -> str:
    return counted(pace // 24, "day") if pace > 24 else counted(pace, "hour")


def lobby_text(table: Table) -> str:
    players = table.rules.players
    lines = [
        f"## {table.rules.title}",
        f"{len(table.seats)} seated, for {players[0]} to {players[-1]} players.",
    ]
    for name, seat in zip(text.names(table), table.seats, strict=True):
        lines.append(f"- {name}" + (f" ({seat.ranger})" if seat.ranger else ""))
    lines.append("")
    if table.invited:
        lines.append(f"Invited to a rematch: {listed(f'<@{user}>' for user in table.invited)}")
    lines.append(
        f"-# Anyone seated can press Begin. New to it? `/{table.game} rules` takes two minutes. "
        f"A lobby closes after {lobby.LOBBY_LIFE // DAY} idle days."
    )
    return "\n".join(lines)


def lobby_rows(table: Table) -> list[Row]:
    settings, rangers = table.settings, lobby.ranger_count(table)
    seating = [
        button("Join", "join", table.id, style=ButtonStyle.primary),
        button("Leave", "leave", table.id),
    ]
    if len(table.seats) < table.rules.players[-1]:
        seating.append(button("Add a ranger", "rangers", table.id, rangers + 1))
    if rangers:
        seating.append(button("Remove a ranger", "rangers", table.id, rangers - 1))
    seating.append(button("Begin", "begin", table.id, style=ButtonStyle.success))

    switches = {name: (label, name in settings.variants) for name, label in table.rules.variants.items()}
    if sum(seat.owned for seat in table.seats) > 1:  # Playing alone, hints are always on.
        switches["hints"] = "Hints", settings.hints
    toggles = [
        button(f"{label}: {'on' if on else 'off'}", "set", table.id, (name, "off" if on else "on"))
        for name, (label, on) in switches.items()
    ]
    paces = [option(f"Remind after {_hours(p)}", ("pace", str(p)), default=p == settings.pace) for p in PACES]
    levels = [option(f"Rangers play {v}", ("level", v), default=v == settings.level) for v in LEVELS]
    rows = [seating, toggles, menu("Pace", "set", table.id, paces, 2)]
    if rangers:
        rows.append(menu("Rangers' level", "set", table.id, levels, 3))
    return [row for row in rows if row]


async def recent(store: Store, table: Table) -> dict[int, list[Any]]:
    """The public events since the seat to move last played."""
    count = len(table.seats) - 1 if table.running else len(table.seats)
    return await store.turns(table, count)


async def board_picture(
    services: Services, table: Table, board: Any, turns: dict[int, list[Any]]
) -> discord.File:
    presenter = services.presenters[table.game]
    events = [event for turn in turns.values() for event in turn]
    alt_text = f"The {table.rules.title} board.\n{presenter.board_text(board, text.plain_names(table))}"
    return await services.picture(
        "board", alt_text, lambda: presenter.draw_board(board, people(table), events)
    )


def _with_recap(services: Services, table: Table, head: str, turns: dict[int, list[Any]], foot: str) -> str:
    """As many of the latest turns as fit in one message between its head and foot."""
    names = text.names(table)
    recap = [f"- {services.presenters[table.game].recap(turn, names)}" for turn in turns.values() if turn]
    shortened: list[str] = []
    foot = f"\n{foot}"  # Without a blank line it would continue the list's last item.
    while (
        text.length(content := "\n".join([head, *shortened, *recap, foot]).strip()) >= text.MESSAGE_LIMIT
        and recap
    ):
        del recap[0]
        shortened = [f"-# Earlier turns are in `/{table.game} log`."]
    return content


async def _illustrated(table: Table, letter: Letter, picture: Awaitable[discord.File]) -> Letter:
    """A picture that cannot be drawn must not hold up the game."""
    try:
        return letter._replace(file=await picture)
    except Exception as error:
        report(table.id, error)
        return letter.in_words()


async def _turn(services: Services, table: Table) -> Letter:
    presenter, names, seat = services.presenters[table.game], text.names(table), table.to_move or 0
    if presenter.private_turns:  # A move, a retry or a change of seat can bring a post in mid-turn.
        table = await as_turn_began(services.store, table)
    board, turns = table.rules.board(table.state()), await recent(services.store, table)
    owner = table.seats[seat]
    to = await _address(services.store, None if owner.ranger else owner.user, names[seat])
    head = f"{presenter.emoji} {to.name}, your turn{to.away} · {presenter.phase(board)}"
    if owner.ranger:
        head = f"{presenter.emoji} Paused until a player comes back · {presenter.phase(board)}"
    content = _with_recap(services, table, head, turns, presenter.summary(board, names))
    letter = Letter(content, [[play_button(table)]], without_file=presenter.board_text(board, names))
    return await _illustrated(table, letter.to("Your turn", to), board_picture(services, table, board, turns))


def score_text(table: Table, names: list[str] | None = None) -> str:
    outcome, names = table.outcome(), names or text.names(table)
    winners = outcome.winners
    verdict = f"{listed(names[seat] for seat in winners)} {'share the win' if winners[1:] else 'wins'}"
    tie_break = f", on the tie-break of {outcome.tie_break}" if outcome.tie_break else ""
    lines = [f"🏆 {verdict} with {outcome.totals[winners[0]]} points{tie_break}!"]
    for seat in sorted(range(len(names)), key=outcome.ranks.__getitem__):
        sources = ", ".join(
            f"{line.lower()} {points[seat]}" for line, points in outcome.lines.items() if points[seat]
        )
        resigned = " (resigned)" if table.seats[seat].resigned else ""
        total = counted(outcome.totals[seat], "point")
        row = f"`{outcome.ranks[seat]}` {names[seat]}{resigned}: {total}"
        lines.append(f"{row} · {sources}" if sources else row)
    return "\n".join(lines)


async def _score_sheet(services: Services, table: Table) -> Letter:
    game, outcome, snapshots = table.rules, table.outcome(), await services.store.snapshots(table)

    def draw() -> Any:
        history = [game.board(read_state(game, snapshot)).scores for snapshot in snapshots]
        return draw_scores(game.title, outcome, people(table), history)

    alt_text = (
        f"The score sheet, and a chart of the scores by turn.\n{score_text(table, text.plain_names(table))}"
    )
    head = f"{score_text(table)}\n\nThe game is over, after these last turns:"
    content = _with_recap(services, table, head, await recent(services.store, table), "")
    rematch = button("Rematch", "rematch", table.id, style=ButtonStyle.success)
    letter = Letter(content, [[rematch, button("Replay", "replay", table.id)]])
    return await _illustrated(table, letter, services.picture("scores", alt_text, draw))


def _play_or_cover(table: Table) -> Row:
    """Play, and a way past the seat to move if anyone is there to take it."""
    late = table.to_move or 0
    row = [play_button(table)]
    if any(not seat.ranger for number, seat in enumerate(table.seats) if number != late):
        row.append(button("Let a ranger play it", "takeover", table.id, late))
    return row


async def _aside(store: Store, table: Table, notice: Notice) -> Letter | None:
    if notice.seat >= len(table.seats):
        return None
    seat, name = table.seats[notice.seat], text.names(table)[notice.seat]
    match notice.kind:
        case "reminder":
            to, row = await _address(store, seat.user, name), _play_or_cover(table)
            last = " This is the last reminder." if table.reminders == REMINDERS else ""
            content = f"⏰ {to.name}, it has been your turn since {text.when(table.waiting_since)}.{last}"
            if to.mentions or to.direct or row[1:]:  # Alone and with pings off, it would be noise.
                return Letter(content, [row]).to("It is still your turn", to)
        case "offered" if seat.offered_to:
            to = await _address(store, seat.offered_to, f"<@{seat.offered_to}>")
            take = button("Take the seat", "accept", table.id, notice.seat, style=ButtonStyle.primary)
            letter = Letter(f"{to.name}, {name} offers you their seat.", [[take]])
            return letter.to("You are offered a seat", to)
        case "voted" if seat.votes_to_end and seats.votes_missing(table) > 0:
            content = (
                f"{name} asks to end this game without a score. {seats.votes_missing(table)} more must agree."
            )
            return Letter(content, [[button("End the game", "end", table.id, style=ButtonStyle.danger)]])
        case "paused":
            content = "⏸️ This game is paused, with everything saved. It goes on when a player comes back."
            return Letter(content, [_play_or_cover(table)])
        case "covered" if seat.owned and seat.ranger:
            to = await _address(store, seat.user, name)
            content = f"{to.name}, your turn was overdue, so a ranger plays for you until you are back."
            letter = Letter(content, [[button("Take my seat back", "reclaim", table.id)]])
            return letter.to("A ranger is standing in for you", to)
        case "resigned":
            return Letter(f"{name} has resigned. A ranger plays that seat from here.", [])
        case "reclaimed":
            return Letter(f"{name} is back in their seat.", [])
        case "seated":
            return Letter(f"{name} has taken the seat that they were offered.", [])
        case "undone":
            return Letter(f"↩️ {name} took their last action back.", [])
    return None
