"""Listing the legal actions and applying one, in uniformly random games."""

import secrets
import statistics
import time
from random import Random

from engine.game import AnyGame
from engine.games import GAMES
from tools.bench.measure import report
from tools.bench.peers import catanatron_rate

ROUNDS, SECONDS = 5, 1.0


def _rate(game: AnyGame) -> float:
    random, actions, spent = Random(), 0, 0.0
    while spent < SECONDS:
        state = game.new(random.choice(game.players), secrets.token_hex(8), ())
        started = time.process_time()
        while game.to_move(state) is not None:
            game.apply(state, random.choice(game.legal_actions(state)))
            actions += 1
        spent += time.process_time() - started
    return actions / spent


def main() -> None:
    rates: dict[str, list[float]] = {name: [] for name in ("catanatron", *GAMES)}
    for _ in range(ROUNDS):
        for name, samples in rates.items():
            samples.append(_rate(GAMES[name]) if name in GAMES else catanatron_rate(SECONDS))
    medians = {name: statistics.median(samples) for name, samples in rates.items()}
    report(
        "Engines: actions a second of CPU",
        ("Engine", "First second", "Median", "Times catanatron"),
        [(n, f"{rates[n][0]:,.0f}", f"{m:,.0f}", m / medians["catanatron"]) for n, m in medians.items()],
    )
