"""The normal ranger's rules of thumb. Worths are in points of lead over the rivals."""

# Time.
ACTION = 1.8  # What an ordinary action brings, so what any action must beat.
PATIENCE = 0.6  # How much a turn counts against the one before.
END_FADE = 3  # Over so many last rounds, plans give way to plain points.
MID_TURN = 0.8  # The share of prospects that a last action could still use.
ROUNDS_A_PARK = 7
ROUNDS_A_CARD = 0.5
ROUNDS_LEAST = 1
ROUNDS_IF_LATER = 1  # A seat that follows the one who ends the game still has its turn.
TURNS_A_STONE = 2

# Stones.
STONE = 0.5
MAJORITY = 1.3
STONE_DOUBT = 0.6  # How far the stones to come can upset a contest.
LEADER_FOCUS = 0.1

# Cards.
BY_NUMBER = {1: 1.3, 2: 1.4, 3: 1.5, 4: 1.8}
UNSEEN = 2
ANY_CARD = 0.2
NUMBER_VARIETY = 0.2
ICON_VARIETY = 0.1
CROWDING = 0.025  # Each card is worth less in a big hand.
ROW_RISK = 0.5  # For each turn that a face-up card must wait.
DRAW_FIRST = 0.1  # A draw that opens the turn shows a card before the second action is chosen.

# Exploring.
PARK_POINT = 0.8
PARK_BASE = 0.5
PARK_DENIAL = 0.3
PARK_LATE = 0.3  # The loss if a rival gets there first.
CLAIM = 0.8  # The share of a goal's promise that the next goal will renew.
WAITING_RISK = 0.5  # For ending a turn on an open park that a rival may take.

# Camping. A lasting ability's worth is for each park, or at Grand Canyon each round, to come.
CAMP = 4.5
ACADIA = 0.25
DENALI = 1
EVERGLADES = 0.5
GRAND_CANYON = 0.1
HAWAII = 3
YELLOWSTONE = 2

# A goal's promise, as a share of its worth.
PROMISE = 0.7
PROMISE_BASE = -1
PROMISE_NEXT = 0.5  # The factor for the park that is not open yet.
PROMISE_LAST = 2  # For a park that would end the game while ahead.

# How a promise fades.
PER_ICON = 0.3
PER_TRAIL = 0.05
AWAY = 0.4
WILD = 0.5  # How much of a missing icon one of Acadia's pairs makes up.
RACE = 0.5
DEADLINE = 0.8

# Places.
STONE_PULL = 0.2
STONE_REACH = 0.5
REMOTE = 0.15

# The log-odds that a rival takes a park on its turn.
THREAT = -1.5
THREAT_CARD = 0.2
THREAT_TRAIL = 0.4
THREAT_THERE = 1.5
BUMP = 0.2

# Ending the game.
ENDING = 8
ENDING_LEAD = 4  # The lead from which ending looks good.
ENDING_BASE = 1
ENDING_CARD = 1.5  # For each card that a rival has no time to use.
LAST_TURN = 3  # What a rival scores in its last turn.
