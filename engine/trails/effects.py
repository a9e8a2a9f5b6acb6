"""The words for every task and badge effect, which panels, pictures, the glossary and hints all share."""

from typing import NamedTuple

from engine.trails.components import OBSERVER_BONUS, Effect, Task


class Words(NamedTuple):
    rule: str  # What it does, inside a sentence.
    gift: str = ""  # What a hiker gets, as a noun. Empty if it only changes a price or a score.
    card: str = ""  # On a badge, where {kind} is the badge's type.
    ask: str = ""  # The panel's question.
    brief: str = ""  # On a button.
    sign: str = ""  # On a site's sign.
    thing: str = ""  # What is passed on, if it is skipped.


WORDS: dict[Task | Effect, Words] = {
    "exchange": Words(
        "trade 1 for 2 of another kind",
        gift="a trade of one resource for two",
        card="Swap 1 resource for 2 of another kind",
        ask="**Trade** 1 resource for 2 of another kind.",
        brief="a trade",
        sign="1 for 2",
        thing="the exchange",
    ),
    "night-exchange": Words(
        "trade 1 for 1 of each other kind",
        gift="a trade of one resource for two",
        ask="**Trade** 1 resource for 1 of each other kind.",
        sign="1 for 1+1",
        thing="the exchange",
    ),
    "photo": Words(
        "pay 1 for a photo",
        gift="a photo for one resource",
        ask="**Buy a photo** for 1 resource.",
        brief="a photo to buy",
        sign="Pay 1",
        thing="the photo",
    ),
    "free-photo": Words(
        "a free photo",
        gift="a free photo",
        card="Take a free photo",
        ask="**Take a free photo.**",
        brief="a free photo",
        sign="Free",
        thing="the photo",
    ),
    "any-resource": Words(
        "take any 1 resource",
        gift="any resource you like",
        card="Take any 1 resource",
        ask="**Take any resource.**",
        thing="the free resource",
    ),
    "free-badge": Words(
        "a badge at this end or in hand, for free",
        gift="another badge for free",
        card="Earn a badge here, or your secret one, for free",
        ask="**Earn a badge for free**, thanks to Astronomy.",
        thing="the free badge",
    ),
    "wildlife": Words(
        "roll for the bear and use its site",
        gift="a wildlife roll",
        card="Roll to move the bear, and use its site",
        brief="a bear roll",
    ),
    "place-bear": Words(
        "move the bear and use its site",
        ask="**You rolled the bear:** lead it to any site, and use that site.",
    ),
    "two-photos": Words("two free photos", gift="two free photos", card="Take 2 free photos"),
    "sunshine": Words("the sun's current bonus", gift="the sun's bonus", card="Take the sun’s bonus"),
    "discount": Words(
        "costs 1 less for each badge of its type you have", card="Costs 1 less for each {kind} badge you have"
    ),
    "collector": Words(
        "1 point for each badge of its type you have", card="1 point for each {kind} badge, this one too"
    ),
    "most-birds": Words(
        f"{OBSERVER_BONUS} more points with the most birds",
        card=f"{OBSERVER_BONUS} more points if you see the most birds",
    ),
    "copy-best": Words(
        "worth as much as your best other badge", card="Worth as much as your best other badge"
    ),
}
