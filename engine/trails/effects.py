"""The words for every task and badge effect, which panels, pictures, the glossary and hints all share."""

from typing import NamedTuple

from engine.trails.components import OBSERVER_BONUS, Effect, Task


class Words(NamedTuple):
    rule: str  # A sentence without its full stop. {kind} stands for a badge's type.
    gift: str = ""  # What a hiker gets, as a noun. Empty if it only changes a price or a score.
    brief: str = ""  # On a button.
    sign: str = ""  # On a site's sign.
    declined: str = ""  # In a recap, of a hiker who skipped it by choice,
    missed: str = ""  # and of one who could not do it.


WORDS: dict[Task | Effect, Words] = {
    "exchange": Words(
        "Trade 1 resource for 2 of one other kind",
        gift="a trade of one resource for two",
        brief="Trade",
        sign="2 alike",
        declined="passed on the trade",
        missed="had nothing to trade",
    ),
    "night-exchange": Words(
        "Trade 1 resource for 1 of each other kind",
        gift="a trade of one resource for two",
        brief="Trade",
        sign="2 mixed",
        declined="passed on the trade",
        missed="had nothing to trade",
    ),
    "photo": Words(
        "Buy a photo for 1 resource",
        gift="a photo for one resource",
        brief="Buy a photo",
        sign="Pay 1",
        declined="passed on a photo",
        missed="could not buy a photo",
    ),
    "free-photo": Words(
        "Take a free photo",
        gift="a free photo",
        brief="Free photo",
        sign="Free",
        declined="passed on a photo",
        missed="found no photos left",
    ),
    "any-resource": Words(
        "Take any 1 resource", gift="any resource you like", declined="passed on the free resource"
    ),
    "free-badge": Words(
        "Earn a badge at this end, or your secret one, free",
        gift="another badge for free",
        declined="passed on the free badge",
        missed="found no other badge to take",
    ),
    "wildlife": Words("Roll to move the bear and use its site", gift="a wildlife roll"),
    "place-bear": Words("Send the bear to any site, and use that site", declined="let the bear be"),
    "two-photos": Words("Take 2 free photos", gift="two free photos"),
    "sunshine": Words("Take the sun’s bonus", gift="the sun's bonus"),
    "discount": Words("Costs 1 less for each {kind} badge you have"),
    "collector": Words("1 point for each {kind} badge, this one too"),
    "most-birds": Words(f"{OBSERVER_BONUS} more points if you see the most birds"),
    "copy-best": Words("Worth as much as your best other badge"),
}
