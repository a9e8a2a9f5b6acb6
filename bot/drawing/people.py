"""How each seat appears in a picture: a name that the font can draw, a colour and a marker."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from PIL import Image

from bot.drawing import sprites, theme
from bot.drawing.text import BLACK, emboss, has_glyph, measure


class Person(NamedTuple):
    name: str
    account: str
    ranger: bool


class Identity(NamedTuple):
    label: str
    initials: str
    colour: str
    on_colour: str
    ranger: bool

    def nameless(self) -> "Identity":
        """This identity without its name, so that every table shares the same few cached markers."""
        return self._replace(label="", ranger=False)


def drawable(name: str) -> str:
    """The name without what the font lacks, or nothing if that loses a third of its letters."""
    name = unicodedata.normalize("NFKC", name)
    kept = "".join(c for c in name if c.isspace() or (unicodedata.category(c)[0] in "LNPS" and _plain(c)))
    letters = sum(map(str.isalnum, kept))
    return " ".join(kept.split()) if letters * 3 > sum(map(str.isalnum, name)) * 2 else ""


def _plain(character: str) -> bool:
    return unicodedata.category(character) != "So" and has_glyph(character)


def identify(people: Sequence[Person]) -> tuple[Identity, ...]:
    """One identity a seat. No two share a label or initials, though colours repeat after the fifth."""
    return _identify(tuple(people))


@lru_cache(maxsize=256)
def _identify(people: tuple[Person, ...]) -> tuple[Identity, ...]:
    names = [drawable(p.name) or drawable(p.account) or f"Player {n}" for n, p in enumerate(people, 1)]
    labels = _distinct([[name, f"{name} {n}", f"{n} {name}"] for n, name in enumerate(names, 1)])
    initials = _distinct([_initials(name, n) for n, name in enumerate(names, 1)])
    colours, inks = cycle(theme.SEATS), cycle(theme.ON_SEATS)
    return tuple(map(Identity, labels, initials, colours, inks, [person.ranger for person in people]))


def _initials(name: str, number: int) -> list[str]:
    """What a seat's marker could say, from the plainest to one that no other seat can have."""
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    letters = [drawable(word[0].upper()[0]) or word[0] for word in words if word]
    first = letters[0]
    first_and_last = first + letters[-1] if len(letters) > 1 else first
    return [first, first_and_last, f"{first}{number}"]


# Greek and Cyrillic capitals that look like Latin ones.
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХЅІЈΑΒΕΖΗΙΚΜΝΟΡΤΥΧГПФ", "ABEKMHOPCTXSIJABEZHIKMNOPTYXΓΠΦ")


def _distinct(choices: list[list[str]]) -> list[str]:
    """Each seat's earliest choice that no other shares. The seats' last choices all differ."""
    while True:
        looks = [options[0].upper().translate(_LOOKALIKES) for options in choices]
        if len(set(looks)) == len(looks):
            return [options[0] for options in choices]
        choices = [
            (options[1:] or options) if looks.count(look) > 1 else options
            for options, look in zip(choices, looks, strict=True)
        ]


def inscribe(image: Image.Image, who: Identity, centre: tuple[int, int], diameter: int) -> None:
    """Write the initials on an RGBA image, to fill a disc of this diameter."""
    size = round(diameter * (0.72 if len(who.initials) == 1 else 0.6))
    while measure(who.initials, size, BLACK) > diameter * 0.84:
        size -= 1
    emboss(image, who.initials, centre, size, who.on_colour)


def marker(who: Identity, size: int) -> Image.Image:
    """The seat's disc, ringed to stand out on dark and light ground alike."""
    return _marker(who.nameless(), size)


@lru_cache(maxsize=256)
def _marker(who: Identity, size: int) -> Image.Image:
    middle, ring = size / 2, max(1.5, size / 22)
    rings = ((0, theme.INK), (ring, theme.WHITE), (ring * 2, who.colour))
    markup = "".join(f'<circle cx="{middle}" cy="{middle}" r="{middle - r}" fill="{c}"/>' for r, c in rings)
    image = sprites.shape(markup, size, size).copy()
    inscribe(image, who, (size // 2, size // 2), round(size - ring * 4))
    return image
