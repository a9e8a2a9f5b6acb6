"""Badge values, the bird trophy and tie-breaks."""

from collections.abc import Iterable, Sequence

from engine.game import Outcome, tally
from engine.trails.components import BADGES, OBSERVER_BONUS, TROPHY_POINTS, Photo
from engine.trails.state import State


def badge_values(earned: Sequence[str], most_birds: bool = False) -> list[int]:
    """What each of these badges scores, given the others and whether their owner has the most birds."""
    badges = [BADGES[badge] for badge in earned]
    values = [badge.points for badge in badges]
    for place, badge in enumerate(badges):
        if badge.effect == "collector":
            values[place] = sum(badge.types[0] in other.types for other in badges)
        elif badge.effect == "most-birds" and most_birds:
            values[place] += OBSERVER_BONUS
    # Rappelling comes last, since it copies a final value.
    return [max(values) if b.effect == "copy-best" else own for b, own in zip(badges, values, strict=True)]


def birds(earned: Iterable[str], photos: Iterable[Photo] = ()) -> int:
    return sum(BADGES[badge].birds for badge in earned) + sum(photo.birds for photo in photos)


def score(state: State) -> Outcome:
    """The score sheet if the game ended now."""
    hikers = state.hikers
    seen = [birds(hiker.badges, hiker.photos) for hiker in hikers]
    trophies = [count > 0 and count == max(seen) for count in seen]
    lines = {
        "Badges": tuple(sum(badge_values(h.badges, won)) for h, won in zip(hikers, trophies, strict=True)),
        "Photos": tuple(sum(photo.points for photo in hiker.photos) for hiker in hikers),
        "Bird trophy": tuple(TROPHY_POINTS * won for won in trophies),
    }
    tie_breaks = {
        "most badges": [len(hiker.badges) for hiker in hikers],
        "most photos": [len(hiker.photos) for hiker in hikers],
        "most birds": seen,
    }
    return tally(lines, tie_breaks)
