"""Whether a notice, queued or sent, is still true."""

from bot.tables import lobby
from bot.tables.outbox import LiveNotice, PostKind
from bot.tables.table import Table


def holds(table: Table, kind: PostKind, number: int) -> bool:
    """Whether a notice about this seat would be true now, and its buttons would work."""
    if kind == "missed":
        return True
    if not table.open or number >= len(table.seats):
        return False
    seat = table.seats[number]
    covered, to_play = seat.owned and seat.ranger is not None, number == table.to_move and not seat.ranger
    voting = any(other.votes_to_end for other in table.seats)
    conditions: dict[PostKind, bool] = {
        "ready": lobby.is_ready(table),
        "reminder": to_play,
        "away": to_play and table.away_since is not None,
        "back": to_play or covered or (voting and not seat.votes_to_end),
        "paused": table.status == "paused",
        "parked": table.parked,
        "covered": covered,
        "offered": seat.offered_to is not None,
        "voted": voting,
    }
    return conditions.get(kind, True)


def _is_outdated(table: Table, notice: LiveNotice) -> bool:
    """Whether a sent notice's buttons should go."""
    about_a_past_turn = notice.kind in ("reminder", "back") and notice.turn != table.turn
    answered = notice.kind == "hints" and table.hints
    moved = notice.channel != table.channel
    return about_a_past_turn or answered or moved or not holds(table, notice.kind, notice.seat)


def any_outdated(table: Table) -> bool:
    return any(_is_outdated(table, notice) for notice in table.live_notices)


def take_outdated(table: Table, keep: int | None = None) -> list[LiveNotice]:
    """Stop tracking the outdated notices, but for the message to `keep`, and give them."""
    outdated = [each for each in table.live_notices if _is_outdated(table, each) and each.message != keep]
    table.live_notices = [notice for notice in table.live_notices if notice not in outdated]
    return outdated


def supersedes(new: LiveNotice, old: LiveNotice) -> bool:
    """A vote's notice replaces any other, since it carries the count."""
    return new.kind == old.kind and (new.seat == old.seat or new.kind == "voted")
