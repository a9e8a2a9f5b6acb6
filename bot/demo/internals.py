"""Every use of simcord's private names, for the demo and the tests. simcord is pinned exactly."""

import asyncio
import math
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

BRIEFLY = 0.5  # Seconds; as long as a tab takes to poll again.

_IN_BACKGROUND = '(pending?.queryIntent || pending?.kind === "configure_presentation")'
_SCRIPT_CHANGES = (
    # The page drops a command or click made while it fetches suggestions or resizes. Have it wait instead.
    (
        "/actions.js",
        "if (pending || (uncertain &&",
        f"if ({_IN_BACKGROUND} && !pageAction(kind)) "
        "return void setTimeout(dispatch, 20, kind, extra, metadata); if (pending || (uncertain &&",
    ),
    ("/actions.js", "Boolean(pending || uncertain", f"Boolean((pending && !{_IN_BACKGROUND}) || uncertain"),
    # Scroll to the newest message again when it is edited, since a panel can grow.
    (
        "/timeline.js",
        "record.fingerprint = value;",
        "record.fingerprint = value; if (id === snapshot.targetId) previousTargetId = null;",
    ),
)


def settle_quickly(env: simcord.Env) -> None:
    """simcord looks every 50 ms to see whether the bot is done; look every 2."""
    settle = env._settle_internal

    async def settle_sooner(**options: Any) -> None:
        options["idle"] = 0.002
        await settle(**options)

    env._settle_internal = settle_sooner  # type: ignore[method-assign]


async def at_once(env: simcord.Env, *interactions: Callable[[], Awaitable[Any]]) -> list[Any]:
    """Deliver several interactions before the bot has run for any of them."""
    settle = env._settle_internal

    async def carry_on(**options: Any) -> None:
        pass

    env._settle_internal = carry_on  # type: ignore[method-assign]
    try:
        results = [await interact() for interact in interactions]
    finally:
        env._settle_internal = settle  # type: ignore[method-assign]
    await env.settle()
    return results


class _Server(PreviewServer):
    preview: "LivePreview"

    async def _state(self, request: web.Request) -> Any:
        # In the middle of a click, a tab would show half of its result and ignore the new buttons.
        async with self.preview._one_action:
            return await super()._state(request)

    async def _static(self, request: web.Request) -> Any:
        response = await super()._static(request)
        for path, old, new in _SCRIPT_CHANGES:
            if request.path == path:
                response.text = response.text.replace(old, new)
        return response


class LivePreview(Preview):
    """simcord's browser preview, made to behave like a chat: it keeps up with the bot by itself."""

    _PAGE_LEASE_SECONDS = math.inf  # A tab in the background, or on a sleeping laptop, stops polling.
    _MAX_MEDIA_BYTES = sys.maxsize  # Nothing is copied: see `_prepare_asset`.

    def __init__(
        self, channel: simcord.ChannelHandle, people: tuple[simcord.MemberActor, ...], port: int | None
    ) -> None:
        super().__init__(
            channel._env,
            channel,
            people,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self, port or 0)
        self._one_action = asyncio.Lock()
        # By tab and message: how it last looked, and the tab's first revision that showed it so.
        self._shown: dict[str, dict[str, tuple[str, int]]] = {}
        self._settle_fully = self.env._settle_internal
        self.env._settle_internal = self._settle_briefly  # type: ignore[method-assign]

    async def _settle_briefly(self, **options: Any) -> None:
        """A tab ignores clicks while it waits on one, so never wait for a ranger or a replay."""
        options.update(timeout=BRIEFLY, idle=0.01)
        while True:
            try:
                await self._settle_fully(**options)
            except TimeoutError:
                action = self._active_action
                if action and action.interaction and not action.interaction.responded:
                    continue
            return

    async def keep_time(self) -> None:
        """simcord's clock stands still, and with it the bot's reminders and rate limits."""
        while True:
            await asyncio.sleep(1)
            catch_up_clock(self.env)
            await self._settle_briefly()  # This runs the timers that are now due.

    def _looks(self) -> dict[str, str]:
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        return {str(each.id): repr((each.content, each.components, each.attachments)) for each in messages}

    def _publish(self, page: _Page, **options: Any) -> None:
        before = self._shown.get(page.id, {})
        newest = self._initial_target(page.viewer, page.channel_id)
        if str(newest) not in before:  # A tab stops following once a picture loads, unless it is pointed.
            page.target_id, page.window_end_id = newest, None
        self._advance_presentation_time()
        super()._publish(page, **options)
        self._shown = {tab: shown for tab, shown in self._shown.items() if tab in self._pages}
        self._shown[page.id] = {
            message: before[message] if before.get(message, ("",))[0] == look else (look, page.revision)
            for message, look in self._looks().items()
        }

    def _publish_message_pages(self, *, reason: str = "action") -> None:
        """Other tabs catch up when they next poll."""
        if self._action_page:
            self._publish(self._action_page, reason=reason)

    def _catch_up(self, page: _Page) -> None:
        if self._looks() != {message: look for message, (look, _) in self._shown[page.id].items()}:
            self._publish(page, reason="refresh")

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        self._catch_up(page)
        return super()._page_payload(page)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Queue actions and accept them from a tab that is behind, where simcord refuses both."""
        async with self._one_action:
            page = self._get_page(context_id)
            self._catch_up(page)
            if isinstance(body, Mapping) and isinstance(seen := body.get("published_revision"), int):
                # A click names its control by position, so on a changed message it would hit another.
                _, changed = self._shown[page.id].get(str(body.get("target_id")), ("", 0))
                if changed <= seen:
                    body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        tabs = [page for page in self._pages.values() if page is not self._python]
        if len(tabs) >= self._MAX_PAGES:
            self._close_page(min(tabs, key=lambda page: page.last_activity).id)
        return super()._open_page(viewer_id, target_id)

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **_: Any) -> tuple[str, bytes, str]:
        """Serve the bot's pictures as they are. simcord recodes each in a process, and fails the ninth."""
        return await super()._prepare_asset(context_id, asset_id, download=True)


def catch_up_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
