"""Train a game's network from nothing by self-play: `python -m tools.train GAME`."""

import gc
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
from engine.rangers.network import Network
from tools.train.fitting import Memory, gradients, untrained
from tools.train.optimiser import Optimiser
from tools.train.recipes import RECIPES, Recipe
from tools.train.self_play import self_play

BATCH = 384
MEMORY = 250_000  # The most examples kept for each size of table.


def train(game: str, recipe: Recipe, seed: int) -> Network:
    model = resolve_name(ranger_for(game).model)
    sample = model.describe([model.position_of(model.game.new(2, "", ()), 0)])
    random, generator = Random(seed), np.random.default_rng(seed)
    network = untrained(sample, recipe.units, generator)
    optimiser, memories = Optimiser(network), {players: Memory(MEMORY) for players in recipe.tables}
    traces, rates = np.linspace(*recipe.trace, recipe.rounds), np.linspace(*recipe.rate, recipe.rounds)
    for done in track(range(recipe.rounds), "Training"):
        players = recipe.tables[done % len(recipe.tables)]
        deals = [f"training {seed} {done} {number}" for number in range(recipe.games)]
        states = [model.game.new(players, deal, ()) for deal in deals]
        examples = self_play(model, network, states, float(traces[done]), random)
        memories[players].add(examples)
        for _ in range(1 + recipe.reuse * len(examples.chance) // BATCH):
            batch = memories[random.choice(recipe.tables[: done + 1])].batch(BATCH, generator)
            optimiser.step(gradients(optimiser.latest, batch), float(rates[done]))
    return network


def main(
    game: Annotated[str, typer.Argument(help=" or ".join(RECIPES))],
    out: Annotated[Path | None, typer.Option(help="Where to write; by default, the shipped weights.")] = None,
    rounds: Annotated[int | None, typer.Option(min=1, help="Fewer rounds, for a short run.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="Fewer games in a round.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Train a game's network from nothing by self-play. With no options, it remakes the shipped weights."""
    if game not in RECIPES:
        raise typer.BadParameter(f"choose {' or '.join(RECIPES)}", param_hint="GAME")
    out = out or Path(engine.rangers.__file__).parent / game / "weights.npz"
    if not out.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {out.parent}", param_hint="--out")
    recipe = RECIPES[game]
    gc.disable()  # Nothing here makes cycles, so looking for them would only take time.
    network = train(game, recipe._replace(rounds=rounds or recipe.rounds, games=games or recipe.games), seed)
    with out.open("wb") as file:
        np.savez(file, *[layer.astype(np.float16) for layer in network.layers])
    typer.echo(f"Wrote {out} in {process_time():.0f} s of CPU")


if __name__ == "__main__":
    typer.run(main)
