"""A seat's private picture: supplies, the way ahead, what each badge lacks, and photos."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.people import Identity, Person, identify
from bot.drawing.text import MEDIUM
from bot.trails.pictures import art, badges, hikers, photos, players, tiles
from engine.english import counted
from engine.trails.actions import Move
from engine.trails.choices import badge_cost, lacking
from engine.trails.components import RESOURCE_LIMIT, STRIDE, TRAIL_END, TRAILHEAD, Resource
from engine.trails.events import Event
from engine.trails.scoring import birds
from engine.trails.view import SeatView

WIDTH, HEIGHT = 1180, 1144
_GAP = 16
_COLUMNS = [_GAP + column * (badges.WIDTH + _GAP) for column in range(3)]
_TRAIL, _BADGES, _PHOTOS = 112, 366, 934
_HEADING = 40
_VERDICT = 54
_ROW = badges.HEIGHT + _VERDICT + 12


def draw_hand(view: SeatView, people: Sequence[Person], events: Sequence[Event] = ()) -> Image.Image:
    who = identify(people)[view.seat]
    canvas = _frame().copy()
    _draw_supplies(canvas, view, who)
    _draw_trail(canvas, view, who)
    _draw_heading(canvas, "YOUR SECRET BADGE", 0)
    _draw_badge(canvas, view, view.secret_badge, (_COLUMNS[0], _BADGES))
    _draw_earned(canvas, view)
    if view.drawn:
        _draw_heading(canvas, "KEEP ONE PHOTO: A OR B", 1)
        for left, letter, photo in zip(_COLUMNS[1:], "AB", view.drawn, strict=False):
            photos.draw_choice(canvas, photo, letter, (left, _BADGES))
    else:
        for column, (end, title) in enumerate(((TRAILHEAD, "AT TRAILHEAD"), (TRAIL_END, "AT TRAIL END")), 1):
            _draw_heading(canvas, title, column)
            for row, badge_id in enumerate(view.board.offers[end]):
                _draw_badge(canvas, view, badge_id, (_COLUMNS[column], _BADGES + row * _ROW))
    _draw_photos(canvas, view)
    return canvas.finish()


@lru_cache(maxsize=1)
def _frame() -> Canvas:
    canvas = art.blank((WIDTH, HEIGHT))
    canvas.panel((_GAP, _GAP, WIDTH - _GAP, _TRAIL - 12), theme.PAPER, 14)
    top = _BADGES + _ROW
    canvas.panel((_GAP, top, _GAP + badges.WIDTH, top + _ROW - 12), theme.PINE, 14)
    return canvas


def _draw_heading(canvas: Canvas, text: str, column: int) -> None:
    canvas.paste(art.heading(text), (_COLUMNS[column], _BADGES - _HEADING))


def _draw_supplies(canvas: Canvas, view: SeatView, who: Identity) -> None:
    players.draw_name(canvas, who, (30, 58), 370, theme.PAPER)
    for place, (kind, count) in enumerate(view.me.resources.items()):
        canvas.paste(art.counter(kind, str(count), 66, theme.PAPER), (410 + 142 * place, 25))
    held = sum(view.me.resources.values())
    colour = theme.RUST if held > RESOURCE_LIMIT else theme.MOSS
    canvas.text(f"{held} of {RESOURCE_LIMIT}", (900, 58), 36, colour, align="centre")
    canvas.blend_centred(art.icon(players.canteen(view.me), 62), (1012, 58), players.canteen(view.me))
    canvas.text("Full" if view.me.canteen else "Empty", (1050, 58), 36)


def _draw_trail(canvas: Canvas, view: SeatView, who: Identity) -> None:
    """The tiles, with the hiker, the bear, and how far each legal move goes."""
    me, width = view.me, tiles.SMALL[0]
    for place in range(len(view.board.tiles)):
        canvas.paste(tiles.small(tiles.look(view.board, place)), (_GAP + place * width, _TRAIL))
    canvas.blend_centred(hikers.bear(80), (_GAP + view.board.bear * width + 116, _TRAIL + 120), "bear")
    left = _GAP + me.tile * width
    canvas.blend_centred(hikers.figure(who.colour, me.facing), (left + 40, _TRAIL + 86))
    canvas.blend_centred(hikers.tag(who, me.facing), (left + 108, _TRAIL + 34), "hiker")
    disc = f'<circle cx="28" cy="28" r="26" fill="{theme.GOLD}" stroke="{theme.INK}" stroke-width="3"/>'
    for move in view.actions:
        if isinstance(move, Move):
            at = (left + move.spaces * me.facing * width + 36, _TRAIL + 34)
            canvas.blend_centred(sprites.shape(disc, 56, 56), at, "move")
            canvas.text(str(move.spaces), at, 40, align="centre")
            if move.spaces > STRIDE:
                canvas.blend_centred(art.icon("canteen", 48), (at[0] + 52, at[1] - 1), "by canteen")


def _draw_badge(canvas: Canvas, view: SeatView, badge_id: str | None, at: Point) -> None:
    me = view.me
    canvas.paste(badges.card(badge_id, badge_cost(badge_id, me.badges) if badge_id else None), at)
    if badge_id:
        missing = badges.one_by_one(lacking(badge_id, me.badges, me.resources))
        canvas.paste(_verdict(missing), (at[0], at[1] + badges.HEIGHT))


@lru_cache(maxsize=64)
def _verdict(missing: tuple[Resource, ...]) -> Canvas:
    canvas = art.blank((badges.WIDTH, _VERDICT))
    canvas.panel((0, 2, badges.WIDTH, _VERDICT), theme.PINE if missing else theme.GOLD, 14)
    if missing:
        canvas.text("Needs", (12, 28), 32, theme.PAPER)
        for place, kind in enumerate(missing):
            canvas.blend_centred(art.icon(kind, 46), (126 + 53 * place, 28), f"needs {kind}")
    else:
        canvas.blend_centred(sprites.sprite("art/icons.svg#tick", 38), (34, 28), "tick")
        canvas.text("You have enough", (62, 28), 34)
    return canvas


def _draw_earned(canvas: Canvas, view: SeatView) -> None:
    left, top = _GAP + 12, _BADGES + _ROW
    count = len(view.me.badges)
    earned = counted(count, "badge") if count else "No badges"
    canvas.text(f"{earned} earned", (left, top + 30), 32, theme.PAPER)
    box = (left, top + 56, left + badges.WIDTH - 24, top + _ROW - 20)
    badges.draw_earned(canvas, view.me.badges, box, theme.PINE, ())


def _draw_photos(canvas: Canvas, view: SeatView) -> None:
    """One pile for each kind of photo, so that any number fits."""
    points, seen = sum(photo.points for photo in view.photos), birds(view.me.badges, view.photos)
    canvas.paste(art.heading("YOUR PHOTOS"), (_GAP, _PHOTOS - _HEADING))
    totals = f"{counted(points, 'point')} in photos · {counted(seen, 'bird')} in all"
    canvas.text(totals, (WIDTH - _GAP, _PHOTOS - 24), 32, theme.PAPER, align="right", weight=MEDIUM)
    if not view.photos:
        canvas.paste(photos.small(None), (_GAP, _PHOTOS))
        hint = "Photos stay secret, and score at the end."
        canvas.text(hint, (photos.SMALL[0] + 44, _PHOTOS + 96), 34, theme.SAGE, weight=MEDIUM)
    for place, (photo, count) in enumerate(sorted(Counter(view.photos).items(), reverse=True)):
        left = _GAP + place * (photos.SMALL[0] + 23)
        canvas.paste(photos.small(photo), (left, _PHOTOS))
        if count > 1:
            canvas.panel((left + 112, _PHOTOS, left + 172, _PHOTOS + 46), theme.PAPER, 8)
            canvas.text(f"×{count}", (left + 142, _PHOTOS + 23), 38, align="centre")
