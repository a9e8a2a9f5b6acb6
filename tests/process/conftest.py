import pytest

from harness.process.running import PATIENCE, Process
from harness.process.saved import add_game, store_at
from harness.standin.payloads import TOKEN
from harness.standin.server import StandIn


@pytest.fixture
async def standin():
    """It forgives a late acknowledgement, since the machine may be busy, but no malformed request."""
    async with StandIn(deadline=PATIENCE) as standin:
        yield standin
    assert not standin.mistakes


@pytest.fixture
def database(tmp_path):
    return tmp_path / "parkbot.db"


@pytest.fixture
async def parkbot(standin, tmp_path):
    """Runs the command. No run may print a token, ours or an interaction's, or a traceback."""
    runs = []

    def run(*arguments, **settings):
        runs.append(Process(standin, tmp_path, *arguments, **settings))
        return runs[-1]

    yield run
    for process in runs:
        await process.clear_away()
        print(process.output)
    for process in runs:
        for unwanted in (TOKEN, "interaction-token", "Traceback"):
            assert unwanted not in process.output


@pytest.fixture
def new_game(standin, database):
    """Saves a running game, and gives its channel."""

    async def add(game="trek", users=(1, 2), channel=None, **rangers):
        channel = channel or standin.add_channel()
        async with store_at(database) as store:
            await add_game(standin, store, channel, game, users, **rangers)
        return channel

    return add
