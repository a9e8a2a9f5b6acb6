"""`parkbot demo` in real Chromium."""

import os
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.demo.driving import OFFLINE, Tab, address, assert_ends_cleanly, demo_process


@pytest.fixture
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("PARKBOT_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("no chromium, chromium-browser or google-chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def demo(browser, tmp_path):
    with demo_process(tmp_path, "--no-browser", "--seed", "1") as process:
        yield process


def test_trekking_against_a_hard_ranger(browser, demo, tmp_path):
    tab = Tab(browser, address(demo))
    tab.sees("/trek start")
    tab.slash("/trek start")
    tab.press("Add a ranger")
    tab.choose("Rangers' level", "hard")
    tab.sees("(hard)")
    tab.press("Begin")
    tab.sees("@Ann, your turn · round 1")
    assert tab.sees_picture() > 1000

    tab.press("Play")
    tab.choose("Move to")
    tab.sees("Second")
    assert tab.sees_picture() > 500
    tab.press("Draw from the deck")
    tab.sees("@Ann, your turn · round 2")
    expect(tab.newest.locator(".message-content li").last).to_contain_text("Ranger")

    tab.slash("/trek draw")
    tab.sees("Second")
    tab.finish_turn()
    tab.sees("@Ann, your turn · round 3")
    assert tab.sees_picture() > 1000

    tab.slash("/trek replay")
    tab.sees("the board after each of")
    assert tab.sees_picture() > 500

    os.killpg(demo.pid, signal.SIGINT)  # Ctrl-C reaches the ranger's process too.
    assert_ends_cleanly(demo, tmp_path)


def test_trails_as_two_people_at_a_phones_width(browser, demo, tmp_path):
    tab = Tab(browser, address(demo), 390, 844)
    tab.slash("/trails start")
    tab.sees("1 seated")
    tab.become("Ben")
    tab.press("Join")
    tab.sees("2 seated")
    tab.press("Begin")

    def take_the_turn():
        tab.sees("your turn")
        name = re.search(r"@(\w+), your turn", tab.newest.inner_text())[1]
        tab.become(name)
        assert tab.sees_picture() > 1000
        return name

    first = take_the_turn()
    # Send the command while its suggestions are still on their way.
    held = []
    tab.page.route("**/api/action", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/api/action"):
        tab.pick_command("/trails move")
        tab.page.keyboard.type("2")
    tab.page.get_by_role("button", name="Send", exact=True).click()
    held[0].continue_()
    expect(tab.messages.filter(has_text="Only you can see this").last).to_contain_text("You hiked")
    tab.finish_turn()

    order = [first]
    for _ in range(2):
        order.append(take_the_turn())
        tab.press("Play")
        tab.sees("Choose how far to hike")
        tab.finish_turn()
    assert order in (["Ann", "Ben", "Ann"], ["Ben", "Ann", "Ben"])

    demo.terminate()
    assert_ends_cleanly(demo, tmp_path)
