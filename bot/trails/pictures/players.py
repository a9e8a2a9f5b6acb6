"""A card for each player: name, score, supplies and earned badges."""

from collections.abc import Collection
from functools import lru_cache

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.people import Identity, marker
from bot.drawing.text import MEDIUM
from bot.trails.pictures import art, badges
from engine.trails.view import Board, Player

HEIGHT = 212
NAME_SIZE = 44
_PORTRAIT = 124
_NARROWEST = 425


@lru_cache(maxsize=8)
def _blank_card(width: int, ground: str) -> Canvas:
    canvas = art.blank((width, HEIGHT))
    canvas.panel((0, 0, width, HEIGHT), theme.GOLD if ground == theme.PAPER else ground, 16)
    canvas.panel((5, 5, width - 5, HEIGHT - 5), ground, 11)
    return canvas


@lru_cache(maxsize=8)
def _portrait(colour: str) -> Canvas:
    size = (_PORTRAIT - 12, HEIGHT - 28)
    scene = art.paint(sprites.source("trails/portrait.svg"), "day", size)
    scene.alpha_composite(art.icon("hiker", 90, 155, colour), (11, 22))
    return Canvas.of(art.palette(), scene)


@lru_cache(maxsize=64)
def _nameplate(who: Identity, width: int, ground: str, won: bool) -> Canvas:
    """The seat's marker and name, then a ranger's hat and a winner's crown."""
    canvas, y = art.blank((width, 66), ground), 33
    signs = [sign for sign, shown in (("hat", who.ranger), ("crown", won)) if shown]
    canvas.blend_centred(marker(who, 54), (27, y), "marker")
    x = 64 + canvas.text(
        who.label, (64, y), NAME_SIZE, art.ink_on(ground), width=width - 68 - 44 * len(signs)
    )
    colour = theme.BARK if ground == theme.PAPER else theme.SAND
    for place, sign in enumerate(signs):
        canvas.blend_centred(
            sprites.sprite(f"art/icons.svg#{sign}", 38, 38, colour), (x + 27 + 44 * place, y), sign
        )
    return canvas


def canteen(player: Player) -> str:
    return "canteen" if player.canteen else "canteen-empty"


def draw_player(
    canvas: Canvas, board: Board, seat: int, who: Identity, at: Point, width: int, fresh: Collection[str]
) -> None:
    player = board.players[seat]
    left, top = at
    right = left + width
    won = board.outcome is not None and seat in board.outcome.winners
    ground = theme.PAPER if won or seat == board.to_move else theme.PINE
    canvas.paste(_blank_card(width, ground), at)
    if width >= _NARROWEST + _PORTRAIT:
        canvas.paste(_portrait(who.colour), (left + 14, top + 14))
        left, width = left + _PORTRAIT, width - _PORTRAIT
    canvas.paste(_nameplate(who, width - 90, ground, won), (left + 12, top + 6))
    canvas.paste(art.score(board.scores[seat], 60, ground), (right - 72, top + 7))

    supplies: list[tuple[str, str]] = [(kind, str(count)) for kind, count in player.resources.items()]
    supplies += [(canteen(player), ""), ("photo", str(player.photo_count))]
    counters = [art.counter(name, count, 44, ground) for name, count in supplies]
    spare = width - 28 - sum(counter.width for counter in counters)
    x, gap = left + 14, min(40, spare // (len(counters) - 1))
    for counter in counters:
        canvas.paste(counter, (x, top + 78))
        x += counter.width + gap

    box = (left + 12, top + 124, right - 12, top + HEIGHT - 8)
    if player.birds:
        birds = art.counter("bird", str(player.birds), 40, ground)
        box = (*box[:2], right - 14 - birds.width, box[3])
        canvas.paste(birds, (box[2], top + 144))
    badges.draw_earned(canvas, player.badges, box, ground, fresh)
    if not player.badges:
        faint = theme.MOSS if ground == theme.PAPER else theme.SAGE
        canvas.text(
            "No badges" if board.outcome else "No badges yet",
            (left + 16, top + 164),
            28,
            faint,
            weight=MEDIUM,
        )
