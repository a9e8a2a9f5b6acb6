"""Describing failures for the log, without the secrets that their own text can hold."""

import logging

import aiohttp
import discord

from bot.tables.moves import CorruptGame
from engine.game import Refused

log = logging.getLogger(__name__)

DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


def describe_error(error: BaseException) -> str:
    """A network failure in a few words. Its own text can hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def log_failure(table_id: int, error: Exception) -> None:
    """Log why a table cannot go on. A refusal's own text can name the cards in a hand."""
    if isinstance(error, Refused | CorruptGame):
        log.warning("Table %d cannot go on: %s", table_id, type(error).__name__)
    else:
        log.error("Table %d cannot go on", table_id, exc_info=error)
