"""What the pictures show of each seat, in a form that their caches can use as a key."""

from typing import NamedTuple

from engine.trek.components import COLOURS, STONES, Colour
from engine.trek.previews import bonuses, standing
from engine.trek.view import Board


class Holding(NamedTuple):
    """A seat's stones of one colour, and the bonus that they earn as things stand."""

    colour: Colour
    stones: int
    bonus: int

    @property
    def leads(self) -> bool:
        return self.bonus == STONES[self.colour].most


class Tally(NamedTuple):
    points: int  # With the bonuses.
    cards: int
    parks: tuple[str, ...]
    camps: tuple[str, ...]
    holdings: tuple[Holding, ...]


def tallies(board: Board) -> list[Tally]:
    totals = standing(board).totals
    earned = {colour: bonuses(board, colour) for colour in COLOURS}
    return [
        Tally(
            totals[seat],
            player.hand_size,
            player.parks,
            player.camps,
            tuple(Holding(colour, player.stones[colour], earned[colour][seat]) for colour in COLOURS),
        )
        for seat, player in enumerate(board.players)
    ]
