"""People at the stand-in: they type commands, read messages and press what they see."""

import asyncio
from typing import NamedTuple

from harness.process.running import PATIENCE, until
from harness.standin import payloads
from harness.standin.limits import CHANNEL_MENU, ROLE_MENU, TEXT_MENU, USER_MENU
from harness.standin.routes.interactions import CLICK, COMMAND, SUGGEST

# What is picked in each type of menu, and in each type of a command's option.
_MENUS = {USER_MENU: "users", ROLE_MENU: "roles", CHANNEL_MENU: "channels"}
_OPTIONS = {6: "users", 7: "channels", 8: "roles"}


class Control(NamedTuple):
    message: dict
    label: str
    custom_id: str
    type: int
    values: tuple = ()  # What is chosen in a menu.

    @property
    def action(self):
        """The JSON of the move that it makes."""
        return self.values[0] if self.values else self.custom_id.split(":", 3)[3]

    def picking(self, *ids):
        """This menu of users, roles or channels, with these chosen."""
        return self._replace(values=ids)


def controls(message):
    """Each button, each option of a menu, and each menu of users, roles or channels under its placeholder."""
    found = []
    for item in (item for row in message["components"] for item in row["components"]):
        if "custom_id" in item and not item.get("disabled"):
            control = Control(
                message, item.get("label") or item.get("placeholder"), item["custom_id"], item["type"]
            )
            if item["type"] == TEXT_MENU:
                found += [control._replace(label=o["label"], values=(o["value"],)) for o in item["options"]]
            else:
                found.append(control)
    return found


def labelled(message, label):
    return next((control for control in controls(message) if control.label == label), None)


def moves(panel, act="do", ask="ask"):
    """The controls that make a move or, failing those, that lead to some."""
    by_verb = [
        [each for each in controls(panel) if each.custom_id.startswith(f"{verb}:")] for verb in (act, ask)
    ]
    return by_verb[0] or by_verb[1]


def pinged(post):
    return [int(user["id"]) for user in post["mentions"]]


def boards(standin, channel):
    """Every post that came with a picture, as it was sent."""
    return [post for post in standin.sent[channel] if post["attachments"]]


def _resolved(standin, channel, picks):
    """`picks` are pairs of "users", "roles" or "channels", and an id."""
    ids = {kind: [each for its_kind, each in picks if its_kind == kind] for kind in _MENUS.values()}
    ids["channels"] = [standin.channels[each] for each in ids["channels"]]
    return {"resolved": payloads.resolved(standin.channels[channel], **ids)} if picks else {}


def send_click(standin, user, control):
    channel = int(control.message["channel_id"])
    data = {"custom_id": control.custom_id, "component_type": control.type}
    if control.type == TEXT_MENU or control.type in _MENUS:
        data["values"] = [str(value) for value in control.values]
    if control.type in _MENUS:
        data |= _resolved(standin, channel, [(_MENUS[control.type], each) for each in control.values])
    return standin.interact(CLICK, user, channel, data, control.message)


def send_command(standin, user, channel, words, focused=None, **options):
    """A user, role or channel is given by its id. With a focused option, this asks for suggestions."""
    group, name = words.split()
    (registered,) = (command for command in standin.commands if command["name"] == group)
    (subcommand,) = (each for each in registered["options"] if each["name"] == name)
    in_dm = standin.channels[channel].guild is None
    assert int(in_dm) in (registered.get("contexts") or (0, 1)), "Discord would not offer that command here"
    types = {option["name"]: option["type"] for option in subcommand.get("options", ())}
    given, picks = [], []
    for key, value in options.items():
        if types[key] in _OPTIONS:
            picks.append((_OPTIONS[types[key]], value))
            value = str(value)
        given.append({"name": key, "type": types[key], "value": value, "focused": key == focused})
    data = {"id": registered["id"], "name": group, "type": 1, **_resolved(standin, channel, picks)}
    data["options"] = [{"name": name, "type": 1, "options": given}]
    return standin.interact(SUGGEST if focused else COMMAND, user, channel, data)


async def answer(interaction):
    return await asyncio.wait_for(interaction.answer, PATIENCE)


async def click(standin, user, control):
    return await answer(send_click(standin, user, control))


async def command(standin, user, channel, words, **options):
    return await answer(send_command(standin, user, channel, words, **options))


async def panel_after(standin, user, control):
    """Click, and give the page of the answer that has the controls. A panel in words can run to two."""
    interaction = send_click(standin, user, control)
    first = await answer(interaction)
    await until(lambda: interaction.messages[-1]["components"], f"the rest of {first['content'][:80]!r}")
    return dict(interaction.messages[-1])


async def take_turn(standin, post, choose=lambda choices: choices[0], user=None, label="Play"):
    """Whoever a post pings presses Play, and then the panel's choices until it has none."""
    (user,) = [user] if user else pinged(post)
    panel = await panel_after(standin, user, labelled(post, label))
    assert moves(panel), panel["content"]
    while choices := moves(panel):
        panel = await panel_after(standin, user, choose(choices))
    return panel


def live(posts):
    """The latest of these posts that calls someone to play or ends the game."""
    return next(
        (post for post in reversed(posts) if labelled(post, "Play") or labelled(post, "Rematch")), None
    )


async def play_on(standin, channel, user=None):
    """Take the turn that the latest post offers, and give the post that follows."""
    posts = standin.posts[channel]
    seen = len(posts)
    await take_turn(standin, live(posts), user=user)
    return await until(lambda: live(posts[seen:]), "the next turn's post")


async def plan_ahead(press, panel, random):
    """Save a plan of a few random steps, if the panel offers that. `press` gives a control's answer."""
    if not (plan := labelled(panel, "Plan")):
        return False
    panel = await press(plan)
    for _ in range(random.randint(1, 5)):
        if steps := moves(panel, "planstep", "planask"):
            panel = await press(random.choice(steps))
    if save := labelled(panel, "Save plan"):
        await press(save)
    return bool(save)
