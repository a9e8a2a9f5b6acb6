"""The hard ranger: plays close moves a round further, in several deals of the hidden cards."""

from random import Random
from typing import NamedTuple

from engine.rangers.network import trained
from engine.rangers.playouts import surprises
from engine.rangers.trails.model import MODEL, rate_turn
from engine.rangers.value import best, mean
from engine.trails import TRAILS
from engine.trails.actions import Action
from engine.trails.components import STRIDE, TRAIL_END
from engine.trails.view import SeatView

CANDIDATES = 3


class Look(NamedTuple):
    """How moves get a second look."""

    close: float  # How far behind the best a move's worth may be.
    deals: int
    trust: float  # In what the deals add to the first impression.


USUAL = Look(0.03, 12, 0.75)
AT_SUNSET = Look(0.5, 16, 1)  # A round further is then the end of the game, where little is left to guess.


def hard(view: SeatView, random: Random) -> Action:
    network = trained(TRAILS.name)
    rated = {action: worth for action, (worth, _) in rate_turn(network, view, random, ()).items()}
    promising = sorted(rated, key=rated.__getitem__, reverse=True)[:CANDIDATES]
    look = AT_SUNSET if _sun_may_be_taken(view) else USUAL
    close = [action for action in promising if rated[action] > rated[promising[0]] - look.close]
    # The rest of a turn is chosen without sampling, so that a hint can tell what it will be.
    if len(close) < 2 or view.stage != "move":
        return promising[0]
    found = zip(close, surprises(MODEL, network, view, close, look.deals, random), strict=True)
    return best({action: rated[action] + look.trust * mean(later)[0] for action, later in found})


def _sun_may_be_taken(view: SeatView) -> bool:
    board = view.board
    near = any(p.facing > 0 and (p.canteen or TRAIL_END - p.tile <= STRIDE) for p in board.players)
    return near and board.sun == len(board.sun_rewards) - 1
