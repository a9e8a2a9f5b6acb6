"""Points, stone bonuses and tie-breaks."""

from collections.abc import Sequence

from engine.game import Outcome, tally
from engine.trek.components import COLOURS, PLACES, STONES, TENT_POINTS, Colour
from engine.trek.state import State


def stone_bonuses(colour: Colour, counts: Sequence[int]) -> tuple[int, ...]:
    """Each seat's bonus for one colour, from how many of it each holds."""
    most, second = sorted(counts, reverse=True)[:2]
    # With a tie for most, `second` is `most` and its bonus is overwritten.
    awards = {second: STONES[colour].second if len(counts) > 2 else 0} | {most: STONES[colour].most} | {0: 0}
    return tuple(awards.get(count, 0) for count in counts)


def banked(state: State) -> dict[str, tuple[int, ...]]:
    """The points that nobody can lose any more."""
    trekkers = state.trekkers
    return {
        "Parks": tuple(sum(PLACES[park].points for park in trekker.parks) for trekker in trekkers),
        "Major parks": tuple(TENT_POINTS * len(trekker.camps) for trekker in trekkers),
        "Stones": tuple(sum(trekker.stones.values()) for trekker in trekkers),
    }


def score(state: State) -> Outcome:
    """The score sheet if the game ended now."""
    lines = banked(state)
    for colour in COLOURS:
        counts = [trekker.stones[colour] for trekker in state.trekkers]
        lines[f"{colour.capitalize()} bonus"] = stone_bonuses(colour, counts)
    from_parks = [parks + tents for parks, tents in zip(lines["Parks"], lines["Major parks"], strict=True)]
    return tally(lines, {"most points from parks": from_parks, "most stones": lines["Stones"]})
