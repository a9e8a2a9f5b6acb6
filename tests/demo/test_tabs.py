"""Tabs that are slow, idle or many, speaking the page's protocol so that the test decides when they poll."""

import asyncio
import time
import uuid

import aiohttp
import pytest

from bot.chat.support.ranger_pool import RangerPool
from bot.demo.server import open_demo
from bot.tables.table import DAY
from tests.demo.driving import PATIENCE


class Tab:
    def __init__(self, session):
        self.session, self.headers, self.sequence = session, {}, 0

    async def call(self, method, path, body=None):
        async with self.session.request(method, f"/api/{path}", json=body, headers=self.headers) as response:
            return await response.json() if response.content_type.endswith("json") else await response.read()

    async def open(self):
        self.state = await self.call("POST", "pages", {})
        self.headers = {"X-Simcord-Context": self.state["context"]["id"]}
        return self

    @property
    def newest(self):
        return self.state["messages"][self.state["timeline"][-1]]

    async def sees(self, text):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.state = await self.call("GET", "state")
                if text in self.newest["content"]:
                    return
                await asyncio.sleep(0.05)

    async def act(self, kind, **details):
        """Whether the action was accepted."""
        envelope = {
            "protocol_version": 3,
            "sequence": self.sequence + 1,
            "request_id": str(uuid.uuid4()),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self.call("POST", "action", {**envelope, "kind": kind, **details})
        self.sequence = receipt["expectedSequence"]
        return receipt["settlement"] == "settled"

    async def slash(self, command, **options):
        entries = (await self.call("GET", "commands"))["entries"]
        entry = next(entry for entry in entries if entry["invocation"] == command)
        return await self.act(
            "run_command",
            command_id=entry["commandId"],
            path=entry["path"],
            schema_fingerprint=entry["schemaFingerprint"],
            options=options,
        )

    async def press(self, label):
        items = [item for row in self.newest["components"] for item in row["components"]]
        key = next(item["control_key"] for item in items if item.get("label") == label)
        return await self.act("click", target_id=self.newest["id"], control_key=key)


@pytest.fixture
async def preview():
    async with open_demo(None, 1) as preview:
        yield preview
        preview.env.raise_errors()


@pytest.fixture
async def new_tab(preview):
    origin, capability = preview.url.split("/#")
    headers = {"X-Simcord-Capability": capability}
    async with aiohttp.ClientSession(origin, headers=headers, raise_for_status=True) as session:
        yield lambda: Tab(session).open()


async def in_lobby(new_tab):
    tab = await new_tab()
    assert await tab.slash("trek start", rangers="1")
    await tab.sees("2 seated")
    return tab


async def at_first_turn(new_tab):
    tab = await in_lobby(new_tab)
    await tab.press("Begin")
    await tab.sees("your turn · round 1")
    return tab


async def test_clicks_count_from_tabs_that_are_behind_and_click_at_once(new_tab):
    one, other = await at_first_turn(new_tab), await new_tab()
    assert await other.slash("trek rules")
    assert await asyncio.gather(one.press("Play"), other.press("Play")) == [True, True]
    await one.sees("First")


async def test_a_click_never_lands_on_a_button_that_took_its_place(new_tab):
    one, other = await in_lobby(new_tab), await new_tab()
    await other.press("Remove a ranger")
    await other.sees("1 seated")
    assert not await one.press("Remove a ranger")  # Begin is there now.


async def test_the_page_works_while_a_ranger_thinks_and_its_turn_then_arrives(new_tab, monkeypatch):
    tab, thought, choose = await at_first_turn(new_tab), asyncio.Event(), RangerPool.choose

    async def choose_slowly(*arguments):
        await thought.wait()
        return await choose(*arguments)

    monkeypatch.setattr(RangerPool, "choose", choose_slowly)
    for answer in ("Second", "Ranger"):
        assert await tab.slash("trek draw")
        await tab.sees(answer)
    thought.set()
    await tab.sees("your turn · round 2")


async def test_a_tab_left_for_days_gets_its_reminder_and_still_works(new_tab, monkeypatch):
    tab = await at_first_turn(new_tab)
    wall, steady = time.time, time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: steady() + 2 * DAY)
    monkeypatch.setattr(time, "time", lambda: wall() + 2 * DAY)
    await tab.sees("it has been your turn since")
    assert await tab.press("Play")
    await tab.sees("First")


async def test_a_long_channel_shows_its_newest_message_and_all_its_pictures(preview, new_tab):
    tab, ann = await at_first_turn(new_tab), preview.viewers[0]
    for _ in range(45):
        await ann.send(preview.channel, "Good game")
    for draw in range(8):
        await ann.slash(preview.channel, "trek draw")
        await tab.sees("Second" if draw % 2 == 0 else "your turn")
    reopened = await new_tab()
    assert reopened.state["history"]["hasBefore"]
    assert not reopened.state["history"]["hasAfter"]
    assert reopened.state["targetId"] == reopened.newest["id"]
    assets = [asset["id"] for asset in reopened.state["assets"].values() if asset["available"]]
    pictures = await asyncio.gather(*(reopened.call("GET", f"assets/{asset}") for asset in assets))
    assert len(set(pictures)) > 8
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)


async def test_forgotten_tabs_make_room_for_new_ones(new_tab):
    for _ in range(20):
        tab = await new_tab()
    assert await tab.slash("trails rules")


async def test_a_busy_channel_offers_no_thread_that_the_page_could_not_show(new_tab):
    tab = await in_lobby(new_tab)
    await tab.slash("trails start")
    await tab.sees("already has a table")
    assert not tab.newest["components"]
