"""Who is on the trail: the hikers, the bear, and the tracks of their last moves."""

from collections.abc import Sequence

from PIL import Image, ImageOps

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas
from bot.drawing.people import Identity, inscribe, marker
from bot.trails.pictures import art, tiles
from engine.trails.events import BearMoved, Event, Moved
from engine.trails.view import Board

_FEET, _PATH = 512, 526
_BEAR = 116
_TAG = (60, 50)
_STEP = 26


def figure(colour: str, facing: int, width: int = 72) -> Image.Image:
    image = art.haloed(art.icon("hiker", width, width * 124 // 72, colour))
    return image if facing > 0 else ImageOps.mirror(image)


def bear(width: int) -> Image.Image:
    return art.haloed(art.icon("bear", width, width * 7 // 10))


def tag(who: Identity, facing: int) -> Image.Image:
    """The seat's initials on a signpost that points their way."""
    turn = "" if facing > 0 else f'transform="translate({_TAG[0]}) scale(-1 1)"'
    post = f'<path d="M4 4h37l15 21-15 21H4z" stroke-linejoin="round" {turn} '
    edges = f'{post}stroke="{theme.INK}" stroke-width="8"/>{post}stroke="{theme.WHITE}" stroke-width="3" '
    image = sprites.shape(f'{edges}fill="{who.colour}"/>', *_TAG).copy()
    inscribe(image, who, (_TAG[0] // 2 - 4 * facing, _TAG[1] // 2), 46)
    return image


def chevron(colour: str, facing: int) -> Image.Image:
    markup = f'<path d="M3 2h10l9 8-9 8H3l7-8z" fill="{colour}" stroke="{theme.INK}" stroke-width="2"/>'
    arrow = sprites.shape(markup, _STEP, 20)
    return arrow if facing > 0 else ImageOps.mirror(arrow)


def _paw(facing: int) -> Image.Image:
    return art.icon("paw", 26).rotate(-90 * facing)


def _draw_tracks(
    canvas: Canvas, moves: Sequence[Moved], seats: Sequence[Identity], places: dict[int, int]
) -> None:
    """Chevrons for each move, from the seat's marker to where the move ended. Each seat has its own lane."""
    lanes = list(dict.fromkeys(move.seat for move in moves))
    latest = {move.seat: move for move in moves}
    starts = []
    for move in moves:
        who, facing, lane = seats[move.seat], 1 if move.tile > move.origin else -1, lanes.index(move.seat)
        y = _PATH + (2 * lane + 1 - len(lanes)) * (10 if len(lanes) < 4 else 8)
        others = {other.seat for other in moves if other.origin == move.origin} & set(lanes[:lane])
        start = tiles.centre(move.origin) + (96 - 38 * len(others)) * facing
        stop = places[move.seat] if move is latest[move.seat] else tiles.centre(move.tile)
        for x in range(start + 30 * facing, stop - 30 * facing, _STEP * facing):
            canvas.paste_at(art.piece(chevron, who.colour, facing), (x - _STEP // 2, y - 10))
        starts.append((art.piece(marker, who.nameless(), 36), (start, y)))
    for disc, at in starts:
        canvas.paste_centred(disc, at)


def _draw_paw_prints(canvas: Canvas, move: BearMoved) -> None:
    facing = 1 if move.tile > move.origin else -1
    for step, x in enumerate(range(tiles.centre(move.origin), tiles.centre(move.tile), 40 * facing)):
        canvas.paste_at(art.piece(_paw, facing), (x - 13, 470 + step % 2 * 10))


def _places(board: Board, tile: int) -> tuple[dict[int, int], int]:
    """Where each seat on a tile stands, back to back if they face apart, and where the bear would."""
    seats = [seat for seat, player in enumerate(board.players) if player.tile == tile]
    seats.sort(key=lambda seat: board.players[seat].facing)
    beside = _BEAR if board.bear == tile and len(seats) < 3 else 0
    pitch = min(78, (tiles.EDGES[tile + 1] - tiles.EDGES[tile] - beside) // max(1, len(seats)))
    left = tiles.centre(tile) - (pitch * len(seats) + beside) // 2
    hikers = {seat: left + beside + pitch * place + pitch // 2 for place, seat in enumerate(seats)}
    return hikers, left + beside // 2 if beside else tiles.centre(tile)


def draw_hikers(canvas: Canvas, board: Board, seats: Sequence[Identity], recent: Sequence[Event]) -> None:
    places = {seat: x for tile in range(len(board.tiles)) for seat, x in _places(board, tile)[0].items()}
    _draw_tracks(canvas, [event for event in recent if isinstance(event, Moved)], seats, places)
    for event in recent:
        if isinstance(event, BearMoved):
            _draw_paw_prints(canvas, event)

    company, x = _places(board, board.bear)
    crowded = len(company) > 2
    if crowded:
        canvas.paste_centred(art.piece(art.icon, "ledge", 150, 110), (x, 430))
    canvas.paste_centred(art.piece(bear, _BEAR - 6), (x, 340 if crowded else _FEET - 20), "bear")

    for seat, x in places.items():
        who, facing = seats[seat].nameless(), board.players[seat].facing
        canvas.paste_centred(art.piece(figure, who.colour, facing), (x, _FEET - 60))
        canvas.paste_centred(art.piece(tag, who, facing), (x, _FEET + _TAG[1] // 2), f"hiker {who.initials}")
    if board.to_move is not None:
        canvas.paste_centred(art.piece(art.icon, "pointer", 44, 34), (places[board.to_move], _FEET - 140))
