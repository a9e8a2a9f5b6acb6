"""The skilled ranger, which is the same in every game that has a network."""

from random import Random
from typing import Any

from engine.game import A, V
from engine.rangers.model import Model
from engine.rangers.network import trained
from engine.rangers.value import best


def misjudging(model: Model[Any, A, V, Any], view: V, random: Random, noise: float) -> A:
    """The best action at a glance, when the worth of each is misjudged by about so much."""
    [rated] = model.rate(trained(model.game.name), [model.game.sample(view, random)])
    return best({action: worth + random.gauss(0, noise) for action, (worth, _) in rated.items()})
