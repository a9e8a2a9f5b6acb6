"""A turn's clock: it counts only time in which its player could play, and they alone cannot wind it back.

It starts when the turn is first announced, stops while its player is away, and survives an undo.
Downtime never reaches it, since table time stands still then.
"""

from bot.tables.table import DAY, HOUR, Table, Wait

AWAY_ALLOWANCE = 7 * DAY  # For each seat, in one game.
STILL_PLAYING = 10 * 60  # Seconds in which someone who has begun an overdue turn may finish it.


def pace(table: Table) -> float:
    return table.settings.pace * HOUR


def restart(table: Table, now: float) -> None:
    """Unpause, and give the seat to move its full time from when it is next told of its turn."""
    settle(table, now)
    table.status, table.announced, table.away_since = "playing", False, None
    table.waiting_since, table.acted_at, table.reminders = now, 0, 0
    table.timer_at = now + pace(table)
    table.drop_posts("reminder", "paused", "away", "back")
    table.retry()


def announce(table: Table, now: float) -> None:
    """Start the clock, now that the turn has been posted. Posting it again changes nothing."""
    if table.status == "playing" and not table.announced:
        table.announced, table.waiting_since, table.reminders = True, now, 0
        table.timer_at = now + pace(table)


def _stopped_for(table: Table, now: float) -> float:
    """How much of the time since the last settling does not count."""
    if table.away_since is None:
        return 0
    return max(0, min(now - table.away_since, AWAY_ALLOWANCE - table.seats[table.mover].away_used))


def settle(table: Table, now: float) -> None:
    """Take the time away so far off the seat's allowance, and put the clock off by as much."""
    if table.away_since is None:
        return
    stopped = _stopped_for(table, now)
    table.seats[table.mover].away_used += stopped
    table.waiting_since += stopped
    table.away_since = now
    if table.timer_at is not None:
        table.timer_at += stopped


def set_away(table: Table, now: float, *, away: bool) -> None:
    """Stop or restart the clock, as the player to move leaves or returns."""
    settle(table, now)
    table.away_since = now if away and table.status == "playing" and table.announced else None


def away_left(table: Table, now: float) -> float:
    """For how much longer being away can stop the clock of the seat to move."""
    return AWAY_ALLOWANCE - table.seats[table.mover].away_used - _stopped_for(table, now)


def waited(table: Table, now: float) -> float:
    return now - table.waiting_since - _stopped_for(table, now)


def _if_still_away(table: Table, moment: float) -> float:
    """When the clock reaches a moment, if its player stays as they are."""
    if table.away_since is None or moment <= table.away_since:
        return moment
    return moment + away_left(table, table.away_since)


def overdue_at(table: Table) -> float:
    return _if_still_away(table, table.waiting_since + pace(table))


def timer_due_at(table: Table) -> float | None:
    return None if table.timer_at is None else _if_still_away(table, table.timer_at)


def note_action(table: Table, now: float) -> None:
    """Only the first action of an overdue turn earns time to finish it."""
    if table.acted_at < overdue_at(table):
        table.acted_at = now


def being_played(table: Table, now: float) -> bool:
    return now < table.acted_at + STILL_PLAYING


def hand_on(table: Table, now: float) -> None:
    """End the mover's wait, remembering it for an undo, and begin the next."""
    settle(table, now)
    until_timer = pace(table) if table.timer_at is None else table.timer_at - now
    table.previous_wait = Wait(waited(table, now), now - table.acted_at, until_timer, table.reminders)
    restart(table, now)


def hand_back(table: Table, now: float) -> None:
    """Put the last turn's clock back as it stood, since that turn has been undone."""
    restart(table, now)
    if wait := table.previous_wait:
        table.announced, table.reminders = True, wait.reminders
        table.waiting_since, table.acted_at = now - wait.waited, now - wait.since_action
        table.timer_at = now + wait.until_timer


def unpause(table: Table, now: float) -> None:
    """Go on with a turn that had been left for long. It stays overdue."""
    table.status, table.timer_at = "playing", now + pace(table)
    table.drop_posts("paused")
