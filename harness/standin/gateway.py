"""The stand-in's gateway: sessions that identify, beat, receive events and resume."""

import asyncio
import json
import zlib
from collections import deque
from contextlib import suppress

from aiohttp import web

from harness.standin import payloads
from harness.standin.world import BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 7, 9, 10, 11
AUTHENTICATION_FAILED = 4004


class Connection:
    def __init__(self, request):
        self.socket, self.transport = web.WebSocketResponse(), request.transport
        self._stream = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None
        self._sending = set()

    def send(self, op, data=None, **more):
        """Frames go out in the order of these calls."""
        task = asyncio.create_task(self._write(json.dumps({"op": op, "d": data, **more})))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def _write(self, text):
        with suppress(ConnectionError):
            if stream := self._stream:
                await self.socket.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
            else:
                await self.socket.send_str(text)


class Session:
    def __init__(self, connection, identity):
        self.connection, self.identity = connection, identity
        self.sequence = self.resumes = 0
        self._recent = deque(maxlen=100)

    def dispatch(self, event, data):
        self.sequence += 1
        self._recent.append((self.sequence, event, data))
        self.connection.send(DISPATCH, data, s=self.sequence, t=event)

    def resume(self, connection, seen):
        self.connection = connection
        self.resumes += 1
        for sequence, event, data in list(self._recent):
            if sequence > seen:
                connection.send(DISPATCH, data, s=sequence, t=event)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, guilds):
        self.url = ""
        self.shards = 1  # How many it recommends.
        self.guilds = guilds
        self.sessions = []  # One for each login, by its id.
        self.admitting = asyncio.Event()  # Clear it to keep the bot waiting at the door.
        self.admitting.set()

    def session_for(self, guild):
        """The latest that hears of this server, if any does. With no server, the one that hears of DMs."""
        return next(
            (each for each in reversed(self.sessions) if _holds(each, guild.id if guild else 0)), None
        )

    async def serve(self, request):
        await self.admitting.wait()
        connection = Connection(request)
        await connection.socket.prepare(request)
        connection.send(HELLO, {"heartbeat_interval": 41250})
        async for frame in connection.socket:
            if frame.type is not web.WSMsgType.TEXT:
                break
            op, data = frame.json()["op"], frame.json()["d"]
            if op == HEARTBEAT:
                connection.send(HEARTBEAT_ACK)
            elif data["token"] != payloads.TOKEN:
                await connection.socket.close(code=AUTHENTICATION_FAILED)
            elif op == IDENTIFY:
                self._greet(Session(connection, data))
            elif op == RESUME:
                self.sessions[int(data["session_id"])].resume(connection, data["seq"])
        return connection.socket

    def _greet(self, session):
        guilds = [guild for guild in self.guilds if _holds(session, guild)]
        ready = {
            "v": 10,
            "user": payloads.user(BOT),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": self.url,
            "shard": session.identity["shard"],
            "application": {"id": str(BOT), "flags": 0},
        }
        self.sessions.append(session)
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", payloads.joined_guild(self.guilds[guild]))


def _holds(session, guild):
    shard, shards = session.identity["shard"]
    return (guild >> 22) % shards == shard
