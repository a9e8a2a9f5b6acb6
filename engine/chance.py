"""Shuffles and dice that follow from a game's secret seed, so that a saved game resumes exactly."""

from hashlib import blake2b
from random import Random
from typing import Any

from msgspec import Struct


class Chance(Struct, gc=False):
    seed: str
    uses: int = 0

    def _next(self) -> int:
        # Hashing keeps one result from telling anything about the next.
        self.uses += 1
        return int.from_bytes(blake2b(f"{self.seed}:{self.uses}".encode(), digest_size=32).digest())

    def below(self, limit: int) -> int:
        return self._next() % limit

    def shuffle(self, items: list[Any]) -> None:
        Random(self._next()).shuffle(items)

    def copy(self) -> "Chance":
        return Chance(self.seed, self.uses)
