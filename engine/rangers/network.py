"""A small neural network that predicts how a game will end for one seat. `tools.train` fits it.

Things that come in no particular order, such as parks or rivals, form a group. Every member of a group passes
through the same layer, and the rest of the network sees the members' sum and their maximum.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from engine.rangers.value import POINT, Value

Floats = NDArray[np.floating]
Ints = NDArray[np.int16]

POINTS_A_UNIT = 6  # The scale of the network's first output.

# These matrices are too small to gain from threads, which would also make sums differ between runs.
threadpool_limits(1)


class Inputs(NamedTuple):
    """A batch of positions with the same number of players. The last axis of each array is the position."""

    groups: list[Floats]  # Each is features × members × positions.
    lead: Floats  # Over the best rival, in points.
    result: Floats  # The seat's share of the win, or NaN while the game goes on.


class Pass(NamedTuple):
    """The prediction for a batch, and each layer's output on the way, which training needs."""

    margin: Floats  # The final lead over the best rival.
    chance: Floats  # Of winning.
    sharpness: Floats  # Log-odds of winning for each point of margin.
    encoded: list[Floats]
    trunk: list[Floats]


def group(*features: ArrayLike) -> Floats:
    """Stack features, and a constant for the bias, as a group. The first must have the full shape."""
    stacked = np.empty((len(features) + 1, *np.atleast_2d(features[0]).shape), np.float32)
    for row, feature in enumerate((*features, 1)):
        stacked[row] = feature
    return stacked


def floats(values: NDArray[Any]) -> Floats:
    return values.astype(np.float32)


def squash(values: Floats) -> Floats:
    """An S-curve from -1 to 1, several times quicker than tanh."""
    return values / np.sqrt(1 + values * values)


class Network:
    def __init__(self, layers: Sequence[Floats]) -> None:
        """`layers` has one matrix for each group, then the trunk's, then the output's."""
        self.layers = list(layers)

    def run(self, inputs: Inputs) -> Pass:
        encoded: list[Floats] = []
        pooled: list[Floats] = []
        for layer, members in zip(self.layers, inputs.groups, strict=False):
            units = layer @ members.reshape(len(members), -1)
            units = np.maximum(units, 0, out=units).reshape(len(layer), *members.shape[1:])
            encoded.append(units)
            # The first group is the position as a whole, and has one member.
            pooled += [units.sum(axis=1), units.max(axis=1)] if pooled else [units[:, 0]]
        trunk = [np.concatenate(pooled)]
        for layer in self.layers[len(encoded) : -1]:
            trunk.append(np.maximum(layer @ trunk[-1], 0))
        swing, log_sharpness, tilt = self.layers[-1] @ trunk[-1]
        margin = inputs.lead + POINTS_A_UNIT * swing
        sharpness = np.exp(np.clip(log_sharpness, -3, 3)) / POINTS_A_UNIT
        chance = (1 + np.tanh((margin * sharpness + tilt) / 2)) / 2
        going_on = np.isnan(inputs.result)
        margin, chance = np.where(going_on, margin, inputs.lead), np.where(going_on, chance, inputs.result)
        return Pass(margin, chance, sharpness, encoded, trunk)

    def values(self, inputs: Inputs) -> list[Value]:
        margin, chance, *_ = self.run(inputs)
        return list(zip((chance + POINT * margin).tolist(), chance.tolist(), strict=True))


@cache
def trained(game: str) -> Network:
    with files(f"{__package__}.{game}").joinpath("weights.npz").open("rb") as file:
        return Network([layer.astype(np.float32) for layer in np.load(file).values()])
