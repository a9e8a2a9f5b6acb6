"""The short posts between boards: reminders, votes and changes of seat."""

from discord import ButtonStyle

from bot.chat.delivery.messages import OutgoingMessage, address
from bot.chat.support import text
from bot.chat.support.controls import Row, button, play_button
from bot.chat.support.services import now
from bot.tables import seats
from bot.tables.storage.store import Store
from bot.tables.table import PendingPost, Table
from bot.tables.timers import REMINDERS


def _play_or_cover(table: Table) -> Row:
    """Play, and a way past the seat to move if anyone is there to take it."""
    late = table.to_move or 0
    row = [play_button(table)]
    if any(not seat.ranger for number, seat in enumerate(table.seats) if number != late):
        row.append(button("Let a ranger play it", "takeover", table.id, late))
    return row


async def notice(store: Store, table: Table, pending: PendingPost) -> OutgoingMessage | None:
    if pending.seat >= len(table.seats):
        return None
    seat, name = table.seats[pending.seat], text.names(table)[pending.seat]
    match pending.kind:
        case "reminder":
            to, row = await address(store, seat.user, name), _play_or_cover(table)
            last = " This is the last reminder." if table.reminders == REMINDERS else ""
            content = f"⏰ {to.name}, it has been your turn since {text.when(table.waiting_since)}.{last}"
            if to.mentions or to.direct or row[1:]:  # Alone and with pings off, it would be noise.
                return OutgoingMessage(content, [row]).to("It is still your turn", to)
        case "offered" if seat.offered_to:
            to = await address(store, seat.offered_to, f"<@{seat.offered_to}>")
            take = button("Take the seat", "accept", table.id, pending.seat, style=ButtonStyle.primary)
            message = OutgoingMessage(f"{to.name}, {name} offers you their seat.", [[take]])
            return message.to("You are offered a seat", to)
        case "voted" if seat.votes_to_end and (missing := seats.votes_missing(table, now())) > 0:
            content = f"{name} asks to end this game without a score. {missing} more must agree."
            return OutgoingMessage(
                content, [[button("End the game", "end", table.id, style=ButtonStyle.danger)]]
            )
        case "paused":
            content = "⏸️ This game is paused, with everything saved. It goes on when a player comes back."
            return OutgoingMessage(content, [_play_or_cover(table)])
        case "covered" if seat.owned and seat.ranger:
            to = await address(store, seat.user, name)
            content = f"{to.name}, your turn was overdue, so a ranger plays for you until you are back."
            message = OutgoingMessage(content, [[button("Take my seat back", "reclaim", table.id)]])
            return message.to("A ranger is standing in for you", to)
        case "resigned":
            return OutgoingMessage(f"{name} has resigned. A ranger plays that seat from here.", [])
        case "reclaimed":
            return OutgoingMessage(f"{name} is back in their seat.", [])
        case "seated":
            return OutgoingMessage(f"{name} has taken the seat that they were offered.", [])
        case "undone":
            return OutgoingMessage(f"↩️ {name} took their last action back.", [])
    return None
