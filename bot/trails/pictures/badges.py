"""Badges: as cards that explain themselves, and as the patches that a hiker has earned."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Box, Canvas
from bot.drawing.text import MEDIUM, measure, wrap
from bot.trails import wording
from bot.trails.pictures import art
from engine.trails.components import BADGES, Amounts, Badge, Resource, amount_names

WIDTH, HEIGHT = 372, 194
_EFFECT_ICONS = {"free-photo": ("photo",), "two-photos": ("photo", "photo"), "sunshine": ("sun",)}
_TYPE_COLOURS = {"acorn": art.EMBER, "leaf": art.GREEN, "rock": "#586074", "every": "#4c3c70"}


def _kind(badge: Badge) -> str:
    return "every" if len(badge.types) > 1 else badge.types[0]


def _effect(badge_id: str) -> str:
    if bonus := wording.badge_bonus(badge_id):
        return bonus
    birds = BADGES[badge_id].birds
    return f"{birds} birds towards the bird trophy" if birds else "Big points, no bonus"


def one_by_one(amounts: Mapping[Resource, int]) -> tuple[Resource, ...]:
    """Each resource repeated by its count, as a card shows it."""
    return tuple(kind for kind, count in amounts.items() for _ in range(count))


def patch(badge: Badge, size: int) -> Image.Image:
    emblem = badge.name.lower().replace(" ", "-")
    layers = [sprites.sprite(f"trails/emblems.svg#{name}", size) for name in (_kind(badge), emblem)]
    return Image.alpha_composite(*layers)


def card(badge_id: str | None) -> Canvas:
    """A badge as it lies on the board, or the empty place for one."""
    return _card(badge_id) if badge_id else _empty_slot()


@lru_cache(maxsize=1)
def _empty_slot() -> Canvas:
    canvas = art.blank((WIDTH, HEIGHT))
    canvas.panel((0, 0, WIDTH, HEIGHT), theme.PINE, 14)
    canvas.text("No badge", (WIDTH // 2, HEIGHT // 2), 32, theme.SAGE, align="centre", weight=MEDIUM)
    return canvas


@lru_cache(maxsize=64)
def _card(badge_id: str) -> Canvas:
    badge = BADGES[badge_id]
    kind = _kind(badge)
    canvas = art.blank((WIDTH, HEIGHT))
    canvas.panel((0, 0, WIDTH, HEIGHT), theme.SAND, 14)
    canvas.panel((0, 0, WIDTH, 100), theme.PAPER, 14)
    canvas.fill((0, 80, WIDTH, 124), theme.PAPER)
    canvas.blend_centred(patch(badge, 86), (50, 50), "patch")
    label = "ALL" if kind == "every" else kind.upper()
    canvas.text(label, (50, 108), 24, _TYPE_COLOURS[kind], align="centre")
    canvas.text(badge.name, (102, 33), 38, width=204)
    art.shield(canvas, str(badge.points or "?"), (WIDTH - 33, 36), 54)
    for place, resource in enumerate(one_by_one(badge.cost)):
        canvas.blend_centred(art.icon(resource, 52), (126 + place * 53, 94), resource)
    gifts = (*one_by_one(badge.gain), *_EFFECT_ICONS.get(badge.effect or "", ()), *["bird"] * badge.birds)
    lines = wrap(_effect(badge_id), 29, WIDTH - 24 - 48 * len(gifts), MEDIUM)
    for number, line in enumerate(lines):
        canvas.text(line, (12, 173 + 30 * number - 15 * len(lines)), 29, weight=MEDIUM)
    for place, gift in enumerate(gifts):
        canvas.blend_centred(art.icon(gift, 46), (WIDTH - 31 - 48 * place, 158), f"gives {gift}")
    return canvas


ROW = (art.STRIP_WIDTH, 78)
_PRICE_LEFT = 644


@lru_cache(maxsize=128)
def _row_face(badge_id: str, points: int) -> Canvas:
    badge = BADGES[badge_id]
    kind = _kind(badge)
    canvas = art.blank(ROW)
    canvas.panel((0, 0, *ROW), theme.PAPER, 12)
    canvas.blend_centred(patch(badge, 70), (41, 39), "patch")
    x = 96 + canvas.text(badge.name, (84, 23), 34)
    x += canvas.text(f"{kind} type", (x, 26), 24, _TYPE_COLOURS[kind])
    for place in range(badge.birds):
        canvas.blend_centred(art.icon("bird", 38), (x + 32 + 38 * place, 22), "gives bird")
    canvas.text(_effect(badge_id), (84, 58), 26, weight=MEDIUM, width=500)
    art.shield(canvas, str(points), (612, 40), 52)
    return canvas


@lru_cache(maxsize=256)
def _row_price(cost: tuple[Resource, ...], missing: tuple[Resource, ...]) -> Canvas:
    """The price, with what the hiker lacks of it faded and named."""
    width, height = ROW[0] - _PRICE_LEFT, ROW[1]
    ground = theme.SAND if missing else theme.GOLD
    canvas = art.blank((width, height))
    canvas.panel((0, 0, width, height), ground, 12)
    canvas.fill((0, 0, 12, height), ground)
    for place, kind in enumerate(cost):
        lacks = cost[place:].count(kind) <= missing.count(kind)
        centre = (width // 2 + 22 * (2 * place + 1 - len(cost)), 24)
        icon = art.faded(kind, 42) if lacks else art.icon(kind, 42)
        canvas.blend_centred(icon, centre, f"{'lacks' if lacks else 'pays'} {kind}")
    if not cost:
        canvas.text("Free", (width // 2, 24), 36, align="centre")
    verdict = f"Need {amount_names(Counter(missing))}" if missing else "You can pay"
    if measure(verdict, 24) > width - 10:
        verdict = f"Need {len(missing)} more"
    canvas.text(verdict, (width // 2, 61), 26, align="centre", width=width - 10)
    return canvas


def row(badge_id: str, points: int, cost: Amounts, missing: Amounts) -> Canvas:
    """A badge across a hand, with its points and its price for that hiker."""
    canvas = _row_face(badge_id, points).copy()
    canvas.paste(_row_price(one_by_one(cost), one_by_one(missing)), (_PRICE_LEFT, 0))
    return canvas


@lru_cache(maxsize=2)
def empty_row(caption: str) -> Canvas:
    canvas = art.blank((ROW[0], 48))
    canvas.panel((0, 0, ROW[0], 48), theme.PINE, 12)
    canvas.text(caption, (20, 24), 28, theme.SAGE, weight=MEDIUM)
    return canvas


@lru_cache(maxsize=512)
def earned_patch(badge_id: str, size: int, ground: str, fresh: bool) -> Canvas:
    canvas = art.blank((size, size), ground)
    if fresh:
        canvas.panel((0, 0, size, size), theme.GOLD, size // 6)
    canvas.blend_centred(patch(BADGES[badge_id], size - 2), (size // 2, size // 2), badge_id)
    return canvas


def draw_earned(canvas: Canvas, earned: Sequence[str], box: Box, ground: str, fresh: Collection[str]) -> None:
    """Patches, sorted by type, as large as `box` allows. The `fresh` ones are backed in gold."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    size = next(s for s in (76, 64, 54, 46, 40, 26, 20) if (width // s) * (height // s) >= len(earned))
    across = width // size
    top += (height - size * ceil(len(earned) / across)) // 2
    for place, badge_id in enumerate(sorted(earned, key=lambda badge_id: BADGES[badge_id].types)):
        line, column = divmod(place, across)
        tile = earned_patch(badge_id, size, ground, badge_id in fresh)
        canvas.paste(tile, (left + column * size, top + line * size))
