"""The peers, each used as its own project uses it."""

import inspect
import random
import statistics
import time

from catanatron import Color, Game, RandomPlayer
from discord_games.battleship import Board

from tools.bench.measure import cpu_ms


def battleship_ms(boards: int = 30) -> float:
    """The median CPU for discord-games to draw and encode a Battleship board in mid-game."""
    draw = inspect.unwrap(Board.to_image)  # Without its hop to a thread.
    squares = [(x, y) for x in range(1, 11) for y in range(1, 11)]
    samples = []
    for _ in range(boards):
        board = Board(None)
        for shot in random.sample(squares, 30):
            (board.op_hits if board.get_ship(shot) else board.op_misses).append(shot)
        samples.append(cpu_ms(draw, board))
    return statistics.median(samples)


def catanatron_rate(seconds: float) -> float:
    """Actions a second of CPU in uniformly random games, setup left out."""
    actions, spent = 0, 0.0
    while spent < seconds:
        game = Game([RandomPlayer(colour) for colour in Color])
        started = time.process_time()
        game.play()
        spent += time.process_time() - started
        actions += len(game.state.actions)
    return actions / spent
