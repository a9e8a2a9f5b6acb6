"""The sky, which moves with the sun, and the stops that the sun has yet to make."""

from functools import lru_cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.text import BLACK, lettering
from bot.trails.pictures import art, tiles
from engine.trails.components import SUN_TILES, TRAIL_END, TRAILHEAD, Reward
from engine.trails.view import Board

_SIZE, _SUN = (3640, 680), (1720, 320)  # Of sky.svg, and where it expects the sun.
_BELOW_THE_RIDGE, _LONG_GONE = (84, 300), (-160, 320)
_STOP = 64


@lru_cache(maxsize=1)
def _sky() -> Image.Image:
    return Canvas(art.palette(), sprites.artwork("trails/sky.svg", *_SIZE)).image


def _height(x: int) -> int:
    """The sun's path: level at first, and then sinking ever faster."""
    gone = 1 - x / tiles.EDGES[-1]
    return round(72 + 70 * gone**2 + 150 * gone**12)


@lru_cache(maxsize=4)
def _stops(players: int) -> list[Point]:
    over = SUN_TILES[players]
    pitch = {TRAIL_END: 86, TRAILHEAD: 68}
    offsets = [(over.count(tile) - 1) / 2 - (stop - over.index(tile)) for stop, tile in enumerate(over)]
    xs = [tiles.centre(tile) + round(by * pitch.get(tile, 0)) for tile, by in zip(over, offsets, strict=True)]
    return [(x, _height(x)) for x in xs]


@lru_cache(maxsize=4)
def _dots(players: int) -> list[Point]:
    stops = _stops(players)
    path = [(x, _height(x)) for x in range(stops[0][0], stops[-1][0], -24)]
    return [dot for dot in path if all(abs(dot[0] - x) > _STOP // 2 + 6 for x, _ in stops)]


def _bonus(reward: Reward) -> tuple[str, str]:
    """A reward's icon, and the note beside it."""
    if reward.task:
        return reward.task.removeprefix("free-"), "FREE" * (reward.task == "free-photo")
    ((kind, count),) = reward.gain.items()
    return kind, f"×{count}" * (count > 1)


@lru_cache(maxsize=32)
def _token(name: str, note: str, lit: bool) -> Image.Image:
    middle = _STOP // 2
    disc = (
        f'<circle cx="{middle}" cy="{middle}" r="30" fill="{theme.PAPER}" stroke="#b8502c" stroke-width="3"/>'
    )
    image = sprites.render("" if lit else disc, _STOP, _STOP)
    size = 42 if note else 60 if lit else 46
    image.alpha_composite(art.icon(name, size), (middle - size // 2, 2 if note else middle - size // 2))
    for colour, outline in ((theme.PAPER, 3), (theme.INK, 0)) if note else ():
        mask, _, top = lettering(note, 30 if len(note) < 3 else 21, BLACK, outline)
        image.paste(colour, (middle - mask.width // 2, 47 + top), mask)
    return image


def draw_sky(canvas: Canvas, board: Board) -> None:
    """Everything that lies behind the tiles."""
    players = len(board.players)
    stops = _stops(players)
    x, y = _LONG_GONE if board.outcome else _BELOW_THE_RIDGE if board.final_round else stops[board.sun]
    canvas.image.paste(_sky(), (x - _SUN[0], y - _SUN[1]))
    if x < tiles.EDGES[4]:
        canvas.stamp(art.icon("moon", 76), (1400 + x // 6, 70 + max(0, x) // 9))
    if board.outcome:
        return
    canvas.stamp(art.icon("sun", 136), (x, y))
    dot = sprites.shape('<circle cx="5" cy="5" r="4.5" fill="#b8502c"/>', 10, 10)
    for at in _dots(players):
        if at[0] < x - 72 and not board.final_round:
            canvas.stamp(dot, at)
    for stop in range(board.sun, len(stops)):
        name, note = _bonus(board.sun_rewards[stop])
        canvas.stamp(_token(name, note, stop == board.sun), stops[stop], f"sun stop {name} {note}".strip())
