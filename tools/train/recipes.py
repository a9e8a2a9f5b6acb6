"""The settings that make each game's shipped weights."""

from typing import NamedTuple


class Recipe(NamedTuple):
    """Rounds of self-play, each followed by fitting. A pair is for the first round and the last."""

    units: tuple[int, ...]  # For each group of features, and then each layer of the trunk.
    rounds: int
    games: int  # In a round.
    tables: tuple[int, ...]  # The number of players in each round, over and over.
    trace: tuple[float, float]  # TD's λ.
    rate: tuple[float, float]  # The learning rate.
    reuse: int  # How often an example is fitted, on average.


RECIPES = {
    "trek": Recipe(
        units=(48, 40, 16, 16, 16, 16, 80),
        rounds=540,
        games=64,
        tables=(2, 2, 4, 2, 2, 3, 2, 4, 2, 2, 5),
        trace=(0.7, 0.4),
        rate=(0.005, 0.0001),
        reuse=4,
    ),
    "trails": Recipe(
        units=(128, 40, 24, 40, 96, 32),
        rounds=780,
        games=32,
        tables=(2, 2, 4, 2, 2, 3, 2, 2),
        trace=(0.6, 0.3),
        rate=(0.005, 0.0001),
        reuse=8,
    ),
}
