"""Fits a network to examples: a store of recent ones, and back-propagation."""

from collections.abc import Sequence

import numpy as np

from engine.rangers.network import POINTS_A_UNIT, Floats, Inputs, Network
from tools.train.self_play import Examples

CHANCE_WEIGHT = 3  # Of the loss on the chance of winning, against the loss on the margin.
FRESH_SHARE = 0.15  # Of all examples so far. Older ones have stale targets, which slow learning.


def untrained(sample: Inputs, units: Sequence[int], random: np.random.Generator) -> Network:
    """A random network with so many units for each group, and then for each layer of the trunk."""
    shapes = [(count, len(features)) for count, features in zip(units, sample.groups, strict=False)]
    width = 2 * sum(units[: len(shapes)]) - units[0]
    for count in (*units[len(shapes) :], 3):
        shapes.append((count, width))
        width = count
    layers = [random.normal(0, shape[1] ** -0.5, shape).astype(np.float32) for shape in shapes]
    layers[-1] *= 0.02  # So that it starts by playing for the points in front of it.
    return Network(layers)


class Memory:
    """The latest examples at one size of table, a row each, so that a random batch is quick to gather."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.added = capacity, 0

    def add(self, examples: Examples) -> None:
        groups, lead, result = examples.inputs
        columns = [features.reshape(-1, len(lead)) for features in groups]
        rows = np.vstack([*columns, lead, examples.margin, examples.chance]).T[np.isnan(result)]
        if not self.added:
            self.shapes = [features.shape[:2] for features in groups]
            self.rows = np.empty((self.capacity, rows.shape[1]), np.float16)
        self.rows[(self.added + np.arange(len(rows))) % self.capacity] = rows
        self.added += len(rows)
        self.fresh = min(max(len(rows), int(FRESH_SHARE * self.added)), self.capacity)

    def batch(self, size: int, random: np.random.Generator) -> Examples:
        picked = (self.added - 1 - random.integers(self.fresh, size=size)) % self.capacity
        columns = self.rows[picked].T.astype(np.float32, order="C")
        *groups, (lead, margin, chance) = np.split(columns, np.cumsum([a * b for a, b in self.shapes]))
        groups = [features.reshape(*shape, size) for features, shape in zip(groups, self.shapes, strict=True)]
        return Examples(Inputs(groups, lead, np.full_like(lead, np.nan)), margin, chance)


def gradients(network: Network, batch: Examples) -> list[Floats]:
    """Of the squared error in the margin plus the log loss in the chance, which takes the margin as given."""
    run, groups = network.run(batch.inputs), batch.inputs.groups
    miss = CHANCE_WEIGHT * (run.chance - batch.chance)
    slope = np.stack([(run.margin - batch.margin) / POINTS_A_UNIT, miss * run.margin * run.sharpness, miss])
    slope /= len(miss)
    of_trunk = []
    for layer, below in zip(network.layers[::-1], run.trunk[::-1], strict=False):
        of_trunk.append(slope @ below.T)
        slope = (layer.T @ slope) * (below > 0)
    of_groups, row = [], 0
    for features, units in zip(groups, run.encoded, strict=True):
        of_units = slope[row : row + len(units), None]
        row += len(units)
        if of_groups:
            is_greatest = units == run.trunk[0][row : row + len(units), None]
            of_units = of_units * (units > 0) + slope[row : row + len(units), None] * is_greatest
            row += len(units)
        of_groups.append(of_units.reshape(len(units), -1) @ features.reshape(len(features), -1).T)
    return of_groups + of_trunk[::-1]
