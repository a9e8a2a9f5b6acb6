"""The foot of the public picture: the state of play, and a card for each seat."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.drawing import theme
from bot.drawing.canvas import Canvas, Sticker
from bot.drawing.people import Identity, marker
from bot.drawing.sprites import sprite
from bot.drawing.text import BLACK, MEDIUM
from bot.trek.pictures.layout import MAP
from bot.trek.pictures.pieces import counter, draw_points, glyph, palette, stone
from bot.trek.pictures.sidebar import landscape
from engine.english import counted
from engine.trek.components import COLOURS, PARKS_TO_END, PLACES, Colour
from engine.trek.view import Board

BANNER, CARD_TOP, CARD_HEIGHT, GAP = 54, 950, 162, 8
ALBUM_LEFT, POSTCARD = 336, (56, 72)


class Tally(NamedTuple):
    score: int
    cards: int
    parks: tuple[str, ...]
    tents: int
    stones: tuple[int, ...]
    leads: tuple[bool, ...]


def draw_banner(canvas: Canvas, board: Board, headline: str, who: Identity | None) -> None:
    """The strip under the map. It turns red for the final round, and gold when the game is over."""
    top, middle, right = MAP[1], MAP[1] + BANNER // 2, MAP[0] - 16
    if board.outcome:
        ground, colour, stage = theme.GOLD, theme.INK, "GAME OVER"
    elif board.final_round:
        ground, colour, stage = theme.RUST, theme.WHITE, "FINAL ROUND"
    else:
        ground, colour = theme.INK, theme.PAPER
        stage = f"Round {board.round} · {counted(len(board.stones), 'stone')} left"
    canvas.fill((0, top, MAP[0], top + BANNER), ground)
    if board.outcome or board.final_round:
        length = canvas.text(stage, (right - 52, middle), 44, colour, align="right", weight=BLACK)
        for x in (right - 20, right - length - 84):
            canvas.blend_centred(sprite("art/icons.svg#flag", 42, 42, colour), (x, middle), "flag")
        for box in ((0, 0, MAP[0], 6), (0, 0, 6, top), (MAP[0] - 6, 0, MAP[0], top)):
            canvas.fill(box, ground)
    else:
        canvas.text(stage, (right, middle), 32, theme.SAGE, align="right")
    emblem = marker(who, 48) if who else sprite("art/icons.svg#crown", 44, 44, colour)
    canvas.blend_centred(emblem, (38, middle), "emblem")
    canvas.text(headline, (72, middle), 40, colour, weight=BLACK, width=920)


@cache
def _empty_stone(kind: Colour, ground: str) -> Sticker:
    return Sticker.of(palette(), stone(kind, 36, theme.MOSS, ground), ground)


@cache
def _blank_card(width: int, lit: bool) -> Canvas:
    tile = Canvas.blank(palette(), (width, CARD_HEIGHT), theme.NIGHT)
    tile.panel((0, 0, width, CARD_HEIGHT), theme.GOLD if lit else theme.PINE, 14)
    if lit:
        tile.panel((4, 4, width - 4, CARD_HEIGHT - 4), theme.PAPER, 10)
    return tile


def _draw_name(tile: Canvas, who: Identity, lit: bool) -> None:
    tile.blend_centred(marker(who, 46), (32, 39), "marker")
    if who.ranger:
        tile.blend_centred(sprite("art/icons.svg#hat", 36, 36, theme.BARK if lit else theme.SAND), (32, 13))
    tile.text(who.label, (61, 37), 36, theme.INK if lit else theme.PAPER, width=tile.image.width - 128)


@cache
def _postcard(park: str) -> Canvas:
    width, height = POSTCARD
    tile = Canvas.blank(palette(), POSTCARD, theme.WHITE)
    tile.blend_at(landscape(park).crop((220, 0, 330, 140)).resize((width - 6, height - 6)), (3, 3))
    tile.text(str(PLACES[park].points), (7, 16), 22, weight=BLACK)
    return tile


def _draw_album(tile: Canvas, parks: Sequence[str], empty: str) -> None:
    """A postcard from each explored park, where two players leave room for them."""
    slots = max(len(parks), PARKS_TO_END)
    for slot in range(slots):
        left, top = ALBUM_LEFT + slot * (tile.image.width - ALBUM_LEFT - 8) // slots, 79
        if slot < len(parks):
            tile.paste(_postcard(parks[slot]), (left, top))
        else:
            tile.fill((left, top, left + POSTCARD[0], top + POSTCARD[1]), empty)


@lru_cache(maxsize=20)
def _card(who: Identity, tally: Tally, width: int, lit: bool) -> Canvas:
    tile = _blank_card(width, lit).copy()
    _draw_name(tile, who, lit)
    colour, ground = (theme.INK, theme.PAPER) if lit else (theme.PAPER, theme.PINE)
    draw_points(tile, tally.score, (width - 37, 38), 62)
    counts = f"{counted(tally.cards, 'card')} · {len(tally.parks)}/{PARKS_TO_END} parks"
    length = tile.text(counts, (13, 78), 28, colour, weight=MEDIUM, width=width - 76)
    for tent in range(tally.tents):
        tile.blend_centred(glyph("tent", 19, colour), (27 + length + tent * 19, 81), "tent")
    pitch = min(64, (width - 10) // len(COLOURS))
    for index, (kind, held, leads) in enumerate(zip(COLOURS, tally.stones, tally.leads, strict=True)):
        x = 5 + pitch // 2 + index * pitch
        tile.paste_centred(counter(kind, held, 48, ground) if held else _empty_stone(kind, ground), (x, 136))
        if leads:
            tile.blend_centred(
                sprite("art/icons.svg#crown", 22, 22, theme.RUST if lit else theme.GOLD),
                (x, 106),
                f"most {kind}",
            )
    if width > ALBUM_LEFT * 2:
        _draw_album(tile, tally.parks, theme.SAND if lit else theme.NIGHT)
    return tile


def draw_players(canvas: Canvas, board: Board, seats: Sequence[Identity]) -> None:
    pitch = (MAP[0] - 4) // len(seats)
    lit = board.outcome.winners if board.outcome else [board.to_move]
    leaders = [board.leaders(colour) for colour in COLOURS]
    for seat, (who, player) in enumerate(zip(seats, board.players, strict=True)):
        stones = tuple(player.stones[colour] for colour in COLOURS)
        leads = tuple(seat in ahead for ahead in leaders)
        tally = Tally(board.scores[seat], player.hand_size, player.parks, len(player.camps), stones, leads)
        canvas.paste(_card(who, tally, pitch - GAP, seat in lit), (12 + seat * pitch, CARD_TOP))
