"""Summit, the smallest whole game. In a real one this is the package `engine/summit`.

Whoever is lowest on the mountain moves, so the seats do not take turns in order. A short step scores 2 and a
long one 3, and the game ends when everyone is at the top.
"""

from msgspec import Struct

from engine.game import BaseAction, BaseEvent, Game, Outcome, Refused, tally

TOP = 4
POINTS = {1: 2, 3: 3}  # By the length of a step.


class State(Struct):
    heights: list[int]
    points: list[int]
    turn: int = 0


class Climb(BaseAction, frozen=True):
    length: int


class Climbed(BaseEvent, frozen=True):
    length: int


class Board(Struct, frozen=True):
    heights: tuple[int, ...]
    turn: int
    to_move: int | None
    scores: tuple[int, ...]
    outcome: Outcome | None


def to_move(state):
    lowest = min(state.heights)
    return None if lowest >= TOP else state.heights.index(lowest)


def apply(state, action):
    seat = to_move(state)
    if seat is None or action.length not in POINTS:
        raise Refused("Climb 1 or 3, while there is mountain left.")
    state.heights[seat] += action.length
    state.points[seat] += POINTS[action.length]
    state.turn += 1
    return [Climbed(seat, action.length)]


def score(state):
    return tally({"Steps": tuple(state.points)}, {})


def board(state):
    outcome = score(state) if to_move(state) is None else None
    return Board(tuple(state.heights), state.turn, to_move(state), tuple(state.points), outcome)


SUMMIT = Game(
    name="summit",
    title="Summit",
    players=range(2, 4),
    variants={},
    state_type=State,
    action_type=Climb,
    event_type=Climbed,
    new=lambda players, seed, variants: State([0] * players, [0] * players),
    to_move=to_move,
    legal_actions=lambda state: [] if to_move(state) is None else list(map(Climb, POINTS)),
    apply=apply,
    copy=lambda state: State(state.heights[:], state.points[:], state.turn),
    board=board,
    view=lambda state, seat: board(state),  # Nothing is secret, so a seat sees just the board.
    score=score,
    sample=lambda view, random: State(list(view.heights), list(view.scores), view.turn),
)
