"""What holds for the rangers of every game, at every level."""

from random import Random

import pytest

from engine.games import GAMES
from engine.rangers import choose, ranger_for
from engine.rangers.matches import play_out
from engine.rangers.ranger import LEVELS
from tests.engine import oracles

MOST_ROUNDS = 70


def positions(name, players, every):
    game = GAMES[name]
    state = game.new(players, "positions", ())
    for number, _ in enumerate(play_out(game, state, ["normal"] * players, "")):
        if number % every == 0 and game.to_move(state) is not None:
            yield game.copy(state)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GAMES)
def test_a_choice_does_not_change_with_cards_that_the_ranger_cannot_see(name, level):
    game, random = GAMES[name], Random(1)
    for state in positions(name, 3, every=17):
        seat, other = game.to_move(state), game.copy(state)
        getattr(oracles, name.capitalize()).scramble(other, seat, random)
        assert other != state
        action = choose(name, level, game.view(state, seat))
        assert choose(name, level, game.view(other, seat)) == action
        reason = ranger_for(name).explain(game.view(state, seat), action)
        assert reason.endswith((".", "!")) and "\n" not in reason
        game.apply(state, action)


@pytest.mark.parametrize(
    ("name", "seats"),
    [(name, [level] * n) for name in GAMES for n in GAMES[name].players for level in ("easy", "normal")]
    + [(name, ["hard", "hard"]) for name in GAMES]
    + [(name, ["easy", "hard", "normal", "easy"][: GAMES[name].players[-1]]) for name in GAMES],
    ids=lambda value: value if isinstance(value, str) else "-".join(value),
)
def test_games_among_rangers_end_without_dawdling(name, seats):
    game = GAMES[name]
    state = game.new(len(seats), "dawdling", ())
    for _ in play_out(game, state, seats, ""):
        assert state.turn <= MOST_ROUNDS * len(seats)
    assert min(game.board(state).outcome.totals) > 5
