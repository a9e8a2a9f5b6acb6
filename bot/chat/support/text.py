"""Wording helpers, and keeping people's names as plain text."""

import re
import unicodedata

from bot.tables.table import Table

MESSAGE_LIMIT = 2000
ALT_TEXT_LIMIT = 1024

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK = re.compile(r"[\s\u00ad\u115f\u1160\u200b-\u200d\u2060\u2800\u3164\ufe0f\ufeff\uffa0]*")
_MARKDOWN = re.compile(r"[\\*_~|`\[\]>#]")
# A zero-width space after these breaks mentions, timestamps, emoji codes and links.
_ACTIVE = re.compile(r"[@<:.](?=\S)")


def escape(text: str) -> str:
    text = _ACTIVE.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", _INVISIBLE.sub("", text)))
    # Isolated, a right-to-left name cannot reorder the sentence around it.
    reverses = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return f"\u2068{text}\u2069" if reverses else text


def bold(name: str) -> str:
    return f"**{escape(name)}**"


def printable(text: str) -> str:
    return _INVISIBLE.sub("", text).strip()


def plain_names(table: Table) -> list[str]:
    """For controls and alt text, which have no markup. Namesakes get their seat's number."""
    shown = [printable(seat.name) for seat in table.seats]
    names = [
        s.account if _BLANK.fullmatch(name) else name for name, s in zip(shown, table.seats, strict=True)
    ]
    folded = [name.casefold() for name in names]
    return [f"{name} {n}" if folded.count(name.casefold()) > 1 else name for n, name in enumerate(names, 1)]


def names(table: Table) -> list[str]:
    return [bold(name) for name in plain_names(table)]


def story(name: str, deeds: list[str], asides: list[str]) -> str:
    """One player's deeds as a sentence, and then what came of them."""
    *earlier, last = deeds or [""]
    told = f"{', '.join(earlier)}, then {last}" if earlier else last
    return " ".join([f"{name} {told}.", *asides] if deeds else asides)


def clip(text: str, limit: int) -> str:
    """Discord counts some limits in UTF-16 units, so that is the safe measure."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def pages(text: str) -> list[str]:
    """Split between lines into messages."""
    found = [""]
    for line in text.splitlines():
        if length(found[-1]) + length(line) >= MESSAGE_LIMIT:
            found.append("")
        found[-1] += clip(line, MESSAGE_LIMIT - 1) + "\n"
    return [page.strip() for page in found if page.strip()]


def when(moment: float, style: str = "R") -> str:
    return f"<t:{moment:.0f}:{style}>"


def link(table: Table) -> str:
    post = f"/{table.post.message}" if table.post and table.post.channel == table.channel else ""
    return f"https://discord.com/channels/{table.guild}/{table.channel}{post}"
