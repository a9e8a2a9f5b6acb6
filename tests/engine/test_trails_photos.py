"""Taking photos in Trails. Rulings are numbered as in docs/rulings.md."""

from engine.trails import TRAILS
from engine.trails.actions import KeepPhoto, Move, Skip, TakePhoto
from engine.trails.components import Photo
from tests.engine.trails_table import (
    ACORN,
    NIGHT,
    choices,
    held,
    play,
    position,
    refusal,
)

FIRST, SECOND, THIRD, FOURTH = Photo(3, 0), Photo(2, 1), Photo(1, 2), Photo(0, 2)


def at_the_photo_site(deck, discards=(), holding="", sun=NIGHT):
    """The deck is given from the top down, and the discards in the order they fell."""
    state = position(ACORN, holding, sun=sun)
    state.photo_deck, state.photo_discards = list(reversed(deck)), list(discards)
    play(state, Move(1))
    return state


def test_a_day_photo_costs_any_one_resource():
    state = at_the_photo_site([FIRST, SECOND, THIRD], holding="AR", sun=0)
    assert choices(state) == {TakePhoto("deck", "acorn"), TakePhoto("deck", "rock"), Skip()}
    play(state, TakePhoto("deck", "rock"))
    assert held(state) == "A"


def test_a_night_photo_is_free():
    state = at_the_photo_site([FIRST, SECOND, THIRD], [FOURTH], holding="A")
    assert choices(state) == {TakePhoto("deck"), TakePhoto("discard"), Skip()}
    play(state, TakePhoto("deck"), KeepPhoto(FIRST))
    assert held(state) == "A"


def test_a_photo_from_the_deck_is_one_of_two_and_the_other_goes_face_up():
    state = at_the_photo_site([FIRST, SECOND, THIRD], [FOURTH])
    play(state, TakePhoto("deck"), KeepPhoto(SECOND))
    assert (state.hikers[0].photos, state.photo_deck) == ([SECOND], [THIRD])
    assert (state.photo_discards, TRAILS.board(state).top_discard) == ([FOURTH, FIRST], FIRST)


def test_a_photo_may_be_the_top_discard():
    state = at_the_photo_site([FIRST, SECOND], [THIRD, FOURTH], holding="L", sun=0)
    play(state, TakePhoto("discard", "leaf"))
    assert (state.hikers[0].photos, state.photo_discards, held(state)) == ([FOURTH], [THIRD], "")


def test_two_photos_alike_need_no_choice():
    state = at_the_photo_site([FIRST, FIRST, THIRD])
    play(state, TakePhoto("deck"))
    assert (state.hikers[0].photos, state.photo_discards, TRAILS.to_move(state)) == ([FIRST], [FIRST], 1)


def test_ruling_11_the_source_is_chosen_before_a_card_is_seen():
    state = at_the_photo_site([FIRST, SECOND, THIRD], [FOURTH])
    assert TRAILS.view(state, 0).drawn == ()
    play(state, TakePhoto("deck"))
    assert choices(state) == {KeepPhoto(FIRST), KeepPhoto(SECOND)}
    for wrong in (TakePhoto("discard"), KeepPhoto(FOURTH), Skip()):
        refusal(state, wrong)


def test_ruling_11_the_discards_are_turned_over_unshuffled_in_mid_draw():
    state = at_the_photo_site([FIRST], [SECOND, THIRD, FOURTH])
    play(state, TakePhoto("deck"))
    assert (state.drawn, state.photo_deck[::-1], state.photo_discards) == (
        (FIRST, SECOND),
        [THIRD, FOURTH],
        [],
    )


def test_ruling_11_with_fewer_than_two_photos_take_what_there_is():
    state = at_the_photo_site([FIRST])
    play(state, TakePhoto("deck"))
    assert (state.hikers[0].photos, TRAILS.to_move(state)) == ([FIRST], 1)
    state = at_the_photo_site([], holding="A", sun=0)
    assert (held(state), TRAILS.to_move(state)) == ("A", 1)


def test_ruling_15_the_discards_are_turned_over_as_the_last_card_is_drawn():
    state = at_the_photo_site([FIRST, SECOND], [THIRD, FOURTH])
    play(state, TakePhoto("deck"), KeepPhoto(FIRST))
    assert (state.photo_deck[::-1], state.photo_discards) == ([THIRD, FOURTH], [SECOND])
