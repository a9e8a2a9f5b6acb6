"""The database's files: who can read them, backups, and a disk that says no."""

import asyncio
import resource
import shutil
import signal
import stat
import time
from contextlib import contextmanager

import pytest

from bot.chat.delivery.scheduler import REST_AFTER_FAILURE
from bot.tables.storage.database import back_up
from harness.process.people import boards, click, labelled, moves, pinged, play_on, take_turn
from harness.process.running import until
from harness.process.saved import all_posted, query, read_game, store_at

needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="prlimit is Linux's")


@contextmanager
def full_disk(bot):
    """Every write to a file fails, even for root."""
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.glob("parkbot.db*")}


async def test_a_new_database_is_its_owners_alone(parkbot, tmp_path):
    await parkbot(PARKBOT_DATABASE="games/parkbot.db").ready()
    found = modes(tmp_path / "games")
    assert found == {f"parkbot.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm", ".lock", ".status")}
    assert stat.S_IMODE((tmp_path / "games").stat().st_mode) == 0o700


async def test_a_backup_taken_during_play_restores_and_plays_on(standin, parkbot, new_game, database):
    resting, busy = await new_game("trails"), await new_game("trek")
    bot = await parkbot().ready()
    post = await play_on(standin, resting)
    await all_posted(database)
    backup = database.with_name("backup.db")
    copying = parkbot("backup", backup.name)
    for _ in range(12):
        if not copying.silent.is_set():
            await play_on(standin, busy)
    assert await copying.exit_code() == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    at_backup, play = read_game(database, resting), labelled(post, "Play")
    await play_on(standin, resting)
    await bot.stop(signal.SIGKILL)
    busy_log = read_game(database, busy)[1]

    # As docs/hosting.md says, with a copy that loosens the file's mode.
    for file in database.parent.glob("parkbot.db*"):
        file.unlink()
    shutil.copyfile(backup, database)
    database.chmod(0o644)
    standin.nonces.clear()
    await parkbot().ready()
    assert set(modes(database.parent).values()) == {0o600}
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    assert read_game(database, resting) == at_backup
    restored = read_game(database, busy)[1]
    assert restored == busy_log[: len(restored)]
    panel = await click(standin, 2, play)
    while moves(panel):
        panel = await click(standin, 2, moves(panel)[0])
    await all_posted(database)
    assert [pinged(each) for each in boards(standin, resting)] == [[2], [1], [1]]


async def test_posts_after_a_restore_are_not_taken_for_repeats(standin, parkbot, new_game, database):
    channel = await new_game()
    backup = database.with_name("backup.db")
    back_up(database, backup)
    opening = dict(standin.posts[channel][0])
    for turns in (1, 2):
        bot = await parkbot().ready()
        await take_turn(standin, opening)
        await all_posted(database)
        assert len(boards(standin, channel)) == turns
        await bot.stop()
        shutil.copyfile(backup, database)


@needs_prlimit
async def test_a_full_disk_refuses_the_move_and_harms_nothing(standin, parkbot, new_game, database):
    channel = await new_game()
    bot = await parkbot().ready()
    before, play = read_game(database, channel), labelled(standin.posts[channel][0], "Play")
    with full_disk(bot):
        move = moves(await click(standin, 1, play))[0]
        refusal = await click(standin, 1, move)
        assert "nothing changed: my disk may be full or read-only" in refusal["content"]
        await bot.says(f"Cannot write to {database}")
        assert read_game(database, channel) == before
        assert not standin.calls["post"]
    await click(standin, 1, move)
    assert [each.action for each in read_game(database, channel)[1][1:]] == [move.action.encode()]
    assert pinged(await play_on(standin, channel)) == [2]
    assert query(database, "PRAGMA integrity_check") == [("ok",)]


@needs_prlimit
async def test_a_full_disk_sends_no_post_in_a_loop(standin, parkbot, new_game, database):
    channels = [await new_game(), await new_game()]
    async with store_at(database) as store:
        for table_id in (1, 2):
            async with store.edit(table_id) as table:
                table.enqueue_post("board")
    standin.faults["post"].append(403)  # One is refused and one goes out, and neither can be recorded.
    standin.gateway.admitting.clear()
    bot = parkbot()
    await bot.says("Logged in")
    with full_disk(bot):
        standin.gateway.admitting.set()
        await until(lambda: bot.output.count("Cannot write") >= 2)
        began = time.monotonic()
        await asyncio.sleep(3)  # Nothing happening gives no sign to wait for.
        # A stalled machine may reach the next try, which comes after the disk's rest.
        assert standin.calls["post"] <= 2 + (time.monotonic() - began > REST_AFTER_FAILURE / 2)
    await all_posted(database)
    assert [[pinged(post) for post in boards(standin, channel)] for channel in channels] == [[[1]], [[1]]]
    assert standin.calls["post"] == 3
