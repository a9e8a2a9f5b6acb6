"""What time does to a table: reminders, pauses, expiry, and retries of failed posts."""

from bot.tables.table import DAY, HOUR, Table

REMINDERS = 3
PAUSE_AFTER = 30 * DAY
# Seconds before each new try at a post. After the last, it waits for a player to do something.
RETRY_DELAYS = (2, 15, 60, 5 * 60, HOUR, 6 * HOUR)
FIRST_SLOW_RETRY = 2


def ring(table: Table, away_until: float, now: float) -> None:
    """Act on a timer that is due. The next is set from now, so downtime never piles reminders up."""
    if table.timer_at is None or now < table.timer_at:
        return
    pace = table.settings.pace * HOUR
    if table.to_move is None:
        table.close("expired")
    elif now < away_until:
        table.timer_at = min(away_until, now + max(pace, DAY))
    elif table.reminders < REMINDERS:
        table.reminders += 1
        table.owe("reminder", table.to_move)
        table.timer_at = now + pace * 2**table.reminders
        if table.reminders == REMINDERS:
            table.timer_at = max(table.timer_at, table.waiting_since + PAUSE_AFTER)
    else:
        table.status, table.timer_at = "paused", None
        table.owe("paused")


def back_off(table: Table, now: float, *, lasting: bool) -> None:
    """Put off a post that failed, and for longer if Discord refused it outright."""
    step = max(table.failures, FIRST_SLOW_RETRY * lasting)
    table.failures = step + 1
    table.send_at = now + RETRY_DELAYS[step] if step < len(RETRY_DELAYS) else None
