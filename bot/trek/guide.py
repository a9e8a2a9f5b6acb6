"""How to play Trekking, and what can be looked up."""

from bot.chat.support.matching import Finder
from bot.chat.support.presenter import Entry
from bot.trek.commands import FILLER, NICKNAMES
from bot.trek.wording import cost, place
from engine.english import listed
from engine.trek.abilities import ABILITIES
from engine.trek.components import (
    HAND_LIMIT,
    PARKS_TO_END,
    PLACES,
    STONES,
    TENT_POINTS,
)

HOW_TO_PLAY = """\
## Trekking the National Parks
Race across the map for parks and stones. Each card in your hand has a **number**, good for travel, and an \
**icon**, good for parks. You spend it as one or the other.

**Your turn is two actions**, in any mix:
- **Draw** a face-up card or the top of the deck. You may end your turn with up to 12.
- **Move** exactly as many trails as the cards you play add up to, by any route that repeats no trail. \
Ending on a stone collects it. Other trekkers block your way, but land on one and they go back to START.
- **Explore** one of the three open parks by standing there and paying its icons: 5, 7 or 10 points, \
for the first to do it.
- **Camp** at one of the three major parks the same way: 5 points and an ability, open to everyone once.

**The end** comes when someone has 5 parks or the last stone is taken; that round is played out. \
Add up parks, tents, 1 point a stone, and bonuses for holding the most of each colour.

Press **Play** and you are offered only what is legal. `/trek rules topic:` looks up a park, an ability, \
stones or ties."""

_ALIASES = {
    "Major parks": "Abilities",
    "Score": "End and scoring",
    "Win": "End and scoring",
    "Tie break": "Ties",
    "Stone bonus": "Stones",
}


def _place_entry(place_id: str) -> Entry:
    where = PLACES[place_id]
    if where.major:
        about = (
            f"A major park. In games that use it, camping costs {cost(place_id)}, "
            f"for {TENT_POINTS} points and its ability: {ABILITIES[place_id].rule}."
        )
    elif where.points:
        about = f"Worth {where.points} points while its card is open. Exploring costs {cost(place_id)}."
    else:
        about = "Everyone begins here, and returns here when bumped. It never blocks, and has no stone."
    return Entry(where.name, f"{about}\nTrails lead to {listed(map(place, where.trails))}.")


def glossary() -> Finder[Entry]:
    bonuses = "\n".join(
        f"- {colour}: {s.count} stones, {s.most} for most, {s.second} for second"
        for colour, s in STONES.items()
    )
    topics = [
        Entry(
            "Stones",
            f"Each is worth 1 point, and each colour has a bonus:\n{bonuses}\nTied players all score it, "
            "but a tie for most cancels second. Two players never score second.",
        ),
        Entry(
            "Abilities", "\n".join(f"- {place(park)}: {ability.rule}." for park, ability in ABILITIES.items())
        ),
        Entry(
            "Ties", "Most points from parks and tents wins a tie, then most stones. After that it is shared."
        ),
        Entry(
            "Blocking and bumping",
            "You cannot pass through another trekker. End your move on them and they go to START.",
        ),
        Entry(
            "Drawing and the hand limit",
            "Take a face-up card or the top of the deck. When four face-up cards share an icon, all five are "
            f"replaced. At the end of your turn, discard down to {HAND_LIMIT}.",
        ),
        Entry(
            "Moves",
            "Play any cards and go exactly their total, by any route that repeats no trail and ends "
            "somewhere new. You collect the stone where you stop, not those you pass.",
        ),
        Entry(
            "Explore",
            "Stand at one of the three open parks and pay its icons. Its points are yours alone, and the "
            "next park opens.",
        ),
        Entry(
            "Camping and tents",
            f"Stand at one of this game's three major parks and pay its icons, for {TENT_POINTS} points and "
            "its ability. Everyone can camp once at each.",
        ),
        Entry(
            "End and scoring",
            f"When someone has {PARKS_TO_END} parks or the last stone is taken, the round is played out, so "
            "all have equal turns. Add up parks, tents, 1 point a stone, and the stone bonuses.",
        ),
    ]
    entries = {entry.title: entry for entry in (*map(_place_entry, PLACES), *topics)}
    entries |= {alias: entries[title] for alias, title in _ALIASES.items()}
    entries |= {ability.name: _place_entry(park) for park, ability in ABILITIES.items()}
    entries |= {nickname: _place_entry(park) for nickname, park in NICKNAMES.items()}
    return Finder("topic", entries, FILLER)
