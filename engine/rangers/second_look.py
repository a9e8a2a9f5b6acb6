"""Settles a close call by playing the best few actions on, and giving most deals to those that keep up."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from engine.game import A, V
from engine.rangers.model import Model
from engine.rangers.network import trained
from engine.rangers.playouts import surprises
from engine.rangers.value import Value, best

FIRST_IMPRESSION = 2  # It counts as so many deals that held no surprise.


class Look(NamedTuple):
    close: float  # How far behind the best an action may be in the first heat. Later ones are stricter.
    heats: tuple[tuple[int, int], ...]  # For each, the most actions and their deals.
    rounds: int  # How far they are played on.
    margin: float = 1  # How much of its usual weight the margin has beside the chance of winning.

    def worth(self, value: Value) -> float:
        worth, chance = value
        return chance + self.margin * (worth - chance)


def second_look(
    model: Model[Any, A, V, Any], view: V, rated: Mapping[A, Value], look: Look, random: Random
) -> A:
    network, first = trained(model.game.name), {action: look.worth(value) for action, value in rated.items()}
    worths, found = first, {action: list[float]() for action in rated}
    for heat, (most, deals) in enumerate(look.heats):
        floor = max(worths.values()) - look.close / (1 + heat / 2)
        close = [
            action for action in sorted(worths, key=worths.__getitem__)[-most:] if worths[action] > floor
        ]
        if len(close) == 1:
            break
        later = surprises(model, network, view, close, deals, look.rounds, random)
        for action, values in zip(close, later, strict=True):
            found[action] += map(look.worth, values)
        worths = {
            each: first[each] + sum(found[each]) / (len(found[each]) + FIRST_IMPRESSION) for each in close
        }
    return best(worths)
