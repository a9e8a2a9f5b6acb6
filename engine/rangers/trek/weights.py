"""The numbers behind a ranger's judgement. Worths are in points of lead over the rivals."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the rules of thumb of someone who knows the game."""

    # Time.
    action: float = 1.8  # What an ordinary action brings, so what any action must beat.
    patience: float = 0.6  # How much a turn counts against the one before.
    end_fade: float = 3  # Over so many last rounds, plans give way to plain points.
    mid_turn: float = 0.8  # The share of prospects that a last action could still use.
    rounds_a_park: float = 7
    rounds_a_card: float = 0.5
    rounds_least: float = 1
    rounds_if_later: float = 1  # A seat that follows the one who ends the game still has its turn.
    turns_a_stone: float = 2

    # Stones.
    stone: float = 0.5
    majority: float = 1.3
    stone_later: float = 1  # The factor for a stone taken on a later turn.
    stones_a_turn: float = 1
    stone_doubt: float = 0.6  # How far the stones to come can upset a contest.
    spite: float = 1  # What it is worth to cost the rivals a point.
    leader_focus: float = 0.1

    # Cards.
    card1: float = 1.3
    card2: float = 1.4
    card3: float = 1.5
    card4: float = 1.8
    unseen: float = 2
    any_card: float = 0.2
    number_variety: float = 0.2
    icon_variety: float = 0.1
    crowding: float = 0.025  # Each card is worth less in a big hand,
    crowding_late: float = 0  # and less again with few turns to play it.
    row_risk: float = 0.5  # For each turn that a face-up card must wait.
    draw_first: float = 0.1
    blind_first: float = 0.1

    # Exploring.
    park_point: float = 0.8
    park_base: float = 0.5
    park_denial: float = 0.3
    park_ahead: float = 0  # When ahead on points.
    park_pace: float = 0  # For each park more than any rival has.
    park_count: float = 0  # For each park already explored.
    park_late: float = 0.3  # The loss if a rival gets there first.
    claim: float = 0.8  # The share of a goal's promise that the next goal will renew.
    waiting: float = 0  # For ending a turn on an open park.
    waiting_risk: float = 0.5

    # Camping. A lasting ability's worth is for each park, or at Grand Canyon each round, to come.
    camp: float = 4.5
    acadia: float = 0.25
    denali: float = 1
    everglades: float = 0.5
    grand_canyon: float = 0.1
    hawaii: float = 3
    yellowstone: float = 2

    # A goal's promise, as a share of its worth.
    promise: float = 0.7
    promise_base: float = -1
    promise_next: float = 0.5  # The factor for the park that is not open yet.
    promise_major: float = 1
    promise_perk: float = 0  # For each ability that exploring sets off.
    promise_last: float = 2  # For a park that would end the game while ahead.

    # How a promise fades.
    per_icon: float = 0.3
    per_trail: float = 0.05
    away: float = 0.4
    no_fare: float = 0  # With no card to spare for the way there.
    wild: float = 0.5  # How much of a missing icon one of Acadia's pairs makes up.
    race: float = 0.5
    deadline: float = 0.8
    major_haste: float = 1

    # Places.
    stone_pull: float = 0.2
    stone_reach: float = 0.5
    remote: float = 0.15

    # The log-odds that a rival takes a park on its turn.
    threat: float = -1.5
    threat_card: float = 0.2
    threat_trail: float = 0.4
    threat_there: float = 1.5
    bump: float = 0.2

    # Ending the game.
    ending: float = 8
    ending_lead: float = 4  # The lead from which ending looks good.
    ending_base: float = 1
    ending_card: float = 1.5  # For each card that a rival has no time to use.
    last_turn: float = 3  # What a rival scores in its last turn.


class Tuned(Struct, frozen=True, forbid_unknown_fields=True):
    duel: Weights
    crowd: Weights

    def at_table_of(self, players: int) -> Weights:
        return self.duel if players == 2 else self.crowd


@cache
def tuned() -> Tuned:
    """The weights that self-play found."""
    return msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Tuned)
