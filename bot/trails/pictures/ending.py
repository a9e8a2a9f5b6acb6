"""The last picture: under the night sky, everyone's badges, photos and birds, the race and the tie-breaks."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Box, Canvas
from bot.drawing.people import Identity, Person, identify, marker
from bot.drawing.race import draw_race
from bot.drawing.scoresheet import by_rank, verdict, winning_score
from bot.drawing.text import BLACK, MEDIUM
from bot.trails.pictures import art, badges, photos
from engine.english import counted
from engine.game import Outcome
from engine.trails.components import BADGES
from engine.trails.scoring import badge_values
from engine.trails.view import SeatView

WIDTH = 1600
_SKY, _CARD, _FOOT, _GAP = 240, 168, 380, 12
_BADGES, _PHOTOS, _BIRDS = 322, 816, 1426  # Where each part of a player's card starts.
_PHOTO_WIDTH = 92
_RACE_WIDTH = 940
_DUSK, _MIST = "#282c60", "#a8b8e4"


@cache
def _sky() -> Canvas:
    return Canvas(art.palette(), art.paint(sprites.source("trails/night.svg"), "night", (WIDTH, _SKY)))


def draw_ending(
    views: Sequence[SeatView], people: Sequence[Person], outcome: Outcome, race: Sequence[Sequence[int]]
) -> Image.Image:
    seats = identify(people)
    foot = _SKY + (_CARD + _GAP) * len(seats)
    canvas, middle = art.blank((WIDTH, foot + _FOOT + _GAP), art.MIDNIGHT), WIDTH // 2
    canvas.paste(_sky(), (0, 0))
    canvas.text(
        verdict(outcome, seats), (middle, 90), 80, theme.GOLD, align="centre", weight=BLACK, width=1080
    )
    canvas.text(winning_score(outcome), (middle, 172), 42, theme.PAPER, align="centre")
    for place, seat in enumerate(by_rank(outcome)):
        _draw_player(canvas, views[seat], seats[seat], outcome, _SKY + (_CARD + _GAP) * place)
    draw_race(canvas, (_GAP, foot, _RACE_WIDTH, foot + _FOOT), race, seats)
    _draw_tie_breaks(canvas, (_RACE_WIDTH + _GAP, foot, WIDTH - _GAP, foot + _FOOT), views, seats, outcome)
    return canvas.finish()


def _draw_player(canvas: Canvas, view: SeatView, who: Identity, outcome: Outcome, top: int) -> None:
    seat, me = view.seat, view.me
    won = seat in outcome.winners
    canvas.panel((_GAP, top, WIDTH - _GAP, top + _CARD), theme.GOLD if won else _DUSK, 16)
    canvas.panel((_BADGES - 14, top + 4, WIDTH - _GAP - 4, top + _CARD - 4), _DUSK, 12)
    ink = theme.INK if won else theme.PAPER
    canvas.text(who.label, (28, top + 36), 42, ink, width=_BADGES - 50)
    canvas.blend_centred(marker(who, 68), (62, top + 114), "marker")
    right = 112 + canvas.text(str(outcome.totals[seat]), (112, top + 114), 84, ink, weight=BLACK)
    if won:
        canvas.blend_centred(sprites.sprite("art/icons.svg#crown", 48), (right + 30, top + 114), "winner")

    points = {line: values[seat] for line, values in outcome.lines.items()}
    for left, line in ((_BADGES, "Badges"), (_PHOTOS, "Photos"), (_BIRDS, "Bird trophy")):
        width = canvas.text(line.split()[-1].upper(), (left, top + 29), 28, _MIST)
        canvas.text(f"+{points[line]}", (left + width + 10, top + 28), 38, theme.GOLD, weight=BLACK)
    values = badge_values(me.badges, most_birds=points["Bird trophy"] > 0)
    _draw_badges(canvas, me.badges, values, top + 54)
    photos.draw_piles(canvas, view.photos, (_PHOTOS, top + 54), _PHOTO_WIDTH, _DUSK)
    for left, held in ((_BADGES, me.badges), (_PHOTOS, view.photos)):
        if not held:
            canvas.text("None", (left, top + 104), 32, _MIST, weight=MEDIUM)
    canvas.paste(art.counter("bird", "", 60, _DUSK), (_BIRDS + 36, top + 56))
    birds_colour = theme.GOLD if points["Bird trophy"] else theme.PAPER
    canvas.text(counted(me.birds, "bird"), (_BIRDS + 68, top + 138), 32, birds_colour, align="centre")


@lru_cache(maxsize=256)
def _scored_patch(badge_id: str, value: int, size: int) -> Canvas:
    """A patch over what it scored."""
    canvas = art.blank((size, size + 28), _DUSK)
    canvas.blend_centred(badges.patch(BADGES[badge_id], size - 2), (size // 2, size // 2), badge_id)
    canvas.text(str(value), (size // 2, size + 14), min(30, size * 2 // 3), theme.PAPER, align="centre")
    return canvas


def _draw_badges(canvas: Canvas, earned: Sequence[str], values: Sequence[int], top: int) -> None:
    """The patches in one row, best first, as large as their number allows."""
    size = min(76, (_PHOTOS - _BADGES - 12) // max(1, len(earned)))
    for place, (value, badge_id) in enumerate(sorted(zip(values, earned, strict=True), reverse=True)):
        canvas.paste(_scored_patch(badge_id, value, size), (_BADGES + place * size, top + (76 - size) // 2))


def _draw_tie_breaks(
    canvas: Canvas, box: Box, views: Sequence[SeatView], seats: Sequence[Identity], outcome: Outcome
) -> None:
    """Points and then each tie-break, in the order that they count, with the one that decided lit."""
    left, top, right, _ = box
    players = views[0].board.players
    rows = {
        "most points": outcome.totals,
        "most badges": [len(player.badges) for player in players],
        "most photos": [player.photo_count for player in players],
        "most birds": [player.birds for player in players],
    }
    pitch = (right - left - 260) // len(seats)
    columns = {seat: left + 248 + pitch * place + pitch // 2 for place, seat in enumerate(by_rank(outcome))}
    canvas.panel(box, theme.PAPER, 18)
    canvas.text("TIE-BREAKS", (left + 24, top + 34), 30, theme.MOSS, weight=BLACK)
    for seat, x in columns.items():
        canvas.blend_centred(marker(seats[seat], 54), (x, top + 44), "marker")
    deciding = outcome.tie_break or ("most points" if len(outcome.winners) == 1 else None)
    for place, (name, counts) in enumerate(rows.items()):
        y = top + 118 + 72 * place
        canvas.panel(
            (left + 12, y - 33, right - 12, y + 33), theme.GOLD if name == deciding else theme.SAND, 12
        )
        noun = name.removeprefix("most ")
        canvas.text(f"then {noun}" if place else noun.capitalize(), (left + 28, y), 36)
        for seat, x in columns.items():
            canvas.text(str(counts[seat]), (x, y), 42, align="centre", weight=MEDIUM if place else BLACK)
