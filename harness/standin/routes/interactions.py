"""Acknowledging and answering commands, clicks and requests for suggestions."""

import asyncio
import time
from dataclasses import dataclass, field

from harness.standin import limits, payloads, refusals
from harness.standin.refusals import Malformed, Refusal
from harness.standin.routes import route
from harness.standin.routes.messages import publish, write
from harness.standin.world import EPHEMERAL, Channel

COMMAND, CLICK, SUGGEST = 2, 3, 4
REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGESTIONS = 4, 5, 6, 7, 8
RESPONSES = {COMMAND: (REPLY, THINK), CLICK: (REPLY, THINK, DEFER_UPDATE, UPDATE), SUGGEST: (SUGGESTIONS,)}
DEADLINE = 3
TOKEN_LIFE = 15 * 60


@dataclass
class Interaction:
    kind: int
    channel: Channel
    original: dict | None  # The message that `@original` means.
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    thinking: bool = False  # The original is a placeholder, which the next answer fills in.
    answer: asyncio.Future = field(default_factory=asyncio.Future)  # The first.
    messages: list[dict] = field(default_factory=list)  # Every one that it wrote, as each now stands.

    @property
    def age(self):
        return time.perf_counter() - self.sent_at


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def acknowledge(standin, call, interaction_id, interaction_token):
    interaction = standin.interactions.get(interaction_token)
    if interaction and interaction.acknowledged_after is not None:
        raise Refusal(*refusals.ALREADY_ACKNOWLEDGED)
    if not interaction or interaction.age > standin.deadline:
        raise Refusal(*refusals.UNKNOWN_INTERACTION)
    kind, data = call.body["type"], call.body.get("data", {})
    if kind not in RESPONSES[interaction.kind]:
        raise Malformed("type", f"Must be one of {RESPONSES[interaction.kind]}.")
    if kind == THINK:
        blank = payloads.message(next(standin.ids), interaction.channel.id)
        interaction.original, interaction.thinking = blank | {"flags": data.get("flags", 0)}, True
    elif kind == SUGGESTIONS:
        limits.check_choices(data, "data.")
        interaction.answer.set_result(data["choices"])
    elif kind != DEFER_UPDATE:
        clicked = interaction.original if kind == UPDATE else None
        interaction.original = _answer(standin, interaction, clicked, data, call.files)
    interaction.acknowledged_after = interaction.age
    return {"interaction": {"id": interaction_id, "type": interaction.kind}, "resource": {"type": kind}}


def _acknowledged(standin, token):
    interaction = standin.interactions.get(token)
    if not interaction or interaction.acknowledged_after is None:
        raise Refusal(*refusals.UNKNOWN_WEBHOOK)
    if interaction.age > TOKEN_LIFE:
        raise Refusal(*refusals.EXPIRED_TOKEN)
    return interaction


@route("PATCH", "/webhooks/{webhook_id}/{webhook_token}/messages/@original")
def fill_in(standin, call, webhook_id, webhook_token):
    interaction = _acknowledged(standin, webhook_token)
    return _answer(standin, interaction, interaction.original, call.body, call.files)


@route("POST", "/webhooks/{webhook_id}/{webhook_token}")
def follow_up(standin, call, webhook_id, webhook_token):
    interaction = _acknowledged(standin, webhook_token)
    placeholder = interaction.original if interaction.thinking else None
    return _answer(standin, interaction, placeholder, call.body, call.files)


@route("PATCH", "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def edit_follow_up(standin, call, webhook_id, webhook_token, message_id):
    interaction = _acknowledged(standin, webhook_token)
    for message in interaction.messages:
        if message["id"] == message_id:
            return _answer(standin, interaction, message, call.body, call.files)
    raise Refusal(*refusals.UNKNOWN_MESSAGE)


def _answer(standin, interaction, message, body, files):
    """Change a message or, given none, add one. Only a new public one pings."""
    channel = interaction.channel
    if files:
        channel.require_uploads()
    if message:
        # Whether it is private was settled when it was made.
        write(standin, message, {**body, "flags": body.get("flags", 0) & ~EPHEMERAL}, files)
        if interaction.thinking and not message["flags"] & EPHEMERAL:
            standin.posts[channel.id].append(message)
        interaction.thinking = False
    elif body.get("flags", 0) & EPHEMERAL:
        message = write(standin, payloads.message(next(standin.ids), channel.id), body, files)
    else:
        message = publish(standin, channel, body, files)
    if message not in interaction.messages:
        interaction.messages.append(message)
    if not interaction.answer.done():
        interaction.answer.set_result(dict(message))
    return message
