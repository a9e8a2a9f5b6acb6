"""The private panel, and the one door through which people's moves pass."""

from collections.abc import Callable
from typing import Any

from discord import ButtonStyle

from bot.chat.support import text
from bot.chat.support.controls import Click, Row, UnknownControl, button, panel_rows, play_button
from bot.chat.support.presenter import Panel
from bot.chat.support.request import Request, cannot_post
from bot.chat.support.services import now, people
from bot.tables import turns
from bot.tables.storage import history
from bot.tables.table import Table
from engine.game import BaseAction, Refused
from engine.rangers import ranger_for

# With more pictures than this waiting, a panel comes in words alone, so that an overloaded bot catches up.
LONGEST_QUEUE = 30


async def as_seen(request: Request, table: Table) -> Table:
    """The table as this person may look at it."""
    if request.services.presenters[table.game].private_turns and table.seat_of(request.user) != table.to_move:
        return await history.as_turn_began(request.store.database, table)
    return table


async def _own_story(request: Request, table: Table, seat: int, turn: int) -> str:
    played = await history.turns(request.store.database, table, table.turn - turn, seat)
    names = text.names(table)
    names[seat] = "You"
    return request.services.presenters[table.game].recap(played.get(turn, []), names)


async def show_panel(
    request: Request,
    table: Table,
    note: str = "",
    panel: Panel | None = None,
    hinted: BaseAction | None = None,
) -> None:
    presenter = request.services.presenters[table.game]
    state = (await as_seen(request, table)).state()
    seat = table.own_seat(request.user)
    view, names = table.rules.view(state, seat), text.names(table)
    so_far = await _own_story(request, table, seat, table.turn) if seat == table.to_move else ""
    extras: Row = []
    if panel:
        extras.append(button("Back", "play", table.id))
    if table.to_move is None:
        panel = Panel("This game is over.", [])
    elif table.seats[seat].ranger:
        panel = Panel("A ranger is playing your seat.", [])
        extras.append(button("Take my seat back", "reclaim", table.id, style=ButtonStyle.primary))
    elif seat != table.to_move:
        panel = Panel(f"It is {names[table.to_move]}'s turn.", [])
    else:
        panel = panel or presenter.panel(view, text.plain_names(table))
        if hinted:
            style = ButtonStyle.success
            extras.append(
                button("Follow hint", "follow", table.id, hinted, version=table.version, style=style)
            )
        elif table.hints:
            extras.append(button("Hint", "hint", table.id, version=table.version))
    if turns.can_undo(table, seat) and not table.ranger_to_move:
        extras.append(button("Undo", "undo", table.id, version=table.version))

    hand, file = presenter.hand_text(view), None
    if request.can_attach and request.services.pictures_waiting < LONGEST_QUEUE:
        file = await request.services.picture(
            "hand", hand.replace("-# ", ""), lambda: presenter.draw_hand(view, people(table), ())
        )
    content = "\n".join(filter(None, (note, so_far, hand, panel.prompt)))
    await request.reply(content, panel_rows(table, panel, extras), file)


async def open_panel(request: Request, table: Table) -> None:
    await show_panel(request, await resume_posts(request, table), cannot_post(table))


async def resume_posts(request: Request, table: Table) -> Table:
    """Someone can reach this table, so posts that Discord refused are worth another try."""
    if table.failures and table.seat_of(request.user) is not None:
        async with request.store.edit(table.id) as table:
            table.retry()
    return table


async def submit(request: Request, table_id: int, version: int, action: BaseAction) -> None:
    """Play a person's action, and any obvious follow-ups, in one transaction."""
    async with request.store.edit(table_id, request.guild) as table:
        turn, obvious = table.turn, request.services.presenters[table.game].obvious
        turns.play(table, request.user, version, action, now())
        seat = table.own_seat(request.user)
        table.seats[seat].name = request.member.name
        while table.turn == turn and (follow_up := obvious(table.rules.view(table.state(), seat))):
            turns.play(table, request.user, table.version, follow_up, now())
    story = await _own_story(request, table, seat, turn) if table.turn != turn else ""
    await show_panel(request, table, story)


def _own_turn(request: Request, table: Table, version: int) -> object:
    """The view of someone whose turn it still is."""
    seat = turns.seat_to_move(table, request.user, version)
    return table.rules.view(table.state(), seat)


async def submit_typed(request: Request, table: Table, read: Callable[[Any], BaseAction | Panel]) -> None:
    """Play the action that `read` makes of a typed command, or show the panel with which it asks."""
    view = _own_turn(request, table, table.version)
    try:
        await _submit_or_ask(request, table, read(view))
    except Refused as refusal:
        await request.reply(str(refusal), [[play_button(table)]])


async def submit_clicked(request: Request, table: Table, click: Click) -> None:
    await submit(request, table.id, click.version, click.read(table.rules.action_type))


async def pick(request: Request, table: Table, click: Click) -> None:
    view = _own_turn(request, table, click.version)
    picked = request.services.presenters[table.game].picked
    if picked is None:
        raise UnknownControl
    await _submit_or_ask(request, table, picked(view, text.plain_names(table), click.read_all(int)))


async def ask(request: Request, table: Table, click: Click) -> None:
    view = _own_turn(request, table, click.version)
    asked = request.services.presenters[table.game].asked
    if asked is None:
        raise UnknownControl
    await show_panel(request, table, panel=asked(view, text.plain_names(table), click.read(str)))


async def _submit_or_ask(request: Request, table: Table, result: BaseAction | Panel) -> None:
    if isinstance(result, Panel):
        await show_panel(request, table, panel=result)
    else:
        await submit(request, table.id, table.version, result)


async def undo(request: Request, table: Table, version: int | None = None) -> None:
    version = table.version if version is None else version
    async with request.store.edit(table.id) as table:
        turn, previous = table.turn, await history.previous_move(request.store.database, table)
        turns.undo(table, request.user, version, previous, now())
        if table.turn != turn:  # Each of these costs the channel three posts and a ping.
            request.rate_limit("undo")
    await show_panel(request, table, "You took your last action back.")


async def hint(request: Request, table: Table, version: int | None = None) -> None:
    view = _own_turn(request, table, table.version if version is None else version)
    if not table.hints:
        raise Refused("Hints are off at this table. They can be turned on in the lobby of your next game.")
    request.rate_limit("hint")
    action = await request.services.rangers.choose(table.game, "hard", view)
    move = request.services.presenters[table.game].describe(view, action, text.plain_names(table))
    note = f"💡 **{text.escape(move)}**. {ranger_for(table.game).explain(view, action)}"
    await show_panel(request, table, note, hinted=action)
