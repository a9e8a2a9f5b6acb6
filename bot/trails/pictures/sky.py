"""The sky, which moves with the sun, and the stops that the sun has yet to make."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point, Sticker
from bot.drawing.text import emboss
from bot.trails.pictures import art, tiles
from engine.trails.components import SUN_TILES, TRAIL_END, TRAILHEAD, Reward
from engine.trails.view import Board

_BELOW_THE_RIDGE, _LONG_GONE = (84, 300), (-130, 300)
_STOP, _SUN = 64, 136
# The sky is drawn in upright strips, each when first seen, that reach this far above and below the sun.
_STRIP, _ABOVE, _BELOW = 320, 300, 350


@lru_cache(maxsize=16)
def _strip(left: int) -> Canvas:
    markup = f'<g transform="translate({-left} {_ABOVE})">{sprites.source("trails/sky.svg")}</g>'
    strip = sprites.render(markup, _STRIP, _ABOVE + _BELOW)
    strip.alpha_composite(art.icon("sun", _SUN), (-left - _SUN // 2, _ABOVE - _SUN // 2))
    return Canvas.of(art.palette(), strip)


def _height(x: int) -> int:
    """The sun's path: level at first, and then sinking ever faster."""
    gone = 1 - x / tiles.EDGES[-1]
    return round(72 + 70 * gone**2 + 150 * gone**12)


@lru_cache(maxsize=4)
def _stops(players: int) -> list[Point]:
    """Where each of the sun's stops is drawn. Those over one tile are spread about its centre."""
    pitch = {TRAIL_END: 80, TRAILHEAD: 68}
    stops = []
    for tile, count in Counter(SUN_TILES[players]).items():
        step = pitch.get(tile, 0)
        rightmost = tiles.centre(tile) + step * (count - 1) // 2
        stops += [rightmost - step * place for place in range(count)]
    return [(x, _height(x)) for x in stops]


@lru_cache(maxsize=4)
def _dots(players: int) -> list[Point]:
    stops = _stops(players)
    path = [(x, _height(x)) for x in range(stops[0][0], stops[-1][0], -24)]
    return [dot for dot in path if all(abs(dot[0] - x) > _STOP // 2 + 6 for x, _ in stops)]


@lru_cache(maxsize=1)
def _dot() -> Sticker:
    dot = sprites.render(f'<circle cx="5.5" cy="5.5" r="4.8" fill="{art.EMBER}"/>', 11, 11)
    return Sticker.of(art.palette(), dot, art.HORIZONS["day"])


def _bonus(reward: Reward) -> tuple[str, str]:
    """A reward's icon, and the note beside it."""
    if reward.task:
        return reward.task.removeprefix("free-"), "FREE" if reward.task == "free-photo" else ""
    ((kind, count),) = reward.gain.items()
    return kind, f"×{count}" if count > 1 else ""


@lru_cache(maxsize=32)
def token(name: str, note: str, lit: bool) -> Image.Image:
    middle = _STOP // 2
    colours = f'fill="{theme.PAPER}" stroke="{art.EMBER}" stroke-width="3"'
    disc = f'<circle cx="{middle}" cy="{middle}" r="30" {colours}/>'
    image = sprites.render("" if lit else disc, _STOP, _STOP)
    size = 42 if note else 60 if lit else 46
    image.alpha_composite(art.icon(name, size), (middle - size // 2, 2 if note else middle - size // 2))
    if note:
        for colour, outline in ((theme.PAPER, 3), (theme.INK, 0)):
            emboss(image, note, (middle, 47), 30 if len(note) < 3 else 21, colour, outline=outline)
    return image


class Look(NamedTuple):
    """How the sky looks, in a form that can key a cache."""

    players: int
    sun: Point
    bonuses: tuple[tuple[str, str], ...]  # Of the stops still to come.


def look(board: Board) -> Look:
    players = len(board.players)
    if board.final_round or board.outcome:
        return Look(players, _LONG_GONE if board.outcome else _BELOW_THE_RIDGE, ())
    return Look(players, _stops(players)[board.sun], tuple(map(_bonus, board.sun_rewards[board.sun :])))


def draw_sky(canvas: Canvas, sky: Look) -> None:
    """Everything that lies behind the tiles."""
    x, y = sky.sun
    first_strip = -x // _STRIP * _STRIP  # Strips are measured from the sun.
    for left in range(first_strip, tiles.EDGES[-1] - x, _STRIP):
        canvas.paste(_strip(left), (x + left, y - _ABOVE))
    if x < tiles.EDGES[4]:
        canvas.blend_centred(art.icon("moon", 76), (1400 + x // 6, 70 + max(0, x) // 9))
    if not sky.bonuses:
        return
    for across, down in _dots(sky.players):
        if across < x - _SUN // 2:
            canvas.paste_at(_dot(), (across - 5, down - 5))
    stops = _stops(sky.players)[-len(sky.bonuses) :]
    last_x, last_y = stops[-1]
    canvas.blend_centred(sprites.sprite("art/icons.svg#flag", 44), (last_x + 2, last_y - 56))
    for stop, (name, note) in zip(stops, sky.bonuses, strict=True):
        canvas.blend_centred(token(name, note, lit=stop == sky.sun), stop, f"sun stop {name} {note}".strip())
