"""How to play Trails, and what can be looked up."""

from bot.chat.support.matching import Finder
from bot.chat.support.presenter import Entry
from bot.trails import wording
from engine.english import listed
from engine.trails.components import BADGES, RESOURCE_LIMIT, SITES, SUN_TRACKS, TROPHY_POINTS

HOW_TO_PLAY = """\
## Trails
Walk up and down one trail, gathering **acorns, leaves and rocks** to earn **badges** before the sun sets.

**On your turn, hike 1 or 2 tiles** the way you face, or empty your canteen to go as far as you like. \
Then use the tile:
- **Acorn, leaf and rock sites** give that resource.
- **The exchange** turns 1 resource into 2.
- **The photo site** sells a photo for 1 resource. Photos are secret points, and some show birds.
- **The bear**, if you land on it, moves by a die roll, and you use its new site as well.
- **At either end** you turn round and may pay for the two badges there and the secret one in your hand. \
The Trailhead refills your canteen. Trail End gives the sun's bonus and moves the sun on.

You can carry 8 resources between turns. As the sun passes a site, **night** falls there and it gives more.

**The end** comes when someone takes the sun's last bonus; everyone else has one more turn. \
Add up badges, photos, and 4 points for the most birds.

Press **Play** and you are offered only what is legal. `/trails rules topic:` looks up a badge, a site, \
the sun or ties."""


_ALIASES = {
    "Secret badge": "Badges",
    "Trade": "Exchange site",
    "Score": "Scoring",
    "Win": "Scoring",
    "Tie break": "Ties",
}


def _badge_cards(badge_ids: list[str]) -> str:
    """What a badge gives, said once unless its types differ in that, and what each type costs."""
    benefits = [wording.badge_benefits(badge_id) for badge_id in badge_ids]
    shared = len(set(benefits)) == 1
    cards = [
        f"- {listed(badge.types).capitalize()} type: costs {wording.amounts(badge.cost)}"
        + ("" if shared else f"; {benefit}")
        for badge, benefit in zip([BADGES[badge_id] for badge_id in badge_ids], benefits, strict=True)
    ]
    if shared:
        cards.insert(0, f"{benefits[0][0].upper()}{benefits[0][1:]}.")
    return "\n".join(cards)


def glossary() -> Finder[Entry]:
    badges: dict[str, list[str]] = {}
    for badge_id, badge in BADGES.items():
        badges.setdefault(badge.name, []).append(badge_id)
    tracks = {track.players: track for track in SUN_TRACKS.values()}
    suns = [
        f"- {' or '.join(map(str, players))} players: {'; '.join(map(wording.reward, track.trail_end))}; "
        f"each site's day action; {'; '.join(map(wording.reward, track.trailhead))}."
        for players, track in tracks.items()
    ]
    entries = [
        *(Entry(name, _badge_cards(cards)) for name, cards in badges.items()),
        *(
            Entry(
                wording.spot(0, site),
                f"By day: {wording.reward(sides.day)}. By night: {wording.reward(sides.night)}.",
            )
            for site, sides in SITES.items()
        ),
        Entry(
            "Sun", "\n".join(["Each visit to Trail End takes the next bonus. The last ends the day.", *suns])
        ),
        Entry(
            "Trailhead", "Turn round, refill your canteen, and earn the badges here or the one in your hand."
        ),
        Entry(
            "Trail End", "Turn round, take the sun's bonus, move the sun, and earn badges here or from hand."
        ),
        Entry(
            "Canteen", "Empty it to hike more than 2 tiles, as far as the end. It refills at the Trailhead."
        ),
        Entry(
            "Bear and wildlife",
            "Land on the bear, or gain wildlife, and a die sends it to one of the five sites; on the sixth "
            "face, you choose. You use that site too.",
        ),
        Entry(
            "Photos",
            "Draw two and keep one, or take the top discard. They are worth 0 to 3 points, may show birds, "
            "and stay secret until the end.",
        ),
        Entry(
            "Birds and the trophy",
            f"The most birds on badges and photos wins {TROPHY_POINTS} points, ties included.",
        ),
        Entry(
            "Day and night",
            "When the sun leaves a site, night falls there for good: resource sites give 2, photos are free, "
            "and the exchange gives 1 of each other kind.",
        ),
        Entry(
            "Resources and the limit",
            f"Acorns, leaves and rocks pay for badges and photos. You can carry {RESOURCE_LIMIT} between "
            "turns, and return the rest.",
        ),
        Entry(
            "Badges",
            "At either end, pay for any of the two badges there and the secret one in your hand. They are "
            "replaced when your turn ends. Look one up by name to see what it gives.",
        ),
        Entry(
            "Scoring",
            "Once the sun's last bonus is taken, everyone else has one more turn. Add up badges, photos, and "
            f"{TROPHY_POINTS} points for the most birds.",
        ),
        Entry(
            "Moves", "Hike 1 or 2 tiles the way you face, or farther with a full canteen. An end stops you."
        ),
        Entry("Ties", "Most badges wins a tie, then most photos, then most birds. After that it is shared."),
    ]
    titled = {entry.title: entry for entry in entries}
    return Finder(
        "topic", titled | {alias: titled[title] for alias, title in _ALIASES.items()}, ("the", "badge")
    )
