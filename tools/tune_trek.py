"""Improve the hard Trekking ranger's weights by self-play: `python -m tools.tune_trek --help`.

Each step nudges every weight up or down at random, lets the nudged ranger and its mirror image play one deal
from both sides, and moves the weights towards the better of the two. It takes tens of thousands of steps.
"""

from math import tanh
from pathlib import Path
from random import Random
from typing import Annotated

import msgspec
import typer
from msgspec.structs import astuple, replace
from rich.progress import track

from engine.rangers.trek.planner import HARD_DEPTH, HARD_WIDTH, plan
from engine.rangers.trek.weights import Weights, tuned
from engine.trek import TREK

CLEAR_WIN, NARROW_WIN = 10, 2  # Margins in points: the wider one steadies the signal that wins give.


def advantage(first: Weights, second: Weights, players: int, seed: int) -> float:
    """How much better the first weights do than the second, in alternate seats and then swapped."""
    random, result = Random(seed), 0.0
    for swapped in range(2):
        state = TREK.new(players, str(seed), ())
        while (seat := TREK.to_move(state)) is not None:
            weights = (first, second)[(seat + swapped) % 2]
            TREK.apply(state, plan(TREK.view(state, seat), random, weights, HARD_DEPTH, HARD_WIDTH))
        scores = TREK.board(state).scores
        for seat, score in enumerate(scores):
            lead = score - max(scores[:seat] + scores[seat + 1 :])
            result += (-1) ** (seat + swapped) * (
                0.3 * tanh(lead / CLEAR_WIN) + 0.2 * tanh(lead / NARROW_WIN)
            )
    return result


def shifted(weights: Weights, nudges: list[float], scale: float) -> Weights:
    return Weights(*(weight + scale * nudge for weight, nudge in zip(astuple(weights), nudges, strict=True)))


def main(
    path: Annotated[
        Path, typer.Argument(help="Where to write the result, such as the ranger's weights.json.")
    ],
    crowd: Annotated[bool, typer.Option(help="Tune for three to five players, not two.")] = False,
    steps: int = 20_000,
    seed: Annotated[int, typer.Option(help="The first deal's seed.")] = 0,
    rate: Annotated[float, typer.Option(help="The first step's learning rate; the last has a third.")] = 0.03,
) -> None:
    random, table = Random(seed), "crowd" if crowd else "duel"
    weights: Weights = getattr(tuned(), table)
    sizes = [0.12 * abs(weight) + 0.01 for weight in astuple(weights)]
    for step in track(range(steps), description="Playing"):
        nudges = [random.choice((-size, size)) for size in sizes]
        players = 3 + step % 3 if crowd else 2
        better = advantage(shifted(weights, nudges, 1), shifted(weights, nudges, -1), players, seed + step)
        weights = shifted(weights, nudges, better * rate * 3 ** (-step / steps))
    rounded = Weights(*(round(weight, 3) for weight in astuple(weights)))
    path.write_bytes(msgspec.json.format(msgspec.json.encode(replace(tuned(), **{table: rounded}))) + b"\n")


if __name__ == "__main__":
    typer.run(main)
