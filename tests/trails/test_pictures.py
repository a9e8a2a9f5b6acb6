"""The board and the hand stay tidy, and show what the view holds."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from bot.drawing.people import Person
from bot.trails.pictures import badges, draw_board, draw_hand, photos, tiles
from engine.game import visible
from engine.trails import TRAILS
from engine.trails.actions import Move
from engine.trails.components import BADGE_DECK, BADGES, FIRST_GAME, PHOTO_DECK, SUN_TILES, Photo
from engine.trails.events import BearMoved, Earned, Moved
from tests.drawing.tidy import NAMES, assert_tidy, crowd, faults, words

PEOPLE = [Person(name, name.lower(), False) for name in ("Marmot", "Trout", "Pika", "Fox")]
PHOTO_KINDS = sorted(set(PHOTO_DECK))


def opening(players=4):
    return TRAILS.new(players, "pictures", [FIRST_GAME])


def fullest(players=4, earned=14):
    """Everyone on the bear's tile, with more of everything than a real game gives."""
    state = opening(players)
    for seat, hiker in enumerate(state.hikers):
        hiker.tile, hiker.facing = state.bear, (1, -1)[seat % 2]
        hiker.resources = {"acorn": 14, "leaf": 10, "rock": 10}
        hiker.badges = list(BADGE_DECK[::-1][:earned])
        hiker.photos = list(PHOTO_DECK)
    state.photo_discards = [Photo(1, 2)]
    return state


def board_of(state, people=PEOPLE, recent=()):
    return draw_board(TRAILS.board(state), people[: len(state.hikers)], recent)


def hand_of(state, people=PEOPLE, seat=0):
    return draw_hand(TRAILS.view(state, seat), people[: len(state.hikers)])


def boxes(image, prefix):
    return [mark.box for mark in image.info["marks"] if mark.name.startswith(prefix) and not mark.is_text]


def signs(image):
    return [mark.name for mark in image.info["marks"] if mark.is_text and 595 < mark.box[1] < 640]


def tile_under(box):
    return sum(edge <= (box[0] + box[2]) // 2 for edge in tiles.EDGES) - 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_game_is_tidy(players):
    state, random, recent = TRAILS.new(players, "a whole game", ()), Random(players), []
    while (seat := TRAILS.to_move(state)) is not None:
        turn = state.turn
        recent += visible(TRAILS.apply(state, random.choice(TRAILS.legal_actions(state))))
        if state.turn != turn and turn % 5 == 0:
            assert_tidy(board_of(state, recent=recent[-12:]))
            assert_tidy(hand_of(state, seat=seat))
    assert_tidy(board_of(state))
    assert "GAME OVER" in words(board_of(state))


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_fullest_table_with_the_hardest_names(players, name):
    state, people = fullest(players), crowd(name, players)
    state.turn = players - 1
    board = board_of(state, people)
    assert_tidy(board)
    assert_tidy(hand_of(state, people, players - 1))
    hikers = {mark.name for mark in board.info["marks"] if mark.name.startswith("hiker ")}
    assert len(hikers) == players


@pytest.mark.parametrize("earned", [1, 5, 6, 7, 8, 16, 17, len(BADGE_DECK)])
def test_every_earned_badge_is_shown(earned):
    state = fullest(earned=earned)
    for image, copies in ((board_of(state), 4), (hand_of(state), 1)):
        assert not faults(image)
        assert sum(mark.name in BADGES for mark in image.info["marks"]) == earned * copies


@pytest.mark.parametrize("badge_id", BADGES)
def test_a_badge_card_says_everything_in_full(badge_id):
    badge, card = BADGES[badge_id], badges.card(badge_id).finish()
    assert not faults(card)
    kind, name, points, *effect = words(card)
    assert kind == ("ALL" if badge.name == "Science" else badge.types[0].upper())
    assert (name, points) == (badge.name, str(badge.points or "?"))
    assert 1 <= len(effect) <= 2
    assert {kind: len(boxes(card, kind)) for kind in badge.cost} == badge.cost
    assert len(boxes(card, "gives bird")) == badge.birds


def test_no_two_badges_or_photos_look_alike():
    assert len({badges.card(badge_id).image.tobytes() for badge_id in BADGES}) == len(BADGES)
    emblems = {badges.card(badge_id).image.crop((7, 7, 93, 93)).tobytes() for badge_id in BADGES}
    assert len(emblems) == len(BADGES)
    pictures = {photos.small(photo).image.crop((0, 0, 172, 120)).tobytes() for photo in PHOTO_KINDS}
    assert len(pictures) == len(PHOTO_KINDS)


@pytest.mark.parametrize("players", [2, 4])
def test_the_sun_crosses_its_tiles_and_night_follows(players):
    state, over = opening(players), SUN_TILES[players]
    brightness = []
    for state.sun in range(len(over)):
        image = board_of(state, crowd(NAMES["latin"], players))
        assert not faults(image)
        assert [tile_under(box) for box in boxes(image, "sun stop")] == list(over[state.sun :])
        brightness.append(image.crop((0, 0, 1760, 560)).convert("L").reduce((1760, 560)).getpixel((0, 0)))
    at_each_tile = [brightness[over.index(tile)] for tile in range(5, -1, -1)]
    assert at_each_tile == sorted(set(at_each_tile), reverse=True)


def test_signs_give_each_sites_present_action():
    state = opening(2)
    day = ["Refill", "1 for 2", "Take 1", "Take 1", "Pay 1", "Take 1", "Bonus"]
    assert signs(board_of(state)) == day
    state.sun = 6
    night = ["Refill", "1 for 1+1", "Take 2", "Take 2", "Free", "Take 2", "Bonus"]
    assert signs(board_of(state)) == night


@pytest.mark.parametrize(("count", "tile"), list(product(range(1, 5), (0, 1, 6))))
def test_hikers_stand_on_their_tile_clear_of_each_other_and_the_bear(count, tile):
    state = opening()
    state.bear = 1
    for seat, hiker in enumerate(state.hikers):
        hiker.tile = tile if seat < count else 2
    image = board_of(state)
    assert not faults(image)
    assert sorted(map(tile_under, boxes(image, "hiker "))) == sorted(hiker.tile for hiker in state.hikers)
    assert [tile_under(box) for box in boxes(image, "bear")] == [1]


def test_facing_and_recent_moves_show():
    state = fullest(2)
    recents = [
        [],
        [Moved(1, 5, 3, "acorn", False)],
        [BearMoved(1, 1, 3, "acorn")],
        [Earned(1, "science", {}, True)],
    ]
    pictures = {board_of(state, recent=recent).tobytes() for recent in recents}
    state.hikers[1].facing *= -1
    assert len(pictures | {board_of(state).tobytes()}) == len(recents) + 1


def test_the_final_round_and_a_shared_win_are_announced():
    state, people = fullest(), crowd(NAMES["latin"], 4)
    assert "FINAL ROUND" not in words(board_of(state))
    state.sun, state.last_turn = len(SUN_TILES[4]), 3
    state.offers = {end: [None, None] for end in state.offers}
    assert_tidy(final := board_of(state, people))
    assert "FINAL ROUND" in words(final)
    state.stage = "over"
    assert_tidy(over := board_of(state, people))
    assert {"GAME OVER", "A shared win"} <= set(words(over))
    assert len(boxes(over, "crown")) == 4


def test_namesakes_are_told_apart():
    shown = words(board_of(opening(), crowd("Sam", 4)))
    assert len({word for word in shown if "Sam" in word}) == 4


def test_the_hand_shows_what_each_badge_lacks_after_discounts():
    state = opening()
    state.offers = {0: ["first-aid-leaf", None], 6: ["science", None]}
    me = state.hikers[0]
    me.secret_badge, me.badges = "research-rock", ["climber-rock"]
    me.resources = {"acorn": 0, "leaf": 2, "rock": 0}
    image = hand_of(state)
    needs = [mark.name for mark in image.info["marks"] if mark.name.startswith("needs")]
    assert needs == ["needs rock", "needs rock", "needs acorn", "needs rock"]
    assert words(image).count("You have enough") == 1
    me.badges = ["climber-rock", "science", "seeker-rock"]
    assert words(hand_of(state)).count("You have enough") == 2


def test_the_hand_numbers_the_legal_moves_on_its_own_turn_only():
    state = opening(2)
    assert (len(boxes(hand_of(state), "move")), len(boxes(hand_of(state), "by canteen"))) == (6, 4)
    assert not boxes(hand_of(state, seat=1), "move")
    view = replace(TRAILS.view(state, 0), actions=(Move(1), Move(2)))
    assert len(boxes(draw_hand(view, PEOPLE[:2]), "move")) == 2


@pytest.mark.parametrize("drawn", list(zip(PHOTO_KINDS, PHOTO_KINDS[::-1], strict=True)))
def test_a_photo_choice_has_a_on_the_left_and_b_on_the_right(drawn):
    state = fullest()
    state.stage, state.drawn = "site", drawn
    image = hand_of(state)
    assert not faults(image)
    shown = words(image)
    assert [int(shown[shown.index(letter) - 3]) for letter in "AB"] == [photo.points for photo in drawn]
    left, right = boxes(image, "letter")
    assert left[2] < right[0]
    assert "A" not in words(hand_of(state, seat=1))
