"""Looking without playing: the board, the log, the rules and the replay."""

import asyncio
from io import BytesIO

import discord

from bot.chat.delivery import posts
from bot.chat.delivery.lobby_post import lobby_rows, lobby_text
from bot.chat.handlers.play import as_seen, resume_posts
from bot.chat.support import text
from bot.chat.support.controls import Row, button, play_button
from bot.chat.support.request import Request
from bot.chat.support.services import people
from bot.drawing.replay import animate
from bot.tables.moves import read_state
from bot.tables.storage import history
from bot.tables.table import Table
from engine.english import counted

TURNS_A_PAGE = 10


async def board(request: Request, table: Table, as_text: bool) -> None:
    table = await as_seen(request, await resume_posts(request, table))
    if table.status == "lobby":
        await request.reply(f"This game has not begun.\n{lobby_text(table)}", lobby_rows(table))
        return
    presenter, names, state = request.services.presenters[table.game], text.names(table), table.state()
    public = table.rules.board(state)
    turn = "This game is over" if table.to_move is None else f"It is {names[table.to_move]}'s turn"
    heading = f"{presenter.emoji} {turn} · {presenter.phase(public)}"
    rows = [[play_button(table)]] if table.running else []
    if request.can_attach and not as_text:
        file = await posts.board_picture(
            request.services, table, public, await posts.recent(request.store, table)
        )
        await request.reply(f"{heading}\n{presenter.summary(public, names)}", rows, file)
        return
    seat = table.seat_of(request.user)
    hand = "" if seat is None else presenter.hand_text(table.rules.view(state, seat)).replace("-# ", "")
    scores = posts.score_text(table) if public.outcome else ""
    parts = (heading, scores, presenter.board_text(public, names), hand, presenter.map_text)
    await request.reply("\n".join(filter(None, parts)), rows)


async def log(request: Request, table: Table, before: int | None = None) -> None:
    """A page of turns, ending with the latest or before a given one."""
    table = await as_seen(request, table)
    table.require_begun()
    presenter, names = request.services.presenters[table.game], text.names(table)
    stop = table.turn + 1 if before is None else min(max(before, 1), table.turn + 1)
    turns = await history.turns(request.store.database, table, table.turn - stop + TURNS_A_PAGE)
    lines: list[str] = []
    first = stop
    for turn in sorted((turn for turn in turns if turn < stop), reverse=True):
        line = f"`{turn + 1}` {presenter.recap(turns[turn], names)}"
        if lines and text.length("\n".join([line, *lines])) >= text.MESSAGE_LIMIT:
            break
        lines.insert(0, line)
        first = turn
    paging: Row = []
    if lines and first:
        paging.append(button("Earlier", "log", table.id, first))
    if stop <= table.turn:
        paging.append(button("Latest", "log", table.id, None))
    await request.reply("\n".join(lines) or "Nobody has moved yet.", [paging])


async def rules(request: Request, game: str, topic: str | None) -> None:
    presenter = request.services.presenters[game]
    if topic and topic.strip():
        entry = presenter.glossary.find(topic)
        await request.reply(f"**{entry.title}**\n{entry.text}")
    else:
        await request.reply(presenter.how_to_play)


async def replay(request: Request, table: Table) -> None:
    table.require_begun()
    if not request.can_attach:
        await request.reply_separately("I need **Attach Files** in this channel to show a replay.")
        return
    request.rate_limit("replay")
    presenter, game = request.services.presenters[table.game], table.rules
    snapshots = await history.snapshots(request.store.database, table)
    turns = await history.turns(request.store.database, table, table.turn)
    frames = (
        presenter.draw_board(game.board(read_state(game, snapshot)), people(table), turns.get(turn, []))
        for turn, snapshot in enumerate(snapshots, -1)
    )
    film = await asyncio.get_running_loop().run_in_executor(
        request.services.replays, animate, frames, len(snapshots)
    )
    about = f"{game.title}: the board after each of {counted(table.turn, 'turn')}"
    file = discord.File(BytesIO(film), "replay.gif", description=f"{about}. The log tells them in words.")
    await request.reply(f"{about}.", file=file)
