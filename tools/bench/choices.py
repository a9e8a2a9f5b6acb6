"""Building Trekking's panel and autocomplete choices with 14 cards in hand."""

import gc
import statistics
from random import Random

from bot.trek import commands, panel
from engine.trek import TREK
from engine.trek.components import PLACES
from tools.bench.measure import cpu_ms, p99, report
from tools.bench.scenes import fill_hand, fresh_game

GAMES_PLAYED = 6
NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]


def main() -> None:
    random, views = Random(), []
    for _ in range(GAMES_PLAYED):
        for _, state, _ in fresh_game(TREK, "late")[:-1]:
            if not state.choice:
                fill_hand(state)
                views.append(TREK.view(state, TREK.to_move(state) or 0))
    gc.freeze()  # Or collections would scan these positions, which a bot does not hold.
    places = [place.name for place in PLACES.values()]
    ways = {
        "Panel": lambda view: panel.panel(view, NAMES),
        "Panel after ticking 1 to 14 cards": lambda view: panel.picked(
            view, NAMES, random.sample(range(14), random.randint(1, 14))
        ),
        "Autocomplete `to`, nothing typed": lambda view: commands.place_choices(view, NAMES, ""),
        "Autocomplete `to`, typing": lambda view: commands.place_choices(
            view, NAMES, random.choice(places)[: random.randint(1, 8)]
        ),
        "Autocomplete `cards`": lambda view: commands.card_choices(view, random.choice(places), ""),
    }
    times = {label: [cpu_ms(build, view) for view in views] for label, build in ways.items()}
    report(
        f"Choices with 14 cards and five players, over {len(views)} positions: ms of CPU",
        ("Choices", "Median", "p99", "Worst"),
        [(label, statistics.median(samples), p99(samples), max(samples)) for label, samples in times.items()],
    )
