"""A stand-in on 127.0.0.1 for Discord's gateway and routes, with faults on demand."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict

from aiohttp import web

from harness.standin import openapi, payloads, refusals
from harness.standin.buckets import GLOBAL, Buckets, RateLimited
from harness.standin.gateway import Gateway
from harness.standin.refusals import Malformed, Refusal
from harness.standin.routes import ROUTES, Call, application, channels, interactions, messages  # noqa: F401
from harness.standin.world import BOT, Channel, Guild, World

# Faults in which the request takes effect, and then:
LOST = "lost"  # its connection is cut before the reply,
HELD = "held"  # the reply waits until `released` is set,
GARBLED = "garbled"  # or a proxy answers 502 in its place.
_USUAL_REFUSALS = {403: refusals.MISSING_ACCESS, 404: refusals.UNKNOWN_INTERACTION}


def _json(body, status=200, headers=None):
    if body is None:
        return web.Response(status=204, headers=headers)
    # discord.py reads JSON only under this exact type, with no charset.
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


async def _read(request):
    """Splitting a form by hand costs a fraction of aiohttp's reader."""
    body = await request.read()
    if request.content_type != "multipart/form-data":
        return Call(json.loads(body or "{}"), {}, request.query)
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    parts = {}
    for part in body.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        parts[re.search(rb' name="(.*?)"', head)[1].decode()] = content[:-2]
    return Call(json.loads(parts.pop("payload_json")), parts, request.query)


class StandIn(World):
    def __init__(self, deadline=interactions.DEADLINE, tls=None):
        super().__init__()
        self.gateway, self.buckets = Gateway(self.guilds), Buckets()
        self.deadline = deadline  # Seconds in which an interaction must be acknowledged.
        self.application = payloads.application()
        self.logins_left, self.logins_reset_after = 1000, 86400
        self.commands = []
        self.interactions = {}  # By token.
        self.nonces = {}
        self.deduplicated = 0
        self.calls = Counter()  # By route.
        self.limited_requests = []  # When each came that counts against the global rate limit.
        self.refused = Counter()  # By Discord's error code, or 429.
        self.mistakes = []  # Requests that were malformed or had no route, in words.
        # For the next calls of a route, or of a route and channel: a status, a `Refusal`, or one above.
        self.faults = defaultdict(list)
        self.released = asyncio.Event()
        self._changed = asyncio.Event()
        self._tls = tls

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handle in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", self._serving(path, handle))
        app.router.add_route("*", "/{path:.*}", self._no_route)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add_post(self, channel, body):
        return messages.publish(self, self.channels[channel], body, {})

    def change_channel(self, number, **changes):
        """As a moderator, or the passing of time, would."""
        channel = self.channels[number]
        vars(channel).update(changes)
        self._announce(channel, "UPDATE")

    def delete_channel(self, number):
        channel = self.channels.pop(number)
        channel.guild.channels.remove(channel)
        self._announce(channel, "DELETE")

    def created(self, guild, thing):
        if not (session := self.gateway.session_for(guild)):
            return
        match thing:
            case Guild():
                session.dispatch("GUILD_CREATE", payloads.joined_guild(guild))
            case Channel():
                self._announce(thing, "CREATE")
            case _:
                session.dispatch(
                    "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": payloads.role(guild, thing)}
                )

    def _announce(self, channel, change):
        """The bot hears of every channel, but only of the threads that it can see."""
        session = self.gateway.session_for(channel.guild)
        if session and (not channel.parent or channel.rights(BOT)):
            session.dispatch(
                f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}", payloads.channel(channel)
            )

    def interact(self, kind, user, channel, data, clicked=None):
        place, number = self.channels[channel], next(self.ids)
        assert place.rights(user), "This person cannot see that channel"
        assert not place.archived, "Discord's clients cannot be relied on in an archived thread"
        token = f"interaction-token-{number}"
        interaction = self.interactions[token] = interactions.Interaction(kind, place, clicked)
        event = payloads.interaction(number, token, kind, user, place, data, clicked)
        self.gateway.session_for(place.guild).dispatch("INTERACTION_CREATE", event)
        return interaction

    async def next_request(self):
        await self._changed.wait()

    async def _no_route(self, request):
        self.mistakes.append(f"No route for {request.method} {request.path}")
        return _json(Refusal(404).body, 404)

    def _serving(self, path, handle):
        name = handle.__name__

        async def serve(request):
            call = await _read(request)
            self.calls[name] += 1
            self._changed.set()
            self._changed.clear()
            scope = int(request.match_info.get("channel_id") or request.match_info.get("guild_id") or 0)
            faults = self.faults.get((name, scope)) or self.faults.get(name)
            fault = faults.pop(0) if faults else None
            headers = {}
            try:
                _raise_if_refusal(fault)
                if "_token}" not in path:  # An interaction's routes need no login, and are not limited.
                    headers = self._admit(request, name, scope)
                openapi.check(request.method, path, call.body)
                reply = _json(handle(self, call, **request.match_info), headers=headers)
            except RateLimited as limit:
                self.refused[429] += 1
                return _json(limit.body, 429, {"Via": "1.1 stand-in"})
            except Refusal as refusal:
                self.refused[refusal.code] += 1
                if isinstance(refusal, Malformed) and refusal is not fault:
                    self.mistakes.append(f"{name}: {refusal.problem}")
                reply = _json(refusal.body, refusal.status, headers)
            if fault == LOST:
                request.transport.abort()
            elif fault == HELD:
                await self.released.wait()
            return web.Response(status=502, text="Bad Gateway") if fault == GARBLED else reply

        return serve

    def _admit(self, request, name, scope):
        """Check the token and the rate limits, and give the headers about those."""
        if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
            raise Refusal(*refusals.UNAUTHORIZED)
        self.limited_requests.append(time.monotonic())
        self.buckets.spend(GLOBAL)
        return self.buckets.spend(name, scope)


def _raise_if_refusal(fault):
    if fault == 429:
        raise RateLimited(0.1)
    if isinstance(fault, int):
        raise Refusal(*_USUAL_REFUSALS.get(fault, [fault]))
    if isinstance(fault, Refusal):
        raise fault
