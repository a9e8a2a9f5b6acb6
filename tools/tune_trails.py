"""Train the hard Trails ranger's network by self-play: `python tools/tune_trails.py --help`.

Each round plays games with the network as it stands, then fits it to what each position led to.
It needs the `tune` extra. The ranger reads engine/rangers/trails/weights.json.
"""

from collections import deque
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
import typer

from engine.rangers.trails.features import describe
from engine.rangers.trails.lookahead import hide_secrets, play_turn
from engine.rangers.trails.network import WEIGHT_UNIT, WIN, Network, Weights, spread
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.state import State

TABLES = (2, 2, 2, 2, 4, 2, 2, 3, 2, 4)
HIDDEN, MOST_FEATURES = 40, 1280
GAMES_A_ROUND, BATCH, BATCHES_A_ROUND, MEMORY = 150, 512, 200, 400_000
TRACE = 0.5  # How much of each later surprise counts towards a position's target.
NOISE, BLUNDER_RATE = 0.2, 0.04  # Exploration: noise in points, and the share of choices made at random.
DECAY = 0.15


class Example(NamedTuple):
    columns: np.ndarray
    amounts: np.ndarray
    lead: float
    spread: float
    target: float


class Learner:
    def __init__(self, start: Weights | None, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.columns: dict[str, int] = {}
        self.inputs = self.random.normal(0, 0.04, (MOST_FEATURES, HIDDEN)).astype(np.float32)
        self.output = np.array([1, *self.random.normal(0, 0.1, HIDDEN - 1)], np.float32)
        if start:
            self.columns = {name: column for column, name in enumerate(start.inputs)}
            self.inputs[: len(self.columns)] = np.array(list(start.inputs.values())) / WEIGHT_UNIT
            self.output[:] = np.array(start.output) / WEIGHT_UNIT
        self.moments = [
            (np.zeros_like(layer), np.ones_like(layer) / 100) for layer in (self.inputs, self.output)
        ]
        self.examples: deque[Example] = deque(maxlen=MEMORY)

    def weights(self) -> Weights:
        inputs, output = (
            np.rint(layer * WEIGHT_UNIT).astype(int).tolist() for layer in (self.inputs, self.output)
        )
        return Weights(output, {name: inputs[column] for name, column in sorted(self.columns.items())})

    def remember(self, position: State, seat: int, value: float) -> None:
        lead, turns, groups = describe(position, seat)
        row: dict[int, float] = {}
        for group, *arguments in groups:
            for name, amount in group(*arguments).items():
                column = self.columns.setdefault(name, len(self.columns))
                row[column] = row.get(column, 0) + amount
        columns, amounts = np.array(list(row), np.int16), np.array(list(row.values()), np.float32)
        self.examples.append(Example(columns, amounts, lead, spread(turns), value))

    def fit(self, rate: float) -> float:
        """Take AdamW steps on remembered examples, and give the last batch's error."""
        examples = list(self.examples)
        for _ in range(BATCHES_A_ROUND):
            # Newer examples are likelier, since a better network set their targets.
            picks = (len(examples) * self.random.power(2, BATCH)).astype(int).tolist()
            columns, amounts, *numbers = zip(*[examples[pick] for pick in picks], strict=True)
            leads, doubts, targets = np.array(numbers, np.float32)
            batch = np.zeros((BATCH, MOST_FEATURES), np.float32)
            rows = np.repeat(np.arange(BATCH), list(map(len, columns)))
            batch[rows, np.concatenate(columns)] = np.concatenate(amounts)
            sums = batch @ self.inputs
            active = (sums > 0) | (np.arange(HIDDEN) == 0)
            margins = leads + (sums * active) @ self.output
            odds = np.tanh(margins / doubts)
            misses = margins + WIN * odds - targets
            errors = misses * (1 + WIN * (1 - odds**2) / doubts)
            slopes = batch.T @ (np.outer(errors, self.output) * active), errors @ (sums * active)
            for layer, slope, (mean, square) in zip(
                (self.inputs, self.output), slopes, self.moments, strict=True
            ):
                mean += 0.1 * (slope / BATCH - mean)
                square += 0.005 * ((slope / BATCH) ** 2 - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * layer)
        return float(np.sqrt(np.mean(misses**2)))


def self_play(network: Network, learner: Learner, seed: int) -> None:
    random = Random(seed)

    def explore(rated: dict[Action, float]) -> Action:
        noise = 3 if random.random() < BLUNDER_RATE else NOISE
        return max(rated, key=lambda action: rated[action] + random.gauss(0, noise))

    players = TABLES[seed % len(TABLES)]
    state, turns = TRAILS.new(players, str(seed), ()), []
    while (seat := TRAILS.to_move(state)) is not None:
        turns.append((seat, *play_turn(state, network.judge, explore)))
    targets = [network.judge(hide_secrets(state, seat), seat) for seat in range(players)]
    # Building on what each turn was expected to bring leaves out the seat's own dice and whims.
    for seat, expected, position in reversed(turns):
        if position.stage != "over":
            learner.remember(position, seat, targets[seat])
        targets[seat] = expected + TRACE * (targets[seat] - network.judge(position, seat))


def main(
    path: Annotated[Path, typer.Argument(help="Weights to improve, or to create.")],
    rounds: int = 50,
    seed: Annotated[int, typer.Option(help="The first game's seed.")] = 0,
    rate: Annotated[
        float, typer.Option(help="The first round's learning rate; the last has a tenth.")
    ] = 0.002,
) -> None:
    learner = Learner(msgspec.json.decode(path.read_bytes(), type=Weights) if path.exists() else None, seed)
    for done in range(rounds):
        network = Network(learner.weights())
        for game in range(GAMES_A_ROUND):
            self_play(network, learner, seed + done * GAMES_A_ROUND + game)
        error = learner.fit(rate * 0.1 ** (done / rounds))
        path.write_bytes(msgspec.json.encode(learner.weights()).replace(b"],", b"],\n") + b"\n")
        print(f"round {done + 1}: error {error:.2f}, {len(learner.columns)} features", flush=True)


if __name__ == "__main__":
    typer.run(main)
