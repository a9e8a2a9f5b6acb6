"""Filling a table's seats and beginning its game."""

from random import Random

from bot.tables.moves import SETUP, MoveRecord
from bot.tables.table import DAY, PACES, Member, Seat, Table, TableOptions
from engine.game import Refused
from engine.rangers.ranger import LEVELS

LOBBY_LIFE = 3 * DAY
RANGER_NAMES = ("Ranger Fox", "Ranger Elk", "Ranger Owl", "Ranger Jay", "Ranger Bat")


def new_table(
    game: str, guild: int, channel: int, host: Member, settings: TableOptions, rangers: int, now: float
) -> Table:
    table = Table(game=game, guild=guild, channel=channel, settings=settings, seats=[], waiting_since=now)
    table.timer_at = now + LOBBY_LIFE
    join(table, host)
    for _ in range(rangers):
        _seat_ranger(table)
    return table


def rematch(old: Table, channel: int, host: Member, now: float) -> Table:
    if old.open:
        raise Refused("That game is not over yet.")
    people = [seat.user for seat in old.seats if seat.user is not None]
    if host.user not in people:
        raise Refused(f"A rematch is for those who played. Open your own table with `/{old.game} start`.")
    table = new_table(old.game, old.guild, channel, host, old.settings, ranger_count(old), now)
    table.invited = [user for user in people if user != host.user]
    return table


def ranger_count(table: Table) -> int:
    return sum(seat.is_original_ranger for seat in table.seats)


def _require_lobby(table: Table) -> None:
    table.require_open()
    if table.running:
        raise Refused(
            "This game has already begun. "
            f"`/{table.game} start` in another channel or thread opens a new table."
        )


def _change(table: Table, user: int) -> None:
    _require_lobby(table)
    table.own_seat(user)
    table.enqueue_post("board")


def _take_seat(table: Table, seat: Seat) -> None:
    if len(table.seats) >= table.rules.players[-1]:
        make_room = " Anyone seated can remove a ranger to make room." if ranger_count(table) else ""
        raise Refused(f"This table is full: {table.rules.title} seats {len(table.seats)}.{make_room}")
    table.seats.append(seat)


def _seat_ranger(table: Table) -> None:
    _take_seat(table, Seat(RANGER_NAMES[ranger_count(table)], ranger=table.settings.level))


def join(table: Table, member: Member) -> None:
    _require_lobby(table)
    if table.seat_of(member.user) is not None:
        raise Refused("You are already seated at this table.")
    _take_seat(table, Seat(member.name, member.account, member.user))
    table.invited = [user for user in table.invited if user != member.user]
    table.enqueue_post("board")


def leave(table: Table, user: int) -> None:
    _change(table, user)
    del table.seats[table.own_seat(user)]
    if not any(seat.owned for seat in table.seats):
        table.close("deserted")


def set_rangers(table: Table, user: int, count: int) -> None:
    """One ranger more or fewer. Naming the count makes a doubled click harmless."""
    _change(table, user)
    seated = ranger_count(table)
    if count == seated + 1:
        _seat_ranger(table)
    elif seated and count == seated - 1:
        table.seats.remove([seat for seat in table.seats if seat.ranger][-1])
    else:
        raise Refused(f"The seats changed just before that click. Rangers seated now: {seated}.")


def configure(table: Table, user: int, name: str, value: str) -> None:
    _change(table, user)
    settings = table.settings
    if name == "pace" and value in map(str, PACES):
        settings.pace = int(value)
    elif name == "level" and value in LEVELS:
        settings.level = LEVELS[LEVELS.index(value)]
        for seat in table.seats:
            if seat.ranger:
                seat.ranger = settings.level
    elif name == "hints" and value in ("on", "off"):
        settings.hints = value == "on"
    elif name in table.rules.variants and value in ("on", "off"):
        settings.variants = [other for other in settings.variants if other != name]
        if value == "on":
            settings.variants.append(name)
    else:
        raise Refused("That is not one of this table's settings.")


def begin(table: Table, user: int, random: Random, now: float) -> None:
    _change(table, user)
    rules = table.rules
    if len(table.seats) not in rules.players:
        raise Refused(
            f"{rules.title} needs at least {rules.players[0]} players. Wait for a friend, or add a ranger."
        )
    random.shuffle(table.seats)
    for seat in table.seats:
        seat.votes_to_end = False
    state = rules.new(len(table.seats), random.randbytes(32).hex(), table.settings.variants)
    table.last, table.invited = MoveRecord.of(0, SETUP, None, [], state), []
    table.restart_clock(now)
