"""SOAP (Vyas and others, 2024): Adam, along the principal axes of each layer's gradients.

Features overlap heavily, and what tells two moves apart lies in their small differences. Plain Adam learns
those last, and needs about ten times the games for the same error.
"""

import numpy as np

from engine.rangers.network import Floats, Network

DECAY = 0.1
STEPS_BETWEEN_AXES = 50


class Optimiser:
    """Steps a copy of a network. The network itself follows as a running average, which is steadier."""

    def __init__(self, network: Network) -> None:
        self.average = network
        self.latest = Network([layer.copy() for layer in network.layers])
        self.directions = [_Direction(*layer.shape) for layer in network.layers]

    def step(self, slopes: list[Floats], rate: float) -> None:
        for layer, average, slope, direction in zip(
            self.latest.layers, self.average.layers, slopes, self.directions, strict=True
        ):
            layer -= rate * (direction.after(slope) + DECAY * layer)
            average += 0.01 * (layer - average)


class _Direction:
    """What one layer's recent gradients have been like."""

    def __init__(self, rows: int, columns: int) -> None:
        self.steps = 0
        self.mean, self.square = np.zeros((2, rows, columns), np.float32)
        self.of_rows = np.zeros((rows, rows), np.float32)
        self.of_columns = np.zeros((columns, columns), np.float32)

    def after(self, slope: Floats) -> Floats:
        """The way to step, given one more gradient."""
        # The tiny terms keep idle numbers from decaying into denormal ones, which are slow.
        self.of_rows += 0.01 * (slope @ slope.T - self.of_rows + 1e-20)
        self.of_columns += 0.01 * (slope.T @ slope - self.of_columns + 1e-20)
        if self.steps % STEPS_BETWEEN_AXES == 0:
            self.left, self.right = np.linalg.eigh(self.of_rows)[1], np.linalg.eigh(self.of_columns)[1]
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean + 1e-12)
        self.square += max(0.01, 1 / self.steps) * (self._turned(slope) ** 2 - self.square + 1e-12)
        return self.left @ (self._turned(self.mean) / np.sqrt(self.square)) @ self.right.T

    def _turned(self, matrix: Floats) -> Floats:
        return self.left.T @ matrix @ self.right
