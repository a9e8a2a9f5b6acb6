"""Discord's objects, with the fields that its documentation says are always there."""

BOT = 1 << 40  # The application's id, and its user's.
TOKEN = "stand-in.token.that-opens-nothing"
PERMISSIONS = "309237697536"
MOMENT = "2026-01-01T00:00:00+00:00"


def channel_id(server, number):
    """A channel's id holds its server's, and servers take turns among the shards."""
    return (server + 1 << 22) + number + 1


def guild_of(channel):
    return channel >> 22 << 22


def user(user_id):
    name = "Parkbot" if user_id == BOT else f"hiker{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT}


def application():
    return {
        "id": str(BOT),
        "name": "Parkbot",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def channel(channel_id):
    return {
        "id": str(channel_id),
        "guild_id": str(guild_of(channel_id)),
        "type": 0,
        "name": f"table-{channel_id}",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channels):
    return {
        "id": str(guild_id),
        "name": "Hikers",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "channels": [channel(each) for each in channels],
    }


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "type": 0,
        "flags": 0,
        "content": "",
        "timestamp": MOMENT,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds", "components")},
    }


def attachment(attachment_id, filename, size, description):
    url = f"attachment://{filename}"
    named = {"id": str(attachment_id), "filename": filename, "description": description}
    return {**named, "size": size, "url": url, "proxy_url": url}


def interaction(interaction_id, token, user_id, channel_id, data, clicked):
    member = {"user": user(user_id), "roles": [], "joined_at": MOMENT, "flags": 0, "permissions": PERMISSIONS}
    return {
        "id": str(interaction_id),
        "application_id": str(BOT),
        "type": 3 if clicked else 2,
        "token": token,
        "version": 1,
        "guild_id": str(guild_of(channel_id)),
        "channel": channel(channel_id),
        "member": member,
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 << 20,
        "data": data,
        **({"message": clicked} if clicked else {}),
    }
