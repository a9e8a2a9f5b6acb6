import pytest

from bot.drawing.people import Person
from bot.drawing.scoresheet import draw_scores
from engine.game import tally
from tests.drawing.tidy import NAMES, assert_tidy, crowd, words

PAIR = [Person("Marmot", "m", False), Person("Pika", "p", False)]


def climb(outcome, turns):
    return [[total * turn // turns for total in outcome.totals] for turn in range(turns + 1)]


def test_each_seats_figures_stand_in_its_column_with_the_winner_first():
    outcome = tally({"Parks": (17, 31), "Stones": (9, 0)}, {})
    image = draw_scores("Trekking", outcome, PAIR, climb(outcome, 40))
    assert_tidy(image)
    assert {"Pika wins", "31 points", "Parks", "Stones"} <= set(words(image))
    first = words(image).index("Pika")
    assert words(image)[first : first + 8] == ["Pika", "31", "–", "31", "Marmot", "17", "9", "26"]


def test_a_deciding_tie_break_is_named():
    outcome = tally({"Parks": (20, 20)}, {"most stones": (4, 3)})
    image = draw_scores("Trekking", outcome, PAIR, climb(outcome, 2))
    assert {"Marmot wins", "20 points · tie broken by most stones"} <= set(words(image))


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
@pytest.mark.parametrize("winners", [1, 2, 5])
def test_the_fullest_sheet_is_tidy(name, winners):
    points = tuple(12 if seat < winners else 11 for seat in range(5))
    outcome = tally({f"A long line's name {line}": points for line in range(10)}, {})
    image = draw_scores("Trekking the National Parks", outcome, crowd(name, 5), climb(outcome, 1000))
    assert_tidy(image)
    assert words(image)[1].endswith(" wins" if winners == 1 else " share the win")


@pytest.mark.parametrize("history", [[(0,) * 5], [(0,) * 5] * 7])
def test_a_game_without_points_is_tidy(history):
    assert_tidy(draw_scores("Trails", tally({"Badges": (0,) * 5}, {}), crowd("Sam", 5), history))
