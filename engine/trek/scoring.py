"""Points, stone bonuses and tie-breaks."""

from collections.abc import Sequence

from engine.game import Outcome, tally
from engine.trek.components import COLOURS, PLACES, STONES, TENT_POINTS, Colour
from engine.trek.state import State


def stone_bonuses(colour: Colour, counts: Sequence[int]) -> tuple[int, ...]:
    """Each seat's bonus for one colour, from how many of it each holds."""
    most, second = sorted(counts, reverse=True)[:2]

    def bonus(count: int) -> int:
        if count == 0:
            return 0
        if count == most:  # All who tie for most score it, which leaves nobody second.
            return STONES[colour].most
        if count == second and len(counts) > 2:
            return STONES[colour].second
        return 0

    return tuple(map(bonus, counts))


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
