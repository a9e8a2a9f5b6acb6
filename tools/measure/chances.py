"""Sets a network's chances of winning beside how the games ended."""

from pkgutil import resolve_name

import numpy as np

from engine.game import AnyGame
from engine.rangers import ranger_for
from engine.rangers.calibration import Calibration
from engine.rangers.network import Floats, trained
from engine.rangers.value import best, ending

MOST_ROUNDS = 80


def predictions(game: AnyGame, players: int, deals: list[str]) -> list[tuple[float, float]]:
    """The network's uncorrected chance after each turn of its own games, and that seat's share of the win."""
    model, network = resolve_name(ranger_for(game.name).model), trained(game.name)
    states, turns = [game.new(players, deal, ()) for deal in deals], []
    while going := [s for s in states if game.to_move(s) is not None and s.turn < MOST_ROUNDS * players]:
        for state, rated in zip(going, model.rate(network, going), strict=True):
            seat = game.to_move(state)
            game.apply(state, best(rated))
            if game.to_move(state) not in (seat, None):
                turns.append((model.position_of(game.copy(state), seat), seat, state))
    values = network.values(model.describe([position for position, _, _ in turns]))
    return [
        (chance, ending(game.score(last), seat)[1])
        for (_, chance), (_, seat, last) in zip(values, turns, strict=True)
    ]


def best_fit(chances: Floats, wins: Floats, players: int) -> Calibration:
    """A logistic regression, by Newton's method."""
    chances, fair = np.clip(chances, 0.001, 0.999), -np.log(players - 1)
    terms = np.stack([np.log(chances / (1 - chances)) - fair, -np.ones_like(chances)])
    pair = np.array([1.0, 0])
    for _ in range(20):
        fitted = 1 / (1 + np.exp(-(pair @ terms + fair)))
        pair += np.linalg.solve(terms * fitted * (1 - fitted) @ terms.T, terms @ (wins - fitted))
    return Calibration(*pair.round(2).tolist())
