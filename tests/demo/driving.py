"""The demo as a real process, and a person at its page."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 90  # Seconds, for a loaded machine. Nothing waits this long unless it fails.
PARKBOT = shutil.which("parkbot", path=Path(sys.executable).parent)
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def demo_process(folder, *options, **environment):
    """`parkbot demo` in a session of its own, as in a terminal, with `folder` for all its files."""
    process = subprocess.Popen(
        [PARKBOT, "demo", *options],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder), "PARKBOT_DATABASE": str(folder / "real.db")} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def address(process):
    line = process.stdout.readline()
    assert line, process.stderr.read()
    return re.search(r"http://127\.0\.0\.1:\S+", line)[0]


def assert_ends_cleanly(process, folder):
    # The pipes close only when every process that inherited them is gone, a ranger's included.
    _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors) == (0, "")
    assert not list(folder.iterdir())


class Tab:
    """Nothing here refreshes the page or repeats a click."""

    def __init__(self, browser, url, width=1280, height=800):
        expect.set_options(timeout=PATIENCE * 1000)
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.goto(url)
        self.messages = self.page.locator(".channel-message")
        self.newest = self.messages.last
        expect(self.newest).to_be_visible()

    def become(self, name):
        (viewer,) = self.page.get_by_label("Viewing as").select_option(label=name)
        self.page.wait_for_function(
            "id => simcordPreview.viewerId === id && simcordPreview.ready", arg=viewer
        )

    def pick_command(self, command):
        self.page.locator("#channel-composer-input").fill(command)
        expect(self.page.locator(".command-popup [aria-selected=true]")).to_contain_text(command)
        self.page.keyboard.press("Enter")

    def send(self):
        self.page.get_by_role("button", name="Send", exact=True).click()
        expect(self.page.locator(".command-chip")).to_be_hidden()

    def slash(self, command):
        self.pick_command(command)
        self.send()

    def press(self, label):
        self.newest.locator(".component-button").filter(has_text=label).first.click()

    def choose(self, menu, option=""):
        self.newest.get_by_role("combobox", name=menu).first.click()
        self.newest.get_by_role("option").filter(has_text=option).first.click()

    def sees(self, text):
        expect(self.newest).to_contain_text(text)

    def sees_picture(self):
        """The newest message's picture is decoded, and on the screen with no scrolling. Returns its width."""
        expect(self.newest.locator(".media-lightbox-trigger")).to_be_enabled()
        picture = self.newest.locator("img.attachment-image")
        expect(picture).to_be_in_viewport(ratio=0.5)
        return picture.evaluate("image => image.naturalWidth")

    def next_panel(self, answered=None):
        """The text of the next panel with a choice on it, or None if a post comes first."""
        return self.page.wait_for_function(_PANEL_OR_POST, arg=answered).json_value().get("panel")

    def finish_turn(self):
        """From an open panel, press its first button until the next public post arrives."""
        panel = None
        while panel := self.next_panel(panel):
            self.press("")


_PANEL_OR_POST = """answered => {
    const newest = [...document.querySelectorAll(".channel-message")].at(-1);
    if (!newest.querySelector(".message-ephemeral-note")) return {};
    const panel = newest.querySelector(".message-content")?.textContent;
    const button = newest.querySelector(".component-button");
    return button && button.textContent !== "Undo" && panel !== answered && { panel };
}"""
