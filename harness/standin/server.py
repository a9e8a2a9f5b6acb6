"""A stand-in on 127.0.0.1 for the routes of Discord's that we use, with faults on demand."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from harness.standin import payloads
from harness.standin.gateway import Gateway

NONCE_LIFE = 300  # Discord says "the past few minutes".
LOST = "lost"  # The request takes effect, and its connection is cut before the reply.
HELD = "held"  # The request takes effect, and the reply never comes.
_ERROR_CODES = {403: 50001, 404: 10062}


@dataclass
class Interaction:
    channel: int
    original: dict | None  # The message that `@original` means.
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)


def _json(body, status=200, **headers):
    # discord.py reads JSON only under this exact type, with no charset.
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


def _error(status, code=0):
    if status == 429:
        body = {"message": "You are being rate limited.", "retry_after": 0.3, "global": False}
        return _json(body, status, Via="1.1 stand-in")
    return _json({"message": f"Error {status}", "code": code or _ERROR_CODES.get(status, 0)}, status)


async def _read(request):
    """A request's JSON, and its files by name. Splitting by hand costs a fraction of aiohttp's reader."""
    body = await request.read()
    if request.content_type != "multipart/form-data":
        return json.loads(body or "{}"), {}
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    parts = {}
    for part in body.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        parts[re.search(rb' name="(.*?)"', head)[1].decode()] = content[:-2]
    return json.loads(parts.pop("payload_json")), parts


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.logins_left, self.logins_reset_after = 1000, 86400
        self.commands = []
        self.posts = defaultdict(list)  # By channel.
        self.uploads = {}  # The latest bytes under each file name.
        self.nonces = {}
        self.deduplicated = 0
        self.calls = Counter()  # By route.
        self.faults = defaultdict(list)  # By route, for its next calls: a status, LOST or HELD.
        self.interactions = {}  # By token.
        self._ids = itertools.count(1 << 50)
        self._changed = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handle in (
            ("GET", "users/@me", self._me),
            ("GET", "oauth2/applications/@me", self._application),
            ("GET", "gateway/bot", self._gateway),
            ("GET", f"applications/{payloads.BOT}/commands", self._commands),
            ("PUT", f"applications/{payloads.BOT}/commands", self._register),
            ("POST", "channels/{channel}/messages", self._post),
            ("PATCH", "channels/{channel}/messages/{message}", self._edit),
            ("POST", "interactions/{id}/{token}/callback", self._acknowledge),
            ("PATCH", f"webhooks/{payloads.BOT}/{{token}}/messages/@original", self._fill_in),
            ("POST", f"webhooks/{payloads.BOT}/{{token}}", self._follow_up),
        ):
            app.router.add_route(method, f"/api/v10/{path}", self._route(handle))
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add_channel(self, server=0):
        channels = self.gateway.guilds.setdefault(payloads.guild_of(payloads.channel_id(server, 0)), [])
        channels.append(payloads.channel_id(server, len(channels)))
        return channels[-1]

    def add_post(self, channel, body, files=None):
        self.posts[channel].append(self._write(self._blank(channel), body, files))
        return self.posts[channel][-1]

    async def interact(self, user, channel, data, clicked=None):
        number = next(self._ids)
        token = f"interaction-token-{number}"
        interaction = self.interactions[token] = Interaction(channel, clicked)
        event = payloads.interaction(number, token, user, channel, data, clicked)
        await self.gateway.session_for(payloads.guild_of(channel)).dispatch("INTERACTION_CREATE", event)
        return interaction

    async def next_request(self):
        await self._changed.wait()

    def _route(self, handle):
        name = handle.__name__.lstrip("_")

        async def serve(request):
            body, files = await _read(request)
            self.calls[name] += 1
            self._changed.set()
            self._changed.clear()
            address = dict(request.match_info)
            if "token" not in address and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                return _error(401)
            fault = self.faults[name].pop(0) if self.faults[name] else None
            if isinstance(fault, int):
                return _error(fault)
            reply = handle(body, files, **address)
            if fault == LOST:
                request.transport.abort()
            elif fault == HELD:
                await asyncio.Future()
            if isinstance(reply, web.Response):
                return reply
            bucket = {"Bucket": name, "Limit": "5", "Remaining": "4", "Reset-After": "1"}
            return _json(reply, **{f"X-RateLimit-{key}": value for key, value in bucket.items()})

        return serve

    def _me(self, *_):
        return payloads.user(payloads.BOT)

    def _application(self, *_):
        return payloads.application()

    def _gateway(self, *_):
        left, milliseconds = self.logins_left, self.logins_reset_after * 1000
        limit = {"total": 1000, "remaining": left, "reset_after": milliseconds, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}

    def _commands(self, *_):
        return self.commands

    def _register(self, commands, _):
        ids = {command["name"]: command["id"] for command in self.commands}
        self.commands = [
            {**each, "id": ids.get(each["name"], str(next(self._ids))), "application_id": str(payloads.BOT)}
            for each in commands
        ]
        return self.commands

    def _blank(self, channel):
        return payloads.message(next(self._ids), channel)

    def _write(self, message, body, files):
        message.update({key: body[key] for key in ("content", "components", "flags") if key in body})
        if "attachments" in body:
            message["attachments"] = []
            for each in body["attachments"]:
                data = self.uploads[each["filename"]] = files[f"files[{each['id']}]"]
                described = each["filename"], len(data), each.get("description")
                message["attachments"].append(payloads.attachment(next(self._ids), *described))
        allowed = [str(user) for user in body.get("allowed_mentions", {}).get("users", ())]
        if pinged := [user for user in allowed if f"<@{user}>" in message["content"]]:
            message["mentions"] = [payloads.user(int(user)) for user in pinged]
        return message

    def _post(self, body, files, channel):
        nonce = body.get("nonce", "")
        if len(nonce) > 25 or len(body.get("content") or "") > 2000:
            return _error(400, 50035)
        message, until = self.nonces.get(nonce, (None, 0))
        if body.get("enforce_nonce") and time.monotonic() < until:
            self.deduplicated += 1
            return message
        message = self.add_post(int(channel), body, files)
        self.nonces[nonce] = message, time.monotonic() + NONCE_LIFE
        return message

    def _edit(self, body, files, channel, message):
        found = [post for post in self.posts[int(channel)] if post["id"] == message]
        return self._write(found[0], body, files) if found else _error(404, 10008)

    def _acknowledge(self, body, _, id, token):
        interaction = self.interactions[token]
        if interaction.acknowledged_after is not None:
            return _error(400, 40060)
        interaction.acknowledged_after = time.perf_counter() - interaction.sent_at
        if body["type"] == 5:  # A deferred new message, where 6 defers a change to the clicked one.
            interaction.original = self._write(self._blank(interaction.channel), body.get("data", {}), {})
        return {"interaction": {"id": id, "type": 2}, "resource": {"type": body["type"]}}

    def _fill_in(self, body, files, token):
        return self._answer(self.interactions[token], self.interactions[token].original, body, files)

    def _follow_up(self, body, files, token):
        interaction = self.interactions[token]
        return self._answer(interaction, self._blank(interaction.channel), body, files)

    def _answer(self, interaction, message, body, files):
        if interaction.acknowledged_after is None:
            return _error(404, 10015)
        self._write(message, body, files)
        if not interaction.answer.done():
            interaction.answer.set_result(dict(message))
        return message
