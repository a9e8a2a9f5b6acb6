"""Buttons and menus. They hold no state: all that a click needs is in its custom id."""

import re
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

import msgspec
from discord import ButtonStyle, SelectOption, ui

from bot.chat.support.presenter import ActionChoice, Buttons, Menu, Panel, Question
from bot.chat.support.text import clip
from bot.tables.moves import decoder
from bot.tables.table import Table
from engine.game import Refused

Control = ui.Item[ui.View]
Row = list[Control]

Value = TypeVar("Value")

BUTTONS_A_ROW = 5
OPTIONS_A_MENU = 25
_CUSTOM_ID = re.compile(r"([a-z]+):([0-9]{1,15}):([0-9]{1,10}):(.*)")


class UnknownControl(Refused):
    def __init__(self) -> None:
        super().__init__("I do not recognise that control. Press **Play** on the latest post for fresh ones.")


class Click(NamedTuple):
    verb: str
    table: int
    version: int
    values: Sequence[str]

    @classmethod
    def parse(cls, custom_id: str, selected: Sequence[str]) -> "Click":
        if not (match := _CUSTOM_ID.fullmatch(custom_id)):
            raise UnknownControl
        return cls(match[1], int(match[2]), int(match[3]), selected or [match[4]])

    def read(self, kind: type[Value]) -> Value:
        """The click's value, which is JSON of this type."""
        return self.read_all(kind)[0]

    def read_optional(self, kind: type[Value]) -> Value | None:
        return None if self.values[0] == "null" else self.read(kind)

    def read_all(self, kind: type[Value]) -> list[Value]:
        try:
            return [decoder(kind).decode(value) for value in self.values]
        except (msgspec.DecodeError, UnicodeError):
            raise UnknownControl from None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def button(
    label: str,
    verb: str,
    table: int,
    value: object = 0,
    *,
    version: int = 0,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
) -> Control:
    custom_id = f"{verb}:{table}:{version}:{_json(value)}"
    return ui.Button(label=clip(label, 80), custom_id=custom_id, style=style, emoji=emoji)


def option(
    label: str, value: object, *, emoji: str | None = None, detail: str | None = None, chosen: bool = False
) -> SelectOption:
    description = detail and clip(detail, 100)
    return SelectOption(
        label=clip(label, 100), value=_json(value), emoji=emoji, description=description, default=chosen
    )


def menu(
    placeholder: str,
    verb: str,
    table: int,
    options: list[SelectOption],
    row: int,
    version: int = 0,
    counts: tuple[int, int] = (1, 1),
) -> Row:
    custom_id = f"{verb}:{table}:{version}:row{row}"
    least, most = counts
    return [
        ui.Select(
            custom_id=custom_id,
            placeholder=clip(placeholder, 150),
            options=options,
            min_values=least,
            max_values=most,
        )
    ]


def play_button(table: Table) -> Control:
    return button("Play", "play", table.id, style=ButtonStyle.success)


def view_of(rows: Iterable[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # So that discord.py keeps nothing; clicks arrive through on_interaction.
    return view


def _chunks(choices: Sequence[ActionChoice], size: int) -> list[Sequence[ActionChoice]]:
    return [choices[start : start + size] for start in range(0, len(choices), size)]


def _even_rows(choices: Sequence[ActionChoice]) -> list[Sequence[ActionChoice]]:
    """Split buttons into rows of even length: six make two rows of three."""
    rows = ceil(len(choices) / BUTTONS_A_ROW)
    return _chunks(choices, ceil(len(choices) / rows)) if choices else []


def panel_rows(table: Table, panel: Panel, extras: Row) -> list[Row]:
    """Lay a game's choices out, with the extra buttons last."""
    rows: list[Row] = []
    for group in panel.groups:
        if isinstance(group, Buttons):
            rows += [[_action_button(table, c) for c in chunk] for chunk in _even_rows(group.choices)]
        elif isinstance(group, Menu):
            for page, chunk in enumerate(_chunks(group.choices, OPTIONS_A_MENU)):
                options = [option(c.label, c.action, emoji=c.emoji, detail=c.detail) for c in chunk]
                placeholder = f"{group.placeholder} (more)" if page else group.placeholder
                rows.append(menu(placeholder, "do", table.id, options, len(rows), table.version))
        elif group.things:
            options = [option(label, index, emoji=emoji) for index, (label, emoji) in enumerate(group.things)]
            counts = group.least, group.most
            rows.append(menu(group.placeholder, "pick", table.id, options, len(rows), table.version, counts))
    if rows and isinstance(rows[-1][0], ui.Button) and len(rows[-1] + extras) <= BUTTONS_A_ROW:
        rows[-1] += extras
    elif extras:
        rows.append(extras)
    return rows


def _action_button(table: Table, choice: ActionChoice) -> Control:
    style = ButtonStyle.primary if choice.stressed else ButtonStyle.secondary
    verb, value = (
        ("ask", choice.action.name) if isinstance(choice.action, Question) else ("do", choice.action)
    )
    return button(choice.label, verb, table.id, value, version=table.version, style=style, emoji=choice.emoji)
