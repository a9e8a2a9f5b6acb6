"""Reading until when someone is away."""

import re
from datetime import datetime, timedelta

from dateutil import parser

from bot.chat.matching import quoted, words
from engine.game import Refused

LONGEST_ABSENCE = timedelta(days=90)
_DAYS_IN = {"d": 1, "w": 7, "m": 30}
_EXAMPLES = "Try `2027-03-14`, `14 March`, `Friday`, `3 days`, or `back`."


def away_until(typed: str, now: datetime) -> datetime:
    """Dates mean their start in UTC; `back` means now."""
    plain = " ".join(word for word in words(typed) if word not in ("until", "till", "for", "in", "next"))
    if plain in ("back", "now", "today", "off", "no", "none", "never"):
        return now
    span = re.fullmatch(
        r"([0-9]{1,4}|a|) ?(d|days?|w|weeks?|months?)", "1 d" if plain == "tomorrow" else plain
    )
    if span:
        until = now + timedelta(days=int(span[1].strip("a") or 1) * _DAYS_IN[span[2][0]])
    else:
        until = _date(typed, plain, now)
    if until < now:
        raise Refused(f"{quoted(typed)} is in the past. {_EXAMPLES}")
    if until > now + LONGEST_ABSENCE:
        raise Refused(f"You can be away for up to {LONGEST_ABSENCE.days} days at a time.")
    return until


def _date(typed: str, plain: str, now: datetime) -> datetime:
    if plain.isdigit():
        raise Refused(f"Is {quoted(typed)} a day of the month or a number of days? {_EXAMPLES}")
    # Slashes keep the parser from reading runs of numbers as a time.
    spelled = plain.replace(" ", "/") if plain.replace(" ", "").isdigit() else plain
    tomorrow = now.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None) + timedelta(days=1)
    readings = set()
    for day_first in (False,) if re.match("[0-9]{4} ", plain) else (False, True):
        try:
            date = parser.parse(spelled, default=tomorrow, dayfirst=day_first, ignoretz=True)
            if date < tomorrow:  # With no year given, it is the next such date.
                next_year = datetime(tomorrow.year + 1, 1, 1)
                date = parser.parse(spelled, default=next_year, dayfirst=day_first, ignoretz=True)
        except (ValueError, ArithmeticError):
            raise Refused(f"I cannot read {quoted(typed)} as a date. {_EXAMPLES}") from None
        readings.add(date.replace(tzinfo=now.tzinfo))
    if len(readings) > 1:
        either = " or ".join(f"{date.day} {date:%B}" for date in sorted(readings))
        raise Refused(f"{quoted(typed)} could be {either}. Write the month as a word.")
    return readings.pop()
