"""What the bot posts in a table's channel, above all the board and the score sheet."""

from collections.abc import Awaitable, Mapping

import discord
from discord import ButtonStyle
from PIL.Image import Image

from bot.chat.delivery.lobby_post import lobby_rows, lobby_text
from bot.chat.delivery.messages import OutgoingMessage, address
from bot.chat.delivery.notices import notice
from bot.chat.support import text
from bot.chat.support.controls import button, play_button
from bot.chat.support.errors import log_failure
from bot.chat.support.services import Services, people
from bot.drawing.scoresheet import draw_scores
from bot.tables.moves import read_state
from bot.tables.storage import history
from bot.tables.storage.store import Store
from bot.tables.table import Ending, PendingPost, Table
from engine.english import counted, listed
from engine.game import PublicView

ENDINGS: Mapping[Ending | None, str] = {
    "vote": "was ended by its players",
    "moderator": "was ended by a moderator",
    "deserted": "closed, since no people were left at it",
    "expired": "closed, since its game was never begun",
    "damaged": "was cleared away, since its saved game was damaged",
}


async def compose(services: Services, table: Table, pending: PendingPost) -> OutgoingMessage | None:
    """The post for a pending, or None if events have overtaken it."""
    if pending.kind != "board":
        return await notice(services.store, table, pending)
    if table.status == "lobby":
        invited = [await address(services.store, user, f"<@{user}>") for user in table.invited]
        return OutgoingMessage(lobby_text(table), lobby_rows(table)).to(
            "You are invited to a rematch", *invited
        )
    if table.status == "ended":
        return OutgoingMessage(f"This table of {table.rules.title} {ENDINGS[table.ending]}.", [])
    if table.status == "finished":
        return await _score_sheet(services, table)
    return await _turn(services, table)


async def recent(store: Store, table: Table) -> history.Turns:
    """The public events since the seat to move last played."""
    count = len(table.seats) - 1 if table.running else len(table.seats)
    return await history.turns(store.database, table, count)


async def board_picture(
    services: Services, table: Table, board: PublicView, turns: history.Turns
) -> discord.File:
    presenter = services.presenters[table.game]
    events = [event for turn in turns.values() for event in turn]
    alt_text = f"The {table.rules.title} board.\n{presenter.board_text(board, text.plain_names(table))}"
    return await services.picture(
        "board", alt_text, lambda: presenter.draw_board(board, people(table), events)
    )


def _with_recap(services: Services, table: Table, head: str, turns: history.Turns, foot: str) -> str:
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


async def _illustrated(
    table: Table, message: OutgoingMessage, picture: Awaitable[discord.File]
) -> OutgoingMessage:
    """A picture that cannot be drawn must not hold up the game."""
    try:
        return message._replace(file=await picture)
    except Exception as error:
        log_failure(table.id, error)
        return message.in_words()


async def _turn(services: Services, table: Table) -> OutgoingMessage:
    presenter, names, seat = services.presenters[table.game], text.names(table), table.to_move or 0
    if presenter.private_turns:  # A move, a retry or a change of seat can bring a post in mid-turn.
        table = await history.as_turn_began(services.store.database, table)
    board, turns = table.rules.board(table.state()), await recent(services.store, table)
    owner = table.seats[seat]
    to = await address(services.store, None if owner.ranger else owner.user, names[seat])
    head = f"{presenter.emoji} {to.name}, your turn{to.away} · {presenter.phase(board)}"
    if owner.ranger:
        head = f"{presenter.emoji} Paused until a player comes back · {presenter.phase(board)}"
    content = _with_recap(services, table, head, turns, presenter.summary(board, names))
    message = OutgoingMessage(
        content, [[play_button(table)]], without_file=presenter.board_text(board, names)
    )
    return await _illustrated(
        table, message.to("Your turn", to), board_picture(services, table, board, turns)
    )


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


async def _score_sheet(services: Services, table: Table) -> OutgoingMessage:
    game, outcome = table.rules, table.outcome()
    snapshots = await history.snapshots(services.store.database, table)

    def draw() -> Image:
        scores = [game.board(read_state(game, snapshot)).scores for snapshot in snapshots]
        return draw_scores(game.title, outcome, people(table), scores)

    alt_text = (
        f"The score sheet, and a chart of the scores by turn.\n{score_text(table, text.plain_names(table))}"
    )
    # The last person to move is here already, so only the others are pinged.
    played = await history.moves(services.store.database, table, table.turn - len(table.seats))
    people_seats = [number for number, seat in enumerate(table.seats) if not seat.ranger]
    last_person = next((move.seat for move in reversed(played) if move.seat in people_seats), None)
    absent = [seat for seat in people_seats if seat != last_person]
    names = text.names(table)
    told = [await address(services.store, table.seats[seat].user, names[seat]) for seat in absent]
    call = f"{listed(to.name for to in told)}: " if told else ""
    head = f"{score_text(table)}\n\n{call}The game is over, after these last turns:"
    content = _with_recap(services, table, head, await recent(services.store, table), "")
    rematch = button("Rematch", "rematch", table.id, style=ButtonStyle.success)
    message = OutgoingMessage(content, [[rematch, button("Replay", "replay", table.id)]]).to(
        "Your game is over", *told
    )
    return await _illustrated(table, message, services.picture("scores", alt_text, draw))
