"""A lobby's wording and controls."""

from discord import ButtonStyle

from bot.chat.support import text
from bot.chat.support.controls import Row, button, menu, option
from bot.tables import lobby
from bot.tables.table import DAY, PACES, Table
from engine.english import counted, listed
from engine.rangers.ranger import LEVELS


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
    paces = [option(f"Remind after {_hours(p)}", ("pace", str(p)), chosen=p == settings.pace) for p in PACES]
    levels = [option(f"Rangers play {v}", ("level", v), chosen=v == settings.level) for v in LEVELS]
    rows = [seating, toggles, menu("Pace", "set", table.id, paces, 2)]
    if rangers:
        rows.append(menu("Rangers' level", "set", table.id, levels, 3))
    return [row for row in rows if row]
