"""The data files against the counts and tables of their sources. Badges have a file of their own."""

import runpy
from collections import Counter

import msgspec
import pytest

import assets
from engine.trails import components as trails
from engine.trek import components as trek
from tests.engine.trek_table import TRANSCRIBED

ICONS = ["paddle", "campfire", "mountain", "boot", "tree", "paw"]


def test_trek_has_96_cards_four_of_each_icon_and_number():
    cards = Counter((trek.ICON_OF[card], trek.NUMBER_OF[card]) for card in trek.DECK)
    assert cards == {(icon, number): 4 for icon in ICONS for number in (1, 2, 3, 4)}


def test_trek_has_46_places_73_trails_39_parks_and_6_major_parks():
    trails = {frozenset((place, other)) for place in trek.PLACES for other in trek.PLACES[place].trails}
    assert (len(trek.PLACES), len(trails), len(trek.MAJORS)) == (46, 73, 6)
    assert Counter(trek.PLACES[park].points for park in trek.PARKS) == {5: 13, 7: 16, 10: 10}


def test_trek_park_cards_show_each_icon_19_times():
    assert Counter(icon for park in trek.PARKS for icon in trek.PLACES[park].cost) == dict.fromkeys(ICONS, 19)


def test_trek_places_are_as_transcribed():
    assert {
        place_id: (place.name, "major" if place.major else str(place.points or ""), place.cost, place.trails)
        for place_id, place in trek.PLACES.items()
    } == {
        place_id: (row["name"], row["points"], tuple(row["cost"].split()), tuple(row["trails"].split()))
        for place_id, row in TRANSCRIBED.items()
    }


def test_trails_has_32_photos():
    photos = Counter((photo.points, photo.birds) for photo in trails.PHOTO_DECK)
    assert photos == {(3, 0): 4, (2, 0): 8, (2, 1): 4, (1, 1): 8, (1, 2): 4, (0, 2): 4}


def load(monkeypatch, module, old="", new=""):
    """Run a components module afresh on its data file, with the first `old` changed to `new`."""
    read = assets.read
    monkeypatch.setattr(assets, "read", lambda path: read(path).replace(old.encode(), new.encode(), 1))
    return runpy.run_path(module.__file__)


def test_sound_data_files_load(monkeypatch):
    assert list(load(monkeypatch, trek)["PLACES"]) == list(trek.PLACES)
    assert load(monkeypatch, trails)["BADGE_DECK"] == trails.BADGE_DECK


DAMAGE = {
    "trek: negative points": (trek, "points = 10", "points = -10"),
    "trek: a trail twice": (
        trek,
        '["isle-royale", "shenandoah"]',
        '["isle-royale", "shenandoah", "shenandoah"]',
    ),
    "trek: too few cards": (trek, "card_copies = 4", "card_copies = 1"),
    "trek: not TOML": (trek, "[stones]", "[stones"),
    "trek: misspelt key": (trek, "points = 10", "pionts = 10"),
    "trek: text for a number": (trek, "points = 10", 'points = "10"'),
    "trek: unknown icon": (trek, '"paw"', '"claw"'),
    "trek: trail to nowhere": (trek, '"wind-cave"]', '"wind-cave", "atlantis"]'),
    "trek: one-way trail": (trek, ', "wind-cave"]', "]"),
    "trek: park with no cost": (trek, 'cost = ["mountain", "boot"]', ""),
    "trek: park with no points": (trek, "points = 10", ""),
    "trek: major park with no ability": (trek, "points = 10", "major = true"),
    "trek: a stone too few": (trek, "count = 13", "count = 12"),
    "trek: no cards": (trek, "card_copies = 4", "card_copies = 0"),
    "trails: not TOML": (trails, "[badges]", "[badges"),
    "trails: misspelt key": (trails, "birds = 1, effect", "brids = 1, effect"),
    "trails: unknown effect": (trails, '"copy-best"', '"copy-worst"'),
    "trails: unknown resource": (trails, "cost = { acorn = 2 }", "cost = { pine = 2 }"),
    "trails: negative cost": (trails, "cost = { acorn = 2 }", "cost = { acorn = -2 }"),
    "trails: free badge": (trails, "cost = { acorn = 2 }", "cost = {}"),
    "trails: negative points": (trails, "points = 6", "points = -6"),
    "trails: negative birds": (trails, "birds = 0", "birds = -1"),
    "trails: a badge missing": (trails, "climber-rock =", "# climber-rock ="),
    "trails: a photo missing": (trails, "copies = 8", "copies = 7"),
    "trails: discount on what is not paid": (
        trails,
        '"Research", types = ["acorn"]',
        '"R", types = ["leaf"]',
    ),
    "trails: a site twice": (trails, '["exchange", "leaf"', '["leaf", "leaf"'),
    "trails: empty reward": (trails, 'day = { task = "photo" }', "day = {}"),
    "trails: no track for four": (trails, "players = [3, 4]", "players = [3]"),
    "trails: track with no last photo": (trails, ', { task = "free-photo" }]', "]"),
}


@pytest.mark.parametrize(("module", "old", "new"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_data_file_is_refused_on_load(monkeypatch, module, old, new):
    with pytest.raises(msgspec.DecodeError):
        load(monkeypatch, module, old, new)
