"""Who plays each seat of a running game, and ending it early."""

from bot.tables import lobby
from bot.tables.moves import CorruptGame
from bot.tables.table import DAY, FORGOTTEN, Member, Seat, Table
from bot.tables.turns import playing_seat
from engine.game import Refused

STILL_PLAYING = 10 * 60  # Seconds after an action in which an overdue turn is left to its player.
VOTE_KEPT = 7 * DAY  # By someone for whom a ranger stands in.


def _hand_to_ranger(table: Table, number: int, now: float) -> None:
    seat = table.seats[number]
    seat.ranger, seat.ranger_since, seat.votes_to_end = table.settings.level, now, False
    if not any(other.owned for other in table.seats):
        table.close("deserted")
    elif all(other.ranger for other in table.seats):
        # Rangers would finish the game at once, without the people who may yet come back to it.
        table.pause()
    elif number == table.to_move:
        table.restart_clock(now)


def resign(table: Table, user: int, now: float) -> None:
    table.require_running()
    number = table.own_seat(user)
    table.seats[number].resigned, table.seats[number].offered_to = True, None
    table.enqueue_post("resigned", number)
    _hand_to_ranger(table, number, now)


def take_over(table: Table, user: int, now: float, expected: int | None = None) -> None:
    """Hand the overdue seat, which the asker may have named, to a ranger."""
    own, late = playing_seat(table, user), table.to_move
    assert late is not None
    if late == own:
        raise Refused(f"It is your own turn. Play it, or give up your seat with `/{table.game} resign`.")
    if table.seats[late].ranger or expected not in (None, late):
        raise Refused("That turn is no longer waiting on anyone.")
    if now < table.overdue_at:
        raise Refused(f"This turn is not overdue yet: a ranger can step in <t:{table.overdue_at:.0f}:R>.")
    if now < table.acted_at + STILL_PLAYING:
        raise Refused("That turn is not overdue any more: it is being played right now.")
    if any(pending.kind == "board" for pending in table.outbox):
        raise Refused("I have not been able to tell them that it is their turn. Try `/parks move`.")
    table.enqueue_post("covered", late)
    _hand_to_ranger(table, late, now)


def _return_to_person(table: Table, number: int, now: float) -> None:
    table.seats[number].ranger, table.seats[number].votes_to_end = None, False
    if number == table.to_move or table.status == "paused":
        table.restart_clock(now)
        table.enqueue_post("board")


def reclaim(table: Table, user: int, now: float) -> None:
    table.require_running()
    number = table.own_seat(user)
    if not table.seats[number].ranger:
        raise Refused("You are already playing your own seat.")
    table.enqueue_post("reclaimed", number)
    _return_to_person(table, number, now)


def _require_newcomer(table: Table, number: int, user: int) -> None:
    """Whoever has seen one hand must not see another."""
    if table.transfers_locked:
        raise Refused(
            "Seats here cannot change hands: a player had their data erased, "
            "so I cannot tell who has already seen a hand at this table."
        )
    for other, seat in enumerate(table.seats):
        if user == seat.user or (other != number and user in seat.former_users):
            raise Refused("Someone who has held a seat at this table cannot take another.")


def offer(table: Table, user: int, to: int | None) -> None:
    """Offer one's seat to a member or, with None, withdraw the offer."""
    table.require_running()
    number = table.own_seat(user)
    if to is not None:
        _require_newcomer(table, number, to)
        table.enqueue_post("offered", number)
    elif table.seats[number].offered_to is None:
        raise Refused("Your seat is not on offer. Name the member who should have it.")
    table.seats[number].offered_to = to


def accept(table: Table, member: Member, number: int, now: float) -> None:
    table.require_running()
    if not 0 <= number < len(table.seats) or table.seats[number].offered_to != member.user:
        raise Refused("That seat is not on offer to you.")
    _require_newcomer(table, number, member.user)
    old = table.seats[number]
    former = [user for user in (*old.former_users, old.user) if user and user != member.user]
    table.seats[number] = Seat(member.name, member.account, member.user, former_users=former)
    if table.last and table.last.seat == number:
        table.undoable = 0
    table.enqueue_post("seated", number)
    _return_to_person(table, number, now)


def votes_missing(table: Table, now: float) -> int:
    """Most people must agree, leaving out any who have been gone for long."""

    def gone(number: int, seat: Seat) -> bool:
        if seat.ranger:
            return now >= seat.ranger_since + VOTE_KEPT
        return table.status == "paused" and number == table.to_move

    voters = [s for n, s in enumerate(table.seats) if s.owned and (s.votes_to_end or not gone(n, s))]
    return len(voters) // 2 + 1 - sum(seat.votes_to_end for seat in voters)


def _is_corrupt(table: Table) -> bool:
    try:
        return table.running and table.state() is None
    except CorruptGame:
        return True


def vote_to_end(table: Table, user: int, now: float) -> None:
    table.require_open()
    number = table.seat_of(user)
    if number is None:
        raise Refused("Only the people seated here, or a moderator, can end this game.")
    again, table.seats[number].votes_to_end = table.seats[number].votes_to_end, True
    if _is_corrupt(table):
        table.close("damaged")
    elif votes_missing(table, now) <= 0:
        table.close("vote")
    elif again:
        raise Refused(
            f"You have already asked to end this game. {votes_missing(table, now)} more must agree."
        )
    else:
        table.enqueue_post("voted", number)


def relocate(table: Table, user: int, channel: int, *, moderator: bool) -> None:
    table.require_open()
    if not moderator and table.seat_of(user) is None:
        raise Refused("Only the people seated at a table, or a moderator, can move it.")
    if channel == table.channel:
        raise Refused("That table is already here. Use this command in the channel that it should move to.")
    table.channel = channel
    table.enqueue_post("board")


def forget(table: Table, user: int, now: float) -> None:
    """Take a person out of the record, leaving the game playable."""
    if table.seat_of(user) is not None and table.running:
        resign(table, user, now)
    elif table.seat_of(user) is not None and table.open:
        lobby.leave(table, user)
    if user in table.invited:
        table.invited.remove(user)
        if table.open:
            table.enqueue_post("board")
    for seat in table.seats:
        if seat.offered_to == user:
            seat.offered_to = None
        if user == seat.user or user in seat.former_users:
            table.transfers_locked = True
            seat.former_users = [other for other in seat.former_users if other != user]
        if user == seat.user:
            seat.user, seat.name, seat.account, seat.erased = None, FORGOTTEN, "", True
