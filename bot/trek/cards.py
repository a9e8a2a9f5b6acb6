"""Reading cards as people type them: `2 2 1`, `2+2+1`, `boot 2, tree 1`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.chat.support.matching import TYPED_LIMIT, Finder, quoted, words
from bot.trek.wording import ICON_EMOJI
from engine.english import listed
from engine.game import Refused
from engine.trek.components import ICON_OF, ICONS, NUMBER_OF, NUMBERS, Card, Cards, Icon, card_names
from engine.trek.payments import without

_COLOURS = dict(zip(("blue", "yellow", "purple", "red", "green", "brown"), ICONS, strict=True))
_NICKNAMES: dict[str, Icon] = {"fire": "campfire", "canoe": "paddle"}
_ICONS: Finder[Icon] = Finder("icon", {icon: icon for icon in ICONS} | _COLOURS | _NICKNAMES)
_SPELLED = {"one": "1", "two": "2", "three": "3", "four": "4", "a": "", "the": "", "card": "", "cards": ""}
_FORMS = "Write cards like `2 2 1` or `boot 2, tree 1`."


class Wanted(NamedTuple):
    """A card, of which the player may have named only the icon or only the number."""

    icon: Icon | None
    number: int | None

    def fits(self, card: Card) -> bool:
        return self.icon in (None, ICON_OF[card]) and self.number in (None, NUMBER_OF[card])


def _icon(word: str) -> Icon:
    try:
        return _ICONS.find(word)
    except Refused:
        raise Refused(f"{quoted(word)} is not a card. The icons are {listed(ICONS)}. {_FORMS}") from None


def _phrase(phrase: str) -> list[Wanted]:
    # No card is above 4, so `221` can only be three cards.
    tokens = re.findall(r"[0-9]|[^0-9 ]+", " ".join(_SPELLED.get(word, word) for word in words(phrase)))
    shape = "".join("n" if token in "0123456789" else "i" for token in tokens)
    if any(kind == "n" and int(token) not in NUMBERS for kind, token in zip(shape, tokens, strict=True)):
        raise Refused(f"Cards are numbered 1 to 4, so I cannot read {quoted(phrase)}. {_FORMS}")
    if re.search(r"[2-4] ?(x\b|[a-z]+s\b)", " ".join(tokens)) and shape.startswith("n"):
        raise Refused(f"Does {quoted(phrase)} count cards, or name one? Write `boot 2` or `boot, boot`.")
    if "i" in shape and shape[0] == shape[-1] == "n":
        raise Refused(f"I cannot tell which number goes with which icon in {quoted(phrase)}. {_FORMS}")
    found = []
    for match in re.finditer("ni|n|i" if shape.startswith("n") else "in|n|i", shape):
        parts = {shape[at]: tokens[at] for at in range(*match.span())}
        found.append(Wanted(_icon(parts["i"]) if "i" in parts else None, int(parts.get("n", 0)) or None))
    return found


def read(typed: str) -> list[Wanted]:
    plain = typed[:TYPED_LIMIT].split("·")[0]
    for icon, emoji in ICON_EMOJI.items():
        plain = plain.replace(emoji[0], f" {icon} ")
    wanted = [card for phrase in re.split(r"(?i)[,+;/&，、]|\band\b", plain) for card in _phrase(phrase)]
    if not wanted:
        raise Refused(f"I see no cards in {quoted(typed)}. {_FORMS}")
    return wanted


def from_hand(typed: str, hand: Sequence[Card]) -> Cards:
    """The cards that were typed. Where several fit, the earliest in `hand` is taken."""
    wanted = sorted(read(typed), key=lambda card: card.count(None))

    @cache
    def assign(left: Cards) -> Cards | None:
        if len(hand) - len(left) == len(wanted):
            return ()
        for card in dict.fromkeys(filter(wanted[len(hand) - len(left)].fits, left)):
            if (rest := assign(tuple(without(left, [card])))) is not None:
                return card, *rest
        return None

    cards = assign(tuple(hand)) if len(wanted) <= len(hand) else None
    if cards is None:
        raise Refused(f"You do not hold {quoted(typed)}. You have {card_names(sorted(hand)) or 'no cards'}.")
    return tuple(sorted(cards))


def from_row(typed: str, row: Sequence[Card]) -> Card:
    wanted, *more = read(typed)
    if more:
        raise Refused("Draw one card at a time: the row changes after each.")
    fitting = [card for card in dict.fromkeys(row) if wanted.fits(card)]
    if not fitting:
        raise Refused(f"No {quoted(typed)} is face up. The row has {card_names(row)}.")
    if len(fitting) > 1:
        raise Refused(f"Which card is {quoted(typed)}: {listed((card_names([c]) for c in fitting), 'or')}?")
    return fitting[0]
