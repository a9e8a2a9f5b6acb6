"""Plants one blunder in a ranger's play. What counts as one is decided here by rule, not by the network."""

from random import Random
from typing import Any

from engine.trails import actions as trails
from engine.trails import view as trails_view
from engine.trails.components import BADGES
from engine.trek import TREK
from engine.trek import actions as trek
from engine.trek import view as trek_view
from tools.measure.games import Player

FIRST_ROUND, LAST_ROUND = 2, 14  # The blunder comes at the first chance after a round drawn from these.


def wasted_cards(view: trek_view.SeatView, intended: trek.Action, random: Random) -> trek.Action | None:
    """Spend three cards on a move to a place with no stone, no park in sight and no rival."""
    useful = {*view.board.stones, *view.targets, view.board.next_park, *view.occupied}
    moves = [
        action
        for action in TREK.legal_actions(TREK.sample(view, random))
        if type(action) is trek.Move and len(action.cards) == 3 and action.destination not in useful
    ]
    return random.choice(moves) if moves else None


def passed_badge(view: trails_view.SeatView, intended: trails.Action, random: Random) -> trails.Action | None:
    """Walk away from a badge of three points or more that the ranger was about to earn."""
    worth_having = type(intended) is trails.Earn and BADGES[intended.badge].points >= 3
    return trails.Skip() if worth_having else None


BLUNDERS = {"trek": wasted_cards, "trails": passed_badge}


class Blunderer:
    """Plays as another player does, but for one blunder."""

    def __init__(self, game: str, player: Player, random: Random) -> None:
        self.blunder, self.player, self.random = BLUNDERS[game], player, random
        self.from_round = random.randint(FIRST_ROUND, LAST_ROUND)
        self.planted_in: Any = None  # The view.

    def __call__(self, view: Any) -> Any:
        action = self.player(view)
        due = self.planted_in is None and view.board.turn >= self.from_round * len(view.board.players)
        if due and (blunder := self.blunder(view, action, self.random)):
            self.planted_in = view
            return blunder
        return action
