"""Takes each click to what handles it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, cast

import discord

from bot.chat.handlers import inspect, lobby, play, preferences, seats
from bot.chat.support.controls import Click, UnknownControl
from bot.chat.support.request import Request, serve
from bot.tables.table import Table
from bot.tables.turns import StaleVersion

if TYPE_CHECKING:
    from discord.types.interactions import MessageComponentInteractionData

Handler = Callable[[Request, Table, Click], Awaitable[None]]


def _plain(handle: Callable[[Request, Table], Awaitable[None]]) -> Handler:
    return lambda request, table, _: handle(request, table)


_AT_A_TABLE: dict[str, Handler] = {
    "join": _plain(lobby.join),
    "leave": _plain(lobby.leave),
    "rangers": lobby.set_rangers,
    "set": lobby.configure,
    "begin": _plain(lobby.begin),
    "rematch": _plain(lobby.rematch),
    "rethread": _plain(lobby.rematch_in_thread),
    "play": _plain(play.open_panel),
    "do": play.submit_clicked,
    "follow": play.submit_clicked,
    "pick": play.pick,
    "ask": play.ask,
    "undo": lambda request, table, click: play.undo(request, table, click.version),
    "hint": lambda request, table, click: play.hint(request, table, click.version),
    "log": lambda request, table, click: inspect.log(request, table, click.read_optional(int)),
    "replay": _plain(inspect.replay),
    "resign": _plain(seats.resign),
    "takeover": seats.take_over,
    "reclaim": _plain(seats.reclaim),
    "accept": seats.accept,
    "end": _plain(seats.end),
}
_ELSEWHERE: dict[str, Callable[[Request, Click], Awaitable[None]]] = {
    "thread": lobby.start_in_thread,
    "forget": lambda request, _: preferences.forget(request),
}


VERBS = {*_AT_A_TABLE, *_ELSEWHERE}


async def on_click(interaction: discord.Interaction) -> None:
    await serve(interaction, _route)


async def _route(request: Request) -> None:
    data = cast("MessageComponentInteractionData", request.interaction.data)
    click = Click.parse(data["custom_id"], cast(list[str], data.get("values", ())))
    if click.verb in _ELSEWHERE:
        await _ELSEWHERE[click.verb](request, click)
    elif click.verb in _AT_A_TABLE:
        try:
            await _AT_A_TABLE[click.verb](
                request, await request.store.load(click.table, request.guild), click
            )
        except StaleVersion as stale:
            await play.show_panel(request, await request.store.load(click.table), f"⚠️ {stale}")
    else:
        raise UnknownControl
