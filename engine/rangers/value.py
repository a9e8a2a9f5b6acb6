"""How good a position is for a seat."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from engine.game import Outcome

T = TypeVar("T")

# What a point of margin is worth against a sure win. It keeps a ranger trying in a game that is decided.
POINT = 0.02

Value = tuple[float, float]
"""The worth that a ranger maximises, and the chance of winning. The worth is that chance plus POINT for each
point of margin. A plain tuple, because searches make millions and compare them with `max`."""


def mean(outcomes: Sequence[Value]) -> Value:
    worths, chances = zip(*outcomes, strict=True)
    return sum(worths) / len(worths), sum(chances) / len(chances)


def best(rated: Mapping[T, Value] | Mapping[T, float]) -> T:
    return max(rated, key=rated.__getitem__)


def ending(outcome: Outcome, seat: int) -> Value:
    share = (seat in outcome.winners) / len(outcome.winners)
    margin = outcome.totals[seat] - max(outcome.totals[:seat] + outcome.totals[seat + 1 :])
    return share + POINT * margin, share
