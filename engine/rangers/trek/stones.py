"""What stones are worth, given the contests for each colour's bonus."""

from collections import Counter
from collections.abc import Sequence
from math import exp, sqrt, tanh

from engine.rangers.trek import weights as w
from engine.trek.actions import Swap
from engine.trek.choices import swaps
from engine.trek.components import COLOURS, STONES, Colour
from engine.trek.view import SeatView


def probability(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


class StoneContests:
    def __init__(self, view: SeatView, rounds_left: float) -> None:
        board, seat = view.board, view.seat
        self.view = view
        self.on_map = Counter(board.stones.values())
        self.held = {colour: [player.stones[colour] for player in board.players] for colour in COLOURS}
        turns_left = (rounds_left + 1) * len(board.players) - seat - 1
        self.share_collected = min(1, turns_left / max(len(board.stones), 1))
        bonuses = [self._bonuses(colour, self.held[colour], 0) for colour in COLOURS]
        scores = [sum(points) for points in zip(board.scores, *bonuses, strict=True)]
        self.lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        attention = [exp(w.LEADER_FOCUS * score) * (each != seat) for each, score in enumerate(scores)]
        # What a point for each seat is worth to this one.
        self.stakes = [-each / sum(attention) for each in attention]
        self.stakes[seat] = 1
        self._standings: dict[tuple[Colour, int, int | None], float] = {}

    def gain(self, colour: Colour, taken: int) -> float:
        """The worth in bonuses of one more stone, after so many of its colour."""
        return self._standing(colour, taken + 1) - self._standing(colour, taken)

    def best_swap(self) -> tuple[float, Swap | None]:
        best: tuple[float, Swap | None] = 0, None
        for swap in swaps(self.view.board.players, self.view.seat):
            gain = sum(
                self._standing(colour, change, swap.other) - self._standing(colour, 0)
                for colour, change in ((swap.take, 1), (swap.give, -1))
            )
            if gain > best[0]:
                best = gain, swap
        return best

    def _standing(self, colour: Colour, more: int, source: int | None = None) -> float:
        """How a contest stands for this seat with more stones, from another seat or else from the map."""
        key = colour, more, source
        if key not in self._standings:
            counts = self.held[colour][:]
            counts[self.view.seat] += more
            if source is not None:
                counts[source] -= more
            bonuses = self._bonuses(colour, counts, more if source is None else 0)
            self._standings[key] = sum(map(float.__mul__, bonuses, self.stakes))
        return self._standings[key]

    def _bonuses(self, colour: Colour, counts: Sequence[int], gone: int) -> list[float]:
        """Each seat's expected bonus. With no stones to come, this is the bonus that it scores."""
        each_to_come = max(0, self.on_map[colour] - gone) * self.share_collected / len(counts)
        spread = w.STONE_DOUBT * sqrt(2 * each_to_come) + 0.02
        most, second = STONES[colour].most, STONES[colour].second * (len(counts) > 2)
        bonuses = []
        for seat, count in enumerate(counts):
            behind_none, behind_one = 1.0, 0.0
            for other in (*counts[:seat], *counts[seat + 1 :]):
                keeps_up = probability((count - other + 0.5) / spread)
                behind_one = behind_one * keeps_up + behind_none * (1 - keeps_up)
                behind_none *= keeps_up
            bonuses.append(
                (most * behind_none + second * behind_one) * (1 if count else 1 - exp(-each_to_come))
            )
        return bonuses
