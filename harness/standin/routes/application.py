"""Logging in, commands, and the servers that the bot is in."""

from harness.standin import limits, payloads, refusals
from harness.standin.refusals import Refusal
from harness.standin.routes import route
from harness.standin.world import BOT


@route("GET", "/users/@me")
def me(standin, call):
    return payloads.user(BOT)


@route("GET", "/oauth2/applications/@me")
def application(standin, call):
    return standin.application


@route("GET", "/gateway/bot")
def gateway(standin, call):
    left, milliseconds = standin.logins_left, standin.logins_reset_after * 1000
    limit = {"total": 1000, "remaining": left, "reset_after": milliseconds, "max_concurrency": 1}
    return {"url": standin.gateway.url, "shards": standin.gateway.shards, "session_start_limit": limit}


@route("GET", "/applications/{application_id}/commands")
def commands(standin, call, application_id):
    return standin.commands


@route("PUT", "/applications/{application_id}/commands")
def register(standin, call, application_id):
    limits.check_commands(call.body)
    ids = {command["name"]: command["id"] for command in standin.commands}
    standin.commands = [
        {**each, "id": ids.get(each["name"], str(next(standin.ids))), "application_id": application_id}
        for each in call.body
    ]
    return standin.commands


@route("GET", "/users/@me/guilds")
def guilds(standin, call):
    later = [each for each in sorted(standin.guilds) if each > int(call.query.get("after", 0))]
    page = [standin.guilds[each] for each in later[: int(call.query.get("limit", 200))]]
    return [{"id": str(each.id), "name": "Hikers", "permissions": str(each.rights(BOT))} for each in page]


def _guild(standin, guild_id):
    if int(guild_id) not in standin.guilds:
        raise Refusal(*refusals.UNKNOWN_GUILD)
    return standin.guilds[int(guild_id)]


@route("GET", "/guilds/{guild_id}")
def get_guild(standin, call, guild_id):
    return payloads.guild(_guild(standin, guild_id))


@route("GET", "/guilds/{guild_id}/members/{user_id}")
def get_member(standin, call, guild_id, user_id):
    guild = _guild(standin, guild_id)
    if int(user_id) in guild.left:
        raise Refusal(*refusals.UNKNOWN_MEMBER)
    return payloads.member(guild, int(user_id))
