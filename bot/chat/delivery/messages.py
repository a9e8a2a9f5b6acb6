"""A post before it is sent, and how the people in it are pinged."""

from typing import NamedTuple

import discord

from bot.chat.support import text
from bot.chat.support.controls import Row
from bot.chat.support.services import now
from bot.tables.storage import preferences
from bot.tables.storage.store import Store


class Addressee(NamedTuple):
    name: str
    mentions: tuple[int, ...] = ()
    direct: tuple[int, ...] = ()
    away: str = ""


class OutgoingMessage(NamedTuple):
    content: str
    rows: list[Row]
    file: discord.File | None = None
    without_file: str = ""  # What stands in for the picture where files cannot be attached.
    mentions: tuple[int, ...] = ()
    direct: tuple[int, ...] = ()  # Who is to be told by direct message,
    news: str = ""  # and what.

    def in_words(self) -> "OutgoingMessage":
        return self._replace(content=f"{self.content}\n{self.without_file}", file=None)

    def to(self, news: str, *addressees: Addressee) -> "OutgoingMessage":
        """Ping these people, each in the way that they have chosen."""
        mentions = tuple(user for addressee in addressees for user in addressee.mentions)
        direct = tuple(user for addressee in addressees for user in addressee.direct)
        return self._replace(mentions=mentions, direct=direct, news=news)


async def address(store: Store, user: int | None, name: str) -> Addressee:
    wishes = await preferences.load(store.database, user)
    if wishes.away_until > now():
        return Addressee(name, away=f" (away until {text.when(wishes.away_until, 'D')})")
    if user is None or wishes.pings == "off":
        return Addressee(name)
    return Addressee(name, direct=(user,)) if wishes.pings == "dm" else Addressee(f"<@{user}>", (user,))
