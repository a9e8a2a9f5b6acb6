"""Photo cards, each with a picture that shows as many birds as the card counts."""

from functools import lru_cache

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.text import MEDIUM
from bot.trails.pictures import art
from engine.english import counted
from engine.trails.components import Photo

# By the birds in them, and then from the most points to the fewest.
_SUBJECTS = (("stag", "peak"), ("heron", "owl"), ("geese", "songbirds"))
_BEST_POINTS = 3


def _subject(photo: Photo) -> str:
    better, lesser = _SUBJECTS[photo.birds]
    return better if photo.points + photo.birds >= _BEST_POINTS else lesser


def _print(photo: Photo, width: int, height: int) -> Canvas:
    """The picture in its white border, with room beneath."""
    border = width // 24
    size = (width - 2 * border, (width - 2 * border) * 5 // 6)
    scene = art.paint(sprites.source(f"trails/photos/{_subject(photo)}.svg"), "day", size)
    canvas = art.blank((width, height))
    canvas.panel((0, 0, width, height), theme.PAPER, 8)
    canvas.paste(Canvas(art.palette(), scene), (border, border))
    return canvas


SMALL = (172, 194)


@lru_cache(maxsize=16)
def small(photo: Photo | None) -> Canvas:
    """A photo, or the empty place for one."""
    width, height = SMALL
    if photo is None:
        canvas = art.blank(SMALL)
        canvas.panel((0, 0, width, height), theme.PINE, 8)
        canvas.blend_centred(art.icon("photo", 72), (width // 2, 74))
        canvas.text("None", (width // 2, 140), 30, theme.SAGE, align="centre", weight=MEDIUM)
        return canvas
    canvas = _print(photo, width, height)
    art.shield(canvas, str(photo.points), (36, 156), 58)
    for place in range(photo.birds):
        canvas.blend_centred(art.icon("bird", 48), (width - 30 - 48 * place, 166), "bird")
    return canvas


_LARGE = (372, 508)


@lru_cache(maxsize=6)
def _large(photo: Photo) -> Canvas:
    width, height = _LARGE
    canvas = _print(photo, width, height)
    art.shield(canvas, str(photo.points), (58, 364), 76)
    canvas.text("point" if photo.points == 1 else "points", (110, 360), 44)
    for place in range(photo.birds):
        canvas.blend_centred(art.icon("bird", 72), (58 + 74 * place, 456), "bird")
    birds = counted(photo.birds, "bird") if photo.birds else "No birds"
    canvas.text(birds, (30 + 78 * photo.birds, 456), 44, theme.INK if photo.birds else theme.MOSS)
    return canvas


def draw_choice(canvas: Canvas, photo: Photo, letter: str, at: Point) -> None:
    """One of the two photos to choose between."""
    canvas.paste(_large(photo), at)
    centre = (at[0] + _LARGE[0] - 68, at[1] + 304)
    disc = f'<circle cx="56" cy="56" r="52" fill="{theme.INK}" stroke="{theme.PAPER}" stroke-width="8"/>'
    canvas.blend_centred(sprites.shape(disc, 112, 112), centre, "letter")
    canvas.text(letter, centre, 76, theme.GOLD, align="centre")
