"""The command that trains the networks, and the arithmetic behind it."""

from pkgutil import resolve_name
from random import Random

import numpy as np
import pytest

from engine.games import GAMES
from engine.rangers import ranger_for
from engine.rangers.network import POINTS_A_UNIT, Network, trained
from tools.train.__main__ import train
from tools.train.fitting import CHANCE_WEIGHT, Memory, gradients
from tools.train.optimiser import Optimiser
from tools.train.recipes import RECIPES
from tools.train.self_play import self_play


@pytest.mark.parametrize("name", RECIPES)
def test_training_from_nothing_follows_from_its_seed_and_fits_the_shipped_shape(name):
    recipe = RECIPES[name]._replace(rounds=2, games=1)
    first, again, other = (train(name, recipe, seed).layers for seed in (1, 1, 2))
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first[0], other[0])
    assert all(np.isfinite(layer).all() for layer in first)
    assert [layer.shape for layer in first] == [layer.shape for layer in trained(name).layers]


@pytest.mark.parametrize("name", RECIPES)
def test_back_propagation_agrees_with_nudging_the_weights(name):
    model, generator, memory = resolve_name(ranger_for(name).model), np.random.default_rng(0), Memory(1000)
    memory.add(self_play(model, trained(name), [GAMES[name].new(3, "slopes", ())], 0.9, Random(0)))
    memory.added = memory.fresh = (
        12  # The opening, where no chance is so near 0 or 1 that its log-odds are lost.
    )
    batch = memory.batch(32, generator)
    layers = [layer + generator.normal(0, 0.01, layer.shape) for layer in trained(name).layers]
    start = Network(layers).run(batch.inputs)

    def loss(layers):
        run = Network(layers).run(batch.inputs)
        # The chance takes the margin as given.
        log_odds = np.log(run.chance / (1 - run.chance)) + (start.margin - run.margin) * run.sharpness
        log_loss = np.logaddexp(0, log_odds) - batch.chance * log_odds
        return np.mean(((run.margin - batch.margin) / POINTS_A_UNIT) ** 2 / 2 + CHANCE_WEIGHT * log_loss)

    for number, slope in enumerate(gradients(Network(layers), batch)):
        nudge = generator.normal(0, 1e-6, slope.shape)
        up, down = ([*layers[:number], layers[number] + by, *layers[number + 1 :]] for by in (nudge, -nudge))
        assert (loss(up) - loss(down)) / 2 == pytest.approx((slope * nudge).sum(), rel=0.02)


def test_the_optimiser_learns_from_the_small_difference_between_two_like_features():
    generator = np.random.default_rng(0)
    network = Network([np.zeros((1, 2), np.float32)])
    optimiser = Optimiser(network)
    for rate in np.linspace(0.02, 0, 800).tolist():
        features = (generator.normal(0, 1, 64) + generator.normal(0, 0.01, (2, 64))).astype(np.float32)
        misses = optimiser.latest.layers[0] @ features - (features[0] - features[1])
        optimiser.step([misses @ features.T], rate)
    assert network.layers[0][0] == pytest.approx([1, -1], abs=0.4)  # Weight decay holds them back.
