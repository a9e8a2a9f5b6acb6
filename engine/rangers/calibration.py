"""Corrects a network's chance of winning.

It is too hopeful, since every seat counts on the actions that it happens to overrate.
"""

from math import exp
from typing import NamedTuple


class Calibration(NamedTuple):
    """For one size of table. `python -m tools.measure calibration` prints the pair that fits best."""

    boldness: float  # Multiplies the log-odds over a fair share.
    optimism: float  # Is then taken off.

    def correct(self, chance: float, players: int) -> float:
        if not 0 < chance < 1:
            return chance
        fair = 1 / (players - 1)
        odds: float = fair * (chance / (1 - chance) / fair) ** self.boldness * exp(-self.optimism)
        return odds / (1 + odds)
