"""The hard ranger's judgement: a network with one hidden layer, trained by `tools/tune_trails.py`."""

from functools import cache, lru_cache
from importlib.resources import files
from math import sqrt, tanh
from struct import Struct as Layout

import msgspec

from engine.rangers.trails.features import Group, describe
from engine.trails.state import State

WIN = 6  # What winning is worth, beside the margin.
# Training counts the margin in full, since it is less noisy than the result. Play is mostly for the win.
_MARGIN_IN_PLAY = 0.2
WEIGHT_UNIT = 512
_AMOUNT_UNIT = 256
_LANE_BITS = 32
_ZERO = 1 << (_LANE_BITS - 1)


class Weights(msgspec.Struct):
    """In units of 1/WEIGHT_UNIT. The first hidden unit is linear, and the others are cut off at zero."""

    output: list[int]
    inputs: dict[str, list[int]]


def spread(turns: int) -> float:
    """Roughly how far the margin may yet swing."""
    return 3 + 1.5 * sqrt(turns)


class Network:
    """Each feature's weights lie side by side in one big integer, so that one addition sums them all."""

    def __init__(self, weights: Weights, margin_share: float = 1) -> None:
        self.margin_share = margin_share
        self.linear, *self.output = [weight / WEIGHT_UNIT**2 / _AMOUNT_UNIT for weight in weights.output]
        self.rows = {name: _side_by_side(row) for name, row in weights.inputs.items()}
        self.zeros = _side_by_side([_ZERO] * len(weights.output))
        self.lanes = Layout(f"<{len(weights.output)}i")
        self.group_sum = lru_cache(maxsize=4096)(self._group_sum)

    def _group_sum(self, group: Group) -> int:
        features, rows = group[0](*group[1:]), self.rows
        return sum([rows.get(name, 0) * int(amount * _AMOUNT_UNIT) for name, amount in features.items()])

    def judge(self, state: State, seat: int) -> float:
        margin, turns, groups = describe(state, seat)
        if state.stage != "over":
            margin += self.swing(groups)
        return self.margin_share * margin + WIN * tanh(margin / spread(turns))

    def swing(self, groups: list[Group]) -> float:
        """How much the seat's lead is expected to grow by the end."""
        # The offset keeps a negative lane from borrowing from the next; flipping it off restores the sign.
        packed = sum(map(self.group_sum, groups), self.zeros) ^ self.zeros
        first, *hidden = self.lanes.unpack(packed.to_bytes(self.lanes.size, "little"))
        active = [unit * weight for unit, weight in zip(hidden, self.output, strict=True) if unit > 0]
        return float(first * self.linear + sum(active))


def _side_by_side(row: list[int]) -> int:
    return sum(weight << (_LANE_BITS * lane) for lane, weight in enumerate(row))


@cache
def trained() -> Network:
    weights = msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Weights)
    return Network(weights, _MARGIN_IN_PLAY)
