"""The settings that make each game's shipped weights."""

from typing import NamedTuple


class Stage(NamedTuple):
    """Rounds of self-play, each followed by fitting."""

    rounds: int
    tables: tuple[int, ...]  # The number of players in each round, over and over.
    span: int  # The next two move from their first value to their second over so many rounds.
    trace: tuple[float, float]  # TD's λ.
    rate: tuple[float, float]  # The learning rate.
    reuse: int  # How often an example is fitted, on average.


class Recipe(NamedTuple):
    units: tuple[int, ...]  # For each group of features, and then each layer of the trunk.
    stages: tuple[Stage, ...]  # The first learns the game. The second, in smaller steps, settles the details.


RECIPES = {
    "trek": Recipe(
        (64, 32, 12, 12, 48),
        (
            Stage(200, (2, 2, 4, 2, 2, 3, 2, 2, 5, 2), 620, (0.45, 0.25), (0.002, 0.0001), 13),
            Stage(240, (2, 2, 4, 2, 2, 2, 3, 2, 2, 2, 5, 2), 240, (0.35, 0.25), (0.0004, 0.00003), 13),
        ),
    ),
    "trails": Recipe(
        (96, 32, 16, 24, 64, 32),
        (
            Stage(140, (2, 2, 4, 2, 2, 3, 2, 2), 360, (0.45, 0.2), (0.002, 0.0001), 18),
            Stage(120, (2, 2, 4, 2, 2, 2, 3, 2, 2, 2), 120, (0.35, 0.25), (0.0005, 0.00004), 18),
        ),
    ),
}
