"""A scored game's outcome, and whose result each seat's is."""

from typing import NamedTuple

from bot.tables.seat import Seat, Tenure
from bot.tables.table import NO_SERVER, Table
from engine.game import Outcome, ranks_of


class Credit(NamedTuple):
    """What one person's seat counts for."""

    seat: int
    holder: Tenure  # Its `user` is None if they have been forgotten.
    rank: int
    total: int
    earned: bool  # Whether it can be a win or a record.

    @property
    def won(self) -> bool:
        return self.earned and self.rank == 1


def _ranked_last(ranks: tuple[int, ...], last: list[bool]) -> tuple[int, ...]:
    return ranks_of([(0, 0) if demoted else (1, -rank) for rank, demoted in zip(ranks, last, strict=True)])


def outcome(table: Table) -> Outcome:
    """The score sheet, with those who resigned ranked last."""
    scored = table.rules.score(table.state())
    resigned = [seat.resigned for seat in table.seats]
    # The engine's tie-break is between its first two places, so it holds unless one of those resigned.
    podium = sorted(set(scored.ranks))[:2]
    upset = any(left and rank in podium for left, rank in zip(resigned, scored.ranks, strict=True))
    ranks = _ranked_last(scored.ranks, resigned)
    return Outcome(scored.lines, scored.totals, ranks, None if upset else scored.tie_break)


def holder(seat: Seat) -> Tenure:
    """Whoever had the seat for most of its turns. Of two who had as many, the earlier."""
    return max((*seat.earlier, seat.tenure), key=lambda tenure: tenure.turns)


def left_to_ranger(seat: Seat) -> bool:
    """Whether a stand-in played most of its holder's turns."""
    tenure = holder(seat)
    return not seat.is_original_ranger and 2 * tenure.covered_turns > tenure.turns


def is_rated(table: Table) -> bool:
    return not (table.solo or table.settings.unrated or table.guild == NO_SERVER)


def credits(table: Table) -> list[Credit]:
    """Each person's result. A game that was mostly left to a stand-in counts as resigned."""
    sheet = outcome(table)
    given_up = [seat.resigned or left_to_ranger(seat) for seat in table.seats]
    ranks = _ranked_last(sheet.ranks, given_up)
    return [
        Credit(n, holder(seat), ranks[n], sheet.totals[n], not (given_up[n] or table.rewound))
        for n, seat in enumerate(table.seats)
        if not seat.is_original_ranger
    ]
