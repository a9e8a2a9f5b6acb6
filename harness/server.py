"""A simulated Discord server with the real bot in it, driven as people drive it."""

import asyncio
import dataclasses
import json
from copy import copy
from typing import NamedTuple

import discord
from simcord import ResponseMessage

from bot.app import create_bot
from bot.tables.moves import MoveRecord

THREAD_CREATED = 18  # A line of Discord's own.


class Control(NamedTuple):
    """A button, or one option of a menu."""

    label: str
    custom_id: str
    value: str | None = None

    @property
    def verb(self):
        return self.custom_id.split(":")[0]


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def controls(message):
    found = []
    for item in components(message):
        if "options" in item:
            found += [Control(each["label"], item["custom_id"], each["value"]) for each in item["options"]]
        elif "label" not in item:  # A menu of members, roles or channels.
            found.append(Control(item["placeholder"], item["custom_id"]))
        else:
            found.append(Control(item["label"], item["custom_id"]))
    return found


def labels(message):
    return [control.label for control in controls(message)]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(message):
    assert units(message.content) <= 2000
    assert len(message.components) <= 5
    items = components(message)
    assert len({item["custom_id"] for item in items}) == len(items)
    for item in items:
        assert units(item["custom_id"]) <= 100
        assert units(item.get("label", "")) <= 80
        if "options" in item:
            assert 1 <= len(item["options"]) <= 25
            assert len({option["value"] for option in item["options"]}) == len(item["options"])
            for option in item["options"]:
                assert max(units(option.get(key) or "") for key in ("label", "value", "description")) <= 100
    for attachment in message.attachments:
        assert attachment.size <= (10 << 20 if attachment.filename.endswith(".gif") else 300_000)
        assert 0 < units(attachment.description) <= 1024


class Server:
    """`slash`, `press` and `use` return the bot's last private answer, or None if it gave none."""

    def __init__(self, env, database, seed):
        self.env, self.database, self.seed = env, database, seed
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people, self._as_sent = {}, {}
        env.backend.subscribers.append(self._note_sent)
        self.ann, self.ben, self.cy, self.di, self.ed = map(self.member, ("ann", "ben", "cy", "di", "ed"))

    def _note_sent(self, event, payload):
        """Old posts are edited down, so keep what each said and whom it pinged when it was sent."""
        if event == "MESSAGE_CREATE":
            self._as_sent[int(payload["id"])] = copy(
                self.env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            )

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        member = self.guild.add_member(self.env.create_user(name), **options)
        self.people[member.id] = member
        return member

    def moderator(self, **rights):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True, **rights))
        return self.member("mod", roles=[role])

    def in_bot(self, function, *values):
        """Call a function as the bot would. simcord's steady clock reads true only there."""
        return self.bot.worker.context.copy().run(function, *values)

    @property
    def now(self):
        """Table time."""
        return self.in_bot(self.bot.clock.now)

    def break_presenter(self, game, part):
        def fail(*_):
            raise RuntimeError

        presenters = self.bot.services.presenters
        presenters[game] = dataclasses.replace(presenters[game], **{part: fail})

    async def drain(self):
        """Wait for posts that a direct change to the store set off, which simcord does not see."""
        while self.bot.services.tasks:
            await asyncio.wait(self.bot.services.tasks)
        await self.env.settle()

    async def restart(self, downtime=0):
        await self.bot.close()
        if downtime:
            await self.env.advance_time(downtime)
        await self.env.restart_bot(create_bot(self.database, seed=self.seed))

    def newest_first(self, channel=None):
        """A channel's public posts, each read only when it is reached."""
        for stored in reversed(self.env.backend.messages.get((channel or self.channel).id, {}).values()):
            if not stored.is_ephemeral and stored.type != THREAD_CREATED:
                yield ResponseMessage(self.env, stored).message

    def posts(self, channel=None):
        return list(self.newest_first(channel))[::-1]

    def post(self, channel=None):
        return next(self.newest_first(channel))

    def as_sent(self, post):
        return self._as_sent.get(post.id) or self.env.backend.get_message(post.channel.id, post.id)

    def pings(self, post):
        """Whom Discord notified of a post. It must not have pinged everyone or a role."""
        assert not self.role_pings(post)
        return self.as_sent(post).ping_user_ids

    def role_pings(self, post):
        assert not self.as_sent(post).mention_everyone
        return self.as_sent(post).ping_role_ids

    def files(self, message):
        return [self.env.backend.cdn.get(attachment.url) for attachment in message.attachments]

    def answers(self, result, clicked=None):
        assert result.acknowledged
        answers = list(result.followups)
        if clicked is None or (result.response and result.response.id != clicked.id):
            answers.insert(0, result.response)
        elif clicked.flags.ephemeral and not answers:
            answers = [result.response or clicked]
        for answer in answers:
            assert answer.ephemeral
            assert_within_limits(answer)
        return answers

    def answer(self, result, clicked=None):
        return next(reversed(self.answers(result, clicked)), None)

    async def slash(self, person, command, channel=None, **options):
        return self.answer(await person.slash(channel or self.channel, command, **options))

    async def use(self, person, message, control, *more_values):
        if control.value is None:
            result = await person.click(message, custom_id=control.custom_id)
        else:
            result = await person.select(message, [control.value, *more_values], custom_id=control.custom_id)
        return self.answer(result, message)

    async def press(self, person, label, message=None):
        """Use the first control whose label starts like this, by default on the latest post."""
        message = message or self.post()
        matching = [control for control in controls(message) if control.label.startswith(label)]
        assert matching, f"no {label!r} among {labels(message)}"
        return await self.use(person, message, matching[0])

    async def press_stale(self, person, label, message):
        """Press a button that has been removed since `message` was read, as a client that is behind could."""
        control = next(control for control in controls(message) if control.label.startswith(label))
        return await self.forge(person, message, control.custom_id)

    async def choose(self, person, label, message, *chosen):
        """Use a menu of members, roles or channels."""
        control = next(control for control in controls(message) if control.label.startswith(label))
        return self.answer(await person.select(message, chosen, custom_id=control.custom_id), message)

    async def forge(self, person, message, custom_id, *values):
        """Use a control that the message does not have, as an altered or out-of-date client could."""
        channel = getattr(message, "channel_id", None) or message.channel.id
        stored = self.env.backend.get_message(channel, message.id)
        options = [{"label": "?", "value": value} for value in values]
        menu = {"type": 3, "options": options, "max_values": len(values)}
        item = {"custom_id": custom_id} | (menu if values else {"type": 2, "style": 1, "label": "?"})
        real, forged = stored.components, [{"type": 1, "components": [item]}]
        stored.components = forged
        if values:
            result = await person.select(message, values, custom_id=custom_id)
        else:
            result = await person.click(message, custom_id=custom_id)
        if stored.components is forged:
            stored.components = real
        return self.answer(result, message)

    async def begin(self, game, *people, channel=None, **options):
        host, *guests = people
        await self.slash(host, f"{game} start", channel, **options)
        for guest in guests:
            await self.press(guest, "Join", self.post(channel))
        await self.press(host, "Begin", self.post(channel))

    async def table(self, channel=None):
        return await self.bot.services.store.in_channel((channel or self.channel).id)

    async def state(self, channel=None):
        return (await self.table(channel)).state()

    async def in_order(self, channel=None):
        """The seated people, beginning with whoever is to move."""
        table = await self.table(channel)
        seats = table.seats[table.to_move :] + table.seats[: table.to_move]
        return [self.people[seat.user] for seat in seats if seat.user]

    async def arrange(self, change, channel=None):
        """Alter the running game's state in place, to set a scene."""
        async with self.bot.services.store.edit((await self.table(channel)).id) as table:
            state = table.state()
            change(state)
            table.last = MoveRecord.of(
                table.last.number + 1, table.last.turn, None, [], state, table.last.seat
            )

    async def stage(self, position, channel=None):
        """Replace the running game's state with one in which seat 0 is to move."""

        def overwrite(state):
            for field in position.__struct_fields__:
                setattr(state, field, getattr(position, field))

        await self.arrange(overwrite, channel)

    async def play_turn(self, choose, channel=None):
        """Click through one person's turn, with `choose(panel)` giving each control. Returns the clicks."""
        person, turn = (await self.in_order(channel))[0], (await self.table(channel)).turn
        post = next(post for post in self.newest_first(channel) if "Play" in labels(post))
        panel, clicks = await self.press(person, "Play", post), 1
        while (await self.table(channel)).turn == turn:
            panel, clicks = await self.use(person, panel, choose(panel)), clicks + 1
        return clicks


def moves(panel):
    return [control for control in controls(panel) if control.verb in ("do", "planstep")]


def first_move(panel):
    """The first control that plays something, or else leads towards it."""
    return next(
        control
        for verb in ("do", "planstep", "ask", "planask")
        for control in controls(panel)
        if control.verb == verb
    )


def action_of(control):
    return json.loads(control.value or control.custom_id.split(":", 3)[3])
