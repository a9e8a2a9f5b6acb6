"""People at the stand-in: they type commands, read messages and press what they see."""

import asyncio
from typing import NamedTuple

from harness.process.running import PATIENCE, until


class Control(NamedTuple):
    message: dict
    label: str
    custom_id: str
    value: str | None = None  # Of a menu's option.

    @property
    def action(self):
        """The JSON of the move that it makes."""
        return self.value or self.custom_id.split(":", 3)[3]


def controls(message):
    found = []
    for item in (item for row in message["components"] for item in row["components"]):
        for each in item.get("options", [item]):
            found.append(Control(message, each["label"], item["custom_id"], each.get("value")))
    return found


def labelled(message, label):
    return next((control for control in controls(message) if control.label == label), None)


def moves(panel):
    return [control for control in controls(panel) if control.custom_id.startswith("do:")]


def pinged(post):
    return [int(user["id"]) for user in post["mentions"]]


def boards(standin, channel):
    return [post for post in standin.posts[channel] if post["attachments"]]


async def send_click(standin, user, control):
    data = {"custom_id": control.custom_id, "component_type": 2}
    if control.value:
        data.update(component_type=3, values=[control.value])
    return await standin.interact(user, int(control.message["channel_id"]), data, control.message)


async def send_command(standin, user, channel, words, **options):
    group, name = words.split()
    (registered,) = (command for command in standin.commands if command["name"] == group)
    given = [{"name": k, "type": 4 if isinstance(v, int) else 3, "value": v} for k, v in options.items()]
    subcommand = {"name": name, "type": 1, "options": given}
    data = {"id": registered["id"], "name": group, "type": 1, "options": [subcommand]}
    return await standin.interact(user, channel, data)


async def answer(interaction):
    return await asyncio.wait_for(interaction.answer, PATIENCE)


async def click(standin, user, control):
    return await answer(await send_click(standin, user, control))


async def command(standin, user, channel, words, **options):
    return await answer(await send_command(standin, user, channel, words, **options))


async def take_turn(standin, post, choose=lambda choices: choices[0]):
    """Whoever a post pings presses Play, and then the panel's choices until it has none."""
    (user,) = pinged(post)
    panel = await click(standin, user, labelled(post, "Play"))
    assert moves(panel), panel["content"]
    while choices := moves(panel):
        panel = await click(standin, user, choose(choices))
    return panel


async def play_on(standin, channel):
    """Take the turn that the latest post offers, and give the post that follows."""
    posts = standin.posts[channel]
    seen = len(posts)
    await take_turn(standin, posts[-1])
    await until(lambda: len(posts) > seen, "the next post")
    return posts[-1]
