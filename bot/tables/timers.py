"""What time does to a table: reminders, pauses, expiry, and retries of work that failed."""

from bot.tables.lobby import LOBBY_LIFE
from bot.tables.table import DAY, HOUR, Table

REMINDERS = 3
PAUSE_AFTER = 30 * DAY
# Seconds before each new try. After the last, there is one at each timer and when a player does something.
RETRY_DELAYS = (2, 15, 60, 5 * 60, 15 * 60, HOUR, 6 * HOUR)
FIRST_SLOW_RETRY = 2


def fire(table: Table, quiet_until: float, now: float) -> None:
    """Act on a timer that is due. The next is set from now, so downtime never piles reminders up."""
    if table.timer_at is None or now < table.timer_at:
        return
    pace, failures = table.settings.pace * HOUR, table.failures
    if table.to_move is None:
        table.close("expired")
    elif table.ranger_to_move:
        table.timer_at = now + DAY
        table.retry()
    elif now < quiet_until:
        table.timer_at = min(quiet_until, now + max(pace, DAY))
    elif table.reminders < REMINDERS:
        table.reminders += 1
        table.enqueue_post("reminder", table.to_move)
        table.timer_at = now + pace * 2**table.reminders
        if table.reminders == REMINDERS:
            table.timer_at = max(now + pace, table.waiting_since + PAUSE_AFTER)
    else:
        table.pause()
    table.failures = failures  # Time passing is no sign that a channel is back, so it earns just one try.


def board_shown(table: Table, now: float) -> None:
    """The post has just called on the players, so they have a full wait from now."""
    if table.status == "playing":
        table.waiting_since = now
    if table.timer_at is not None:
        wait = table.settings.pace * HOUR if table.running else LOBBY_LIFE
        table.timer_at = max(table.timer_at, now + wait)
    table.outbox = [pending for pending in table.outbox if pending.kind != "reminder"]


def back_off(table: Table, now: float, *, lasting: bool) -> None:
    """Put off work that failed, and for longer if the cause is unlikely to pass by itself."""
    step = max(table.failures, FIRST_SLOW_RETRY if lasting else 0)
    table.failures = step + 1
    table.try_at = now + RETRY_DELAYS[step] if step < len(RETRY_DELAYS) else None
