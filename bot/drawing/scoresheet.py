"""The last picture of a game: its score sheet beside a chart of the scores."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Canvas, Point
from bot.drawing.palette import Palette
from bot.drawing.people import Identity, Person, identify, marker
from bot.drawing.text import BLACK, MEDIUM, fit
from engine.game import Outcome

SIZE = 1760, 1120
HEADER = "art/finale.svg"
HEADER_HEIGHT = 250
SHEET = 24, 266, 1004, 1096
CHART = 1020, 266, 1736, 1096
PLOT = 1096, 350, 1616, 1020
NAMES_WIDTH, HEAD_HEIGHT, TOTAL_HEIGHT = 270, 150, 110
END_MARKER = 48


@cache
def _backdrop() -> Canvas:
    edges = [(seat, theme.INK) for seat in theme.SEATS] + [(theme.SAND, theme.INK), (theme.GOLD, theme.INK)]
    canvas = Canvas.blank(Palette(sprites.colours_in(HEADER), edges), SIZE, theme.NIGHT)
    canvas.blend_at(sprites.artwork(HEADER, SIZE[0], HEADER_HEIGHT), (0, 0))
    for box in (SHEET, CHART):
        canvas.panel(box, theme.PAPER, 18)
    canvas.text("POINTS BY ROUND", (CHART[0] + 28, CHART[1] + 40), 32, theme.MOSS, weight=BLACK)
    return canvas


def verdict(outcome: Outcome, seats: Sequence[Identity]) -> str:
    """Who won, short enough for a headline."""
    if len(outcome.winners) > 2:
        return ", ".join(seats[seat].initials for seat in outcome.winners) + " share the win"
    if len(outcome.winners) == 2:
        return " and ".join(fit(seats[seat].label, 40, 200)[0] for seat in outcome.winners) + " share the win"
    return f"{fit(seats[outcome.winners[0]].label, 40, 560)[0]} wins"


def _draw_sheet(canvas: Canvas, outcome: Outcome, seats: Sequence[Identity]) -> None:
    left, top, right, bottom = SHEET
    pitch = (right - left - NAMES_WIDTH - 12) // len(seats)
    height = (bottom - top - HEAD_HEIGHT - TOTAL_HEIGHT) // len(outcome.lines)
    size, total_y = min(56, height * 3 // 5), bottom - TOTAL_HEIGHT // 2 - 4
    rows = [top + HEAD_HEIGHT + index * height + height // 2 for index in range(len(outcome.lines))]
    for y in rows[::2]:
        canvas.fill((left, y - height // 2, right, y + height // 2), theme.SAND)
    canvas.fill((left, bottom - TOTAL_HEIGHT, right, bottom - TOTAL_HEIGHT + 4), theme.INK)
    for y, line in zip(rows, outcome.lines, strict=True):
        canvas.text(line, (left + 24, y), min(size - 2, 44), width=NAMES_WIDTH - 30)
    canvas.text("TOTAL", (left + 24, total_y + 4), 52, weight=BLACK)
    # Columns run from first place to last.
    for column, seat in enumerate(sorted(range(len(seats)), key=outcome.ranks.__getitem__)):
        x = left + NAMES_WIDTH + column * pitch + pitch // 2
        if seat in outcome.winners:
            canvas.panel((x - pitch // 2 + 2, top + 8, x + pitch // 2 - 2, bottom - 8), theme.GOLD, 14)
            canvas.blend_centred(sprites.sprite("art/icons.svg#crown", 32), (x, top + 27), "winner")
        canvas.blend_centred(marker(seats[seat], 62), (x, top + 75), "marker")
        canvas.text(seats[seat].label, (x, top + 128), 30, align="centre", width=pitch - 12)
        for y, values in zip(rows, outcome.lines.values(), strict=True):
            best = values[seat] and values[seat] == max(values)
            value = str(values[seat] or "–")
            canvas.text(value, (x, y), size, align="centre", weight=BLACK if best else MEDIUM)
        canvas.text(str(outcome.totals[seat]), (x, total_y + 4), 68, align="centre", weight=BLACK)


def _step(most: int) -> int:
    """A round interval that parts an axis into at most six."""
    return next((step for step in (1, 2, 5, 10, 20, 50, 100) if most <= step * 6), most // 6)


def _spread(heights: Sequence[int], lowest: int) -> list[int]:
    """Move the markers at the lines' ends apart, keeping their order."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread, floor = list(heights), 0
    for seat in order:
        spread[seat] = floor = max(spread[seat], floor + END_MARKER + 2)
    for seat in reversed(order):
        spread[seat] = min(spread[seat], lowest)
        lowest = spread[seat] - END_MARKER - 2
    return spread


def _draw_chart(canvas: Canvas, history: Sequence[Sequence[int]], seats: Sequence[Identity]) -> None:
    left, top, right, bottom = PLOT
    scores = [[0] * len(seats), *history]
    most, turns = max(1, *map(max, scores)), max(1, len(history))

    def point(turn: int, score: int) -> Point:
        return left + (right - left) * turn // turns, bottom - (bottom - top) * score // most

    for score in range(0, most + 1, _step(most)):
        y = point(0, score)[1]
        canvas.fill((left, y - 1, right, y + 1), theme.SAND if score else theme.MOSS)
        canvas.text(str(score), (left - 14, y), 30, theme.MOSS, align="right")
    rounds = turns // len(seats)
    for number in range(_step(rounds), rounds + 1, _step(rounds)):
        canvas.text(
            str(number), (point(number * len(seats), 0)[0], bottom + 36), 30, theme.MOSS, align="centre"
        )

    # One point a round: between its own turns a seat's line would only run flat.
    shown = sorted({*range(0, len(scores), len(seats)), len(scores) - 1})
    ends = _spread([point(turns, score)[1] for score in scores[-1]], bottom - 10)
    for seat in sorted(range(len(seats)), key=scores[-1].__getitem__):
        lane = seat * 4 - len(seats) * 2 + 2  # So that level scores do not hide each other.
        corners = [(x, y + lane) for x, y in (point(turn, scores[turn][seat]) for turn in shown)]
        for colour, width in ((theme.MOSS, 13), (seats[seat].colour, 9)):
            canvas.line([*corners, (right + 40, ends[seat])], colour, width)
    for who, y, score in zip(seats, ends, scores[-1], strict=True):
        canvas.blend_centred(marker(who, END_MARKER), (right + 40, y), "marker")
        canvas.text(str(score), (right + 68, y), 30, weight=BLACK)


def draw_scores(
    title: str, outcome: Outcome, people: Sequence[Person], history: Sequence[Sequence[int]]
) -> Image.Image:
    """`history` holds every seat's score after each turn, and ends with the final totals."""
    canvas, seats, middle = _backdrop().copy(), identify(people), SIZE[0] // 2
    canvas.text(title.upper(), (middle, 32), 36, theme.RUST, align="centre", weight=BLACK, width=1100)
    canvas.text(verdict(outcome, seats), (middle, 114), 84, align="centre", weight=BLACK, width=1500)
    detail = f"{outcome.totals[outcome.winners[0]]} points"
    if outcome.tie_break:
        detail += f" · tie broken by {outcome.tie_break}"
    canvas.text(detail, (middle, 222), 40, theme.PAPER, align="centre", width=1100)
    _draw_sheet(canvas, outcome, seats)
    _draw_chart(canvas, history, seats)
    return canvas.finish()
