"""Whatever people do with their seats, in whatever order."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from bot.tables import lobby, seats, timers, turns
from bot.tables.table import DAY, Member, TableOptions
from engine.game import Refused
from engine.games import GAMES

PEOPLE = [Member(user, f"name{user}", f"account{user}") for user in range(1, 6)]


def something_happens(table, chance, now):
    person, other = chance.choice(PEOPLE), chance.choice(PEOPLE)
    user, action = person.user, chance.choice(table.rules.legal_actions(table.state()))
    offers = [(seat.offered_to, n) for n, seat in enumerate(table.seats) if seat.offered_to] or [(user, 0)]
    taker, offered = chance.choice(offers)
    weights = {
        lambda: seats.offer(table, user, other.user): 20,
        lambda: seats.accept(table, PEOPLE[taker - 1], offered, now): 10,
        lambda: seats.take_over(table, user, now): 10,
        lambda: seats.reclaim(table, user, now): 5,
        lambda: timers.fire(table, 0, now): 20,
        lambda: turns.play(table, None if table.ranger_to_move else user, table.version, action, now): 10,
        lambda: seats.resign(table, user, now): 2,
        lambda: seats.vote_to_end(table, user, now): 2,
        lambda: seats.forget(table, user, now): 1,
    }
    chance.choices(list(weights), list(weights.values()))[0]()


@pytest.mark.parametrize("game", list(GAMES))
def test_nobody_ever_has_two_seats_and_no_game_is_stranded(game):
    newcomers = 0
    for seed in range(25):
        chance, held = Random(seed), {}
        table = lobby.new_table(game, 1, 1, PEOPLE[0], TableOptions(), seed % 2, 0)
        for person in PEOPLE[1:3]:
            lobby.join(table, person)
        lobby.begin(table, 1, chance, 0)
        for step in range(120):
            with suppress(Refused):
                changed = deepcopy(table)
                something_happens(changed, chance, step * 2 * DAY)
                table = changed
            for number, seat in enumerate(table.seats):
                assert not seat.owned or held.setdefault(seat.user, number) == number
                assert seat.owned or seat.ranger
            if not table.open:
                break
            assert any(seat.owned for seat in table.seats)
            if table.status == "playing":
                assert table.timer_at and not all(seat.ranger for seat in table.seats)
                assert not table.ranger_to_move or table.work_at is not None
        newcomers += len(held) - 3
    assert newcomers > 10
