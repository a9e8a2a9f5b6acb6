"""The hard ranger's judgement: a network with one hidden layer, trained by `tools/tune_trails.py`."""

from functools import cache, lru_cache
from importlib.resources import files
from math import sqrt, tanh
from struct import Struct as Layout

import msgspec

from engine.rangers.trails.features import Group, describe
from engine.trails.state import State

WIN = 6  # What winning is worth on top of the margin, in points.
WEIGHT_UNIT = 512
_AMOUNT_UNIT = 256
_LANE_BITS = 32
_ZERO = 1 << _LANE_BITS - 1


class Weights(msgspec.Struct):
    """In units of 1/WEIGHT_UNIT. The first hidden unit is linear, and the others are cut off at zero."""

    output: list[int]
    inputs: dict[str, list[int]]


def doubt(turns: int) -> float:
    """Roughly how far the margin may yet swing."""
    return 3 + 1.5 * sqrt(turns)


def prospect(margin: float, turns: int) -> float:
    """What an expected margin is worth, with the chance of winning that it gives."""
    return margin + WIN * tanh(margin / doubt(turns))


class Network:
    """Each feature's weights lie side by side in one big integer, so that one addition sums them all."""

    def __init__(self, weights: Weights) -> None:
        self.linear, *self.output = [weight / WEIGHT_UNIT**2 / _AMOUNT_UNIT for weight in weights.output]
        self.rows = {name: _side_by_side(row) for name, row in weights.inputs.items()}
        self.zeros = _side_by_side([_ZERO] * len(weights.output))
        self.lanes = Layout(f"<{len(weights.output)}i")
        self.group_sum = lru_cache(maxsize=4096)(self._group_sum)

    def _group_sum(self, group: Group) -> int:
        features, rows = group[0](*group[1:]), self.rows
        return sum([rows.get(name, 0) * int(amount * _AMOUNT_UNIT) for name, amount in features.items()])

    def judge(self, state: State, seat: int) -> float:
        lead, turns, groups = describe(state, seat)
        if state.stage == "over":
            return prospect(lead, turns)
        # The offset keeps a negative lane from borrowing from the next; flipping it off restores the sign.
        packed = sum(map(self.group_sum, groups), self.zeros) ^ self.zeros
        first, *hidden = self.lanes.unpack(packed.to_bytes(self.lanes.size, "little"))
        active = [unit * weight for unit, weight in zip(hidden, self.output, strict=True) if unit > 0]
        return prospect(lead + first * self.linear + sum(active), turns)


def _side_by_side(row: list[int]) -> int:
    return sum(weight << _LANE_BITS * lane for lane, weight in enumerate(row))


@cache
def trained() -> Network:
    return Network(
        msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Weights)
    )
