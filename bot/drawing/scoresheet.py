"""The score table and headline of a finished game, and a plain last picture that is made of them."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.canvas import Box, Canvas
from bot.drawing.palette import Palette
from bot.drawing.people import Identity, Person, identify, marker
from bot.drawing.race import RACE_EDGES, draw_race
from bot.drawing.text import BLACK, MEDIUM, fit
from engine.english import counted
from engine.game import Outcome

SIZE = 1408, 860
HEADER = "art/finale.svg"
HEADER_HEIGHT = 200
TABLE = 16, 212, 880, 844
CHART = 892, 212, 1392, 844
NAMES_WIDTH, HEAD_HEIGHT, TOTAL_HEIGHT = 250, 150, 100


@cache
def finale_palette() -> Palette:
    """The colours of the pictures that belong to no one game."""
    edges = [(colour, theme.INK) for colour in (*theme.SEATS, theme.SAND, theme.GOLD)]
    return Palette(sprites.colours_in(HEADER), [*RACE_EDGES, *edges])


@cache
def _backdrop() -> Canvas:
    canvas = Canvas.blank(finale_palette(), SIZE, theme.NIGHT)
    canvas.blend_at(sprites.artwork(HEADER, SIZE[0], HEADER_HEIGHT), (0, 0))
    return canvas


def verdict(outcome: Outcome, seats: Sequence[Identity]) -> str:
    """Who won, short enough for a headline."""
    if len(outcome.winners) > 2:
        return ", ".join(seats[seat].initials for seat in outcome.winners) + " share the win"
    if len(outcome.winners) == 2:
        return " and ".join(fit(seats[seat].label, 40, 200)[0] for seat in outcome.winners) + " share the win"
    return f"{fit(seats[outcome.winners[0]].label, 40, 560)[0]} wins"


def winning_score(outcome: Outcome) -> str:
    """The line under the headline: the winner's points, and any tie-break that decided."""
    points = counted(outcome.totals[outcome.winners[0]], "point")
    return f"{points} · tie broken by {outcome.tie_break}" if outcome.tie_break else points


def by_rank(outcome: Outcome) -> list[int]:
    """The seats from first place to last."""
    return sorted(range(len(outcome.ranks)), key=lambda seat: outcome.ranks[seat])


def draw_table(canvas: Canvas, box: Box, outcome: Outcome, seats: Sequence[Identity]) -> None:
    """Fill a box with a paper card that has a column for each seat, by rank, and a row for each line.

    The box must be 250 px tall, plus 38 for each line.
    """
    left, top, right, bottom = box
    lines = outcome.lines
    pitch = (right - left - NAMES_WIDTH - 12) // len(seats)
    height = (bottom - top - HEAD_HEIGHT - TOTAL_HEIGHT) // len(lines)
    size, total_y = min(56, height * 3 // 5), bottom - TOTAL_HEIGHT // 2
    rows = [top + HEAD_HEIGHT + index * height + height // 2 for index in range(len(lines))]
    canvas.panel(box, theme.PAPER, 18)
    for y in rows[::2]:
        canvas.fill((left, y - height // 2, right, y + height // 2), theme.SAND)
    canvas.fill((left, bottom - TOTAL_HEIGHT, right, bottom - TOTAL_HEIGHT + 4), theme.INK)
    for y, line in zip(rows, lines, strict=True):
        canvas.text(line, (left + 24, y), min(size - 2, 44), width=NAMES_WIDTH - 30)
    canvas.text("TOTAL", (left + 24, total_y), 52, weight=BLACK)
    for column, seat in enumerate(by_rank(outcome)):
        x = left + NAMES_WIDTH + column * pitch + pitch // 2
        won = seat in outcome.winners
        if won:
            canvas.panel((x - pitch // 2 + 2, top + 8, x + pitch // 2 - 2, bottom - 8), theme.GOLD, 14)
            canvas.blend_centred(sprites.sprite("art/icons.svg#crown", 32), (x, top + 27), "winner")
        canvas.blend_centred(marker(seats[seat], 62), (x, top + 75), "marker")
        canvas.text(seats[seat].label, (x, top + 128), 30, align="centre", width=pitch - 12)
        for y, values in zip(rows, lines.values(), strict=True):
            best = values[seat] and values[seat] == max(values)
            value = str(values[seat] or "–")
            canvas.text(value, (x, y), size, align="centre", weight=BLACK if best else MEDIUM)
        canvas.text(str(outcome.totals[seat]), (x, total_y), 58, align="centre", weight=BLACK)


def draw_scores(
    title: str, outcome: Outcome, people: Sequence[Person], race: Sequence[Sequence[int]]
) -> Image.Image:
    """The ending of a game with none of its own. `race` has the totals at the setup and after each round."""
    canvas, seats, middle = _backdrop().copy(), identify(people), SIZE[0] // 2
    canvas.text(title.upper(), (middle, 26), 30, theme.RUST, align="centre", weight=BLACK, width=1100)
    canvas.text(verdict(outcome, seats), (middle, 92), 68, align="centre", weight=BLACK, width=1200)
    canvas.text(winning_score(outcome), (middle, 180), 34, theme.PAPER, align="centre", width=1100)
    draw_table(canvas, TABLE, outcome, seats)
    draw_race(canvas, CHART, race, seats)
    return canvas.finish()
