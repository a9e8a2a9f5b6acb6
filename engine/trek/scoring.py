"""Points, stone bonuses and tie-breaks."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from engine.game import Outcome, tally
from engine.trek.components import COLOURS, PLACES, STONES, TENT_POINTS, Colour
from engine.trek.state import State


class Holdings(Protocol):
    """What one seat scores for. The state and the public board both have it."""

    @property
    def parks(self) -> Sequence[str]: ...

    @property
    def camps(self) -> Sequence[str]: ...

    @property
    def stones(self) -> Mapping[Colour, int]: ...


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


def stone_leaders(colour: Colour, players: Sequence[Holdings]) -> tuple[int, ...]:
    """The seats that have the most stones of a colour. Nobody leads with none."""
    counts = [player.stones[colour] for player in players]
    most = max(counts)
    return tuple(seat for seat, count in enumerate(counts) if count == most) if most else ()


def _banked(players: Sequence[Holdings]) -> dict[str, tuple[int, ...]]:
    return {
        "Parks": tuple(sum(PLACES[park].points for park in player.parks) for player in players),
        "Major parks": tuple(TENT_POINTS * len(player.camps) for player in players),
        "Stones": tuple(sum(player.stones.values()) for player in players),
    }


def banked(state: State) -> dict[str, tuple[int, ...]]:
    """The points that nobody can lose any more."""
    return _banked(state.trekkers)


def score_sheet(players: Sequence[Holdings]) -> Outcome:
    """Every line of the score, with the stone bonuses, and the ranks after tie-breaks."""
    lines = _banked(players)
    for colour in COLOURS:
        counts = [player.stones[colour] for player in players]
        lines[f"{colour.capitalize()} bonus"] = stone_bonuses(colour, counts)
    from_parks = [parks + tents for parks, tents in zip(lines["Parks"], lines["Major parks"], strict=True)]
    return tally(lines, {"most points from parks": from_parks, "most stones": lines["Stones"]})


def score(state: State) -> Outcome:
    """The score sheet if the game ended now."""
    return score_sheet(state.trekkers)
