"""How often a person may use what is costly."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from discord.app_commands import Cooldown

from engine.game import Refused

# Uses a minute, for each person.
RATES = {"start": 20, "hint": 30, "undo": 10, "replay": 3, "offer": 5, "move": 5, "forget": 2}
REMEMBERED = 4096


class RateLimits:
    def __init__(self) -> None:
        self._cooldowns: dict[tuple[int, str], Cooldown] = {}
        self._answered: deque[int] = deque(maxlen=REMEMBERED)

    def spend(self, user: int, command: str, now: float) -> None:
        cooldown = self._cooldowns.pop((user, command), None) or Cooldown(RATES[command], 60)
        self._cooldowns[user, command] = cooldown
        if len(self._cooldowns) > REMEMBERED:
            del self._cooldowns[next(iter(self._cooldowns))]
        if wait := cooldown.update_rate_limit(now):
            limit = f"`{command}` is limited to {RATES[command]} a minute."
            raise Refused(f"{limit} Try again in {math.ceil(wait)} s.")

    @contextmanager
    def once(self, message: int) -> Iterator[None]:
        """Refuse a second click on a private message, where no table's version can tell it from the first."""
        if message in self._answered:
            raise Refused("You have already pressed that.")
        self._answered.append(message)
        try:
            yield
        except Exception:
            self._answered.remove(message)
            raise
