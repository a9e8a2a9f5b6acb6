import asyncio
import os
import socket
import threading
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

import pytest

from bot.app import create_bot
from bot.demo.web import LOOPBACK, serving
from bot.demo.world import open_world
from harness.browser import CHROMIUM, DESKTOP, NO_CHROMIUM, Tab, chromium
from tests.demo.showroom import Showroom


@pytest.fixture
async def world():
    async with open_world(Showroom) as world:
        yield world
    world.env.raise_errors()


@pytest.fixture(scope="module")
def windows():
    """Two, because Chromium draws a tab that is behind another only once a second."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("PARKBOT_REQUIRE_BROWSER") == "1" else pytest.skip)(NO_CHROMIUM)
    with chromium() as browser:
        windows = [browser.new_context() for _ in range(2)]
        for window in windows:
            window.new_page()  # So that it stays open between tests: making one is slow.
        yield windows


@contextmanager
def served_in_a_thread(new_bot):
    """The demo's address. Playwright needs this thread's event loop for itself."""
    started, stop = Future(), Future()

    async def serve():
        with socket.create_server((LOOPBACK, 0)) as listener:
            async with open_world(new_bot) as world, serving(world, listener) as url:
                started.set_result((world, url))
                await asyncio.wrap_future(stop)

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    world, url = started.result(timeout=90)
    try:
        yield url
    finally:
        stop.set_result(None)
        thread.join()
    world.env.raise_errors()


def tabs_on(windows, new_bot, caplog):
    """Fails the test if the page, its server or the bot had an error."""
    tabs = []
    with served_in_a_thread(new_bot) as url, ExitStack() as closing:

        def new_tab(person="Ann", size=DESKTOP):
            tabs.append(Tab(windows[len(tabs)], f"{url}?as={person}", size))
            closing.callback(tabs[-1].page.close)
            return tabs[-1]

        yield new_tab
    assert not [fault for tab in tabs for fault in tab.faults]
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def new_tab(windows, tmp_path, caplog):
    """Opens tabs on the real bot."""
    yield from tabs_on(windows, lambda: create_bot(tmp_path / "parkbot.db", seed=1), caplog)


@pytest.fixture
def showroom_tab(windows, caplog):
    yield from tabs_on(windows, Showroom, caplog)
