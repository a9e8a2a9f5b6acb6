"""Fits a network to examples: a store of recent ones, back-propagation, and AdamW."""

from collections.abc import Sequence

import numpy as np

from engine.rangers.network import POINTS_A_UNIT, Floats, Inputs, Network
from tools.train.self_play import Examples

CHANCE_WEIGHT = 3  # Of the loss on the chance of winning, against the loss on the margin.
DECAY = 0.03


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
            self.rows = np.empty((self.capacity, rows.shape[1]), np.float32)
        self.rows[(self.added + np.arange(len(rows))) % self.capacity] = rows
        self.added += len(rows)

    def batch(self, size: int, random: np.random.Generator) -> Examples:
        columns = self.rows[random.integers(min(self.added, self.capacity), size=size)].T.copy()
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


class Optimiser:
    """AdamW on a copy of a network. The network itself follows as a running average, which is steadier."""

    def __init__(self, network: Network) -> None:
        self.average = network
        self.latest = Network([layer.copy() for layer in network.layers])
        self.means = [np.zeros_like(layer) for layer in network.layers]
        self.squares = [np.full_like(layer, 1e-4) for layer in network.layers]

    def step(self, batch: Examples, rate: float) -> None:
        slopes = gradients(self.latest, batch)
        for layer, average, slope, mean, square in zip(
            self.latest.layers, self.average.layers, slopes, self.means, self.squares, strict=True
        ):
            # The tiny terms keep idle weights from decaying into denormal numbers, which are slow.
            mean += 0.1 * (slope - mean + 1e-12)
            square += 0.002 * (slope * slope - square + 1e-12)
            layer -= rate * (mean / np.sqrt(square) + DECAY * layer)
            average += 0.01 * (layer - average)
