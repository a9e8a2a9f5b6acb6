"""Train a game's network from nothing by self-play: `python -m tools.train GAME`."""

import gc
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from time import process_time
from typing import Annotated

import numpy as np
import typer
from rich.progress import track

import engine.rangers
from engine.rangers import ranger_for
from engine.rangers.model import AnyModel
from engine.rangers.network import Network
from tools.train.fitting import Memory, Optimiser, untrained
from tools.train.recipes import RECIPES, Stage
from tools.train.self_play import self_play

BATCH = 256
MEMORY = 10_000  # Examples kept for each size of table. Older ones have stale targets, which slow learning.


def train(game: str, stages: Sequence[Stage], games: int, seed: int) -> Network:
    model = resolve_name(ranger_for(game).model)
    sample = model.describe([model.position_of(model.game.new(2, "", ()), 0)])
    generator = np.random.default_rng(seed)
    network = untrained(sample, RECIPES[game].units, generator)
    for number, stage in enumerate(stages):
        network = improve(model, network, stage, games, seed + number, generator)
        generator = np.random.default_rng([seed, number + 1])
    return network


def improve(
    model: AnyModel, network: Network, stage: Stage, games: int, seed: int, generator: np.random.Generator
) -> Network:
    """The network after a stage, rounded as it is saved."""
    random, optimiser = Random(seed), Optimiser(network)
    memories = {players: Memory(MEMORY) for players in stage.tables}
    for done in track(range(stage.rounds), "Training"):
        progress, players = done / stage.span, stage.tables[done % len(stage.tables)]
        trace = stage.trace[0] + progress * (stage.trace[1] - stage.trace[0])
        rate = stage.rate[0] * (stage.rate[1] / stage.rate[0]) ** progress
        states = [model.game.new(players, f"training {seed} {done} {number}", ()) for number in range(games)]
        examples = self_play(model, network, states, trace, random)
        memories[players].add(examples)
        for _ in range(1 + stage.reuse * len(examples.chance) // BATCH):
            memory = memories[random.choice(stage.tables[: done + 1])]
            optimiser.step(memory.batch(BATCH, generator), rate)
    return Network([layer.astype(np.float16).astype(np.float32) for layer in network.layers])


def main(
    game: Annotated[str, typer.Argument(help=" or ".join(RECIPES))],
    out: Annotated[Path | None, typer.Option(help="Where to write; by default, the shipped weights.")] = None,
    rounds: Annotated[int | None, typer.Option(min=1, help="Rounds in each stage, for a short run.")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games in a round.")] = 32,
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Train a game's network from nothing by self-play. With no options, it remakes the shipped weights."""
    if game not in RECIPES:
        raise typer.BadParameter(f"choose {' or '.join(RECIPES)}", param_hint="GAME")
    out = out or Path(engine.rangers.__file__).parent / game / "weights.npz"
    if not out.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {out.parent}", param_hint="--out")
    stages = [stage._replace(rounds=rounds or stage.rounds) for stage in RECIPES[game].stages]
    gc.disable()  # Nothing here makes cycles, so looking for them would only take time.
    network = train(game, stages, games, seed)
    with out.open("wb") as file:
        np.savez(file, *[layer.astype(np.float16) for layer in network.layers])
    typer.echo(f"Wrote {out} in {process_time():.0f} s of CPU")


if __name__ == "__main__":
    typer.run(main)
