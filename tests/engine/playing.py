"""What the tests of both games share."""

from random import Random

import pytest

from engine.game import Refused


def refusal(game, state, action):
    """Why an action is refused, having checked that it was not offered and changed nothing."""
    assert action not in game.legal_actions(state)
    before = game.copy(state)
    with pytest.raises(Refused) as refused:
        game.apply(state, action)
    assert state == before
    return str(refused.value)


def play(game, state, *actions):
    """Play actions that must each be on offer, and return their events."""
    happened = []
    for action in actions:
        assert action in game.legal_actions(state)
        happened += game.apply(state, action)
    return happened


def after(game, state, *actions):
    play(game, state, *actions)
    return state


def only(kind, things):
    return [thing for thing in things if isinstance(thing, kind)]


def some(things, count, random: Random):
    return list(things) if len(things) <= count else random.sample(list(things), count)
