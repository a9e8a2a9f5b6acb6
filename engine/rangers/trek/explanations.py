"""Why an action is good, in a line of facts that the player can check on the board."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.english import counted, listed
from engine.rangers.trek.evaluation import Evaluation
from engine.rangers.trek.weights import tuned
from engine.trek.abilities import ABILITIES
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.components import (
    HAWAII,
    NUMBER_OF,
    PARKS_TO_END,
    PLACES,
    START,
    TENT_POINTS,
    YELLOWSTONE,
    Card,
    Cards,
    Colour,
)
from engine.trek.guesses import best_trips, can_afford, trips_with
from engine.trek.payments import missing_icons, without
from engine.trek.routes import blockers, distances
from engine.trek.view import SeatView

NEARBY = 4  # Trails. A park further off is seldom the reason for anything.
_COUNTS = ("no", "one", "two", "three", "four")


def explain(view: SeatView, action: Action) -> str:
    match action:
        case Draw(None):
            return _blind_draw(view)
        case Draw(int(card)):
            return _draw(view, card)
        case Move(place, cards):
            return _landing(view, place, tuple(without(view.hand, cards)))
        case Step(place):
            return _landing(view, place, view.hand)
        case Explore():
            return _explore(view)
        case Camp():
            ability = [] if _is_last_action(view) else [f"brings an ability: {ABILITIES[view.me.place].rule}"]
            return _it([f"scores {TENT_POINTS} points", *ability])
        case Swap(give, other, take):
            standing = _standing(view, take, other)
            return _it(
                [standing or f"trades a {give} stone for a {take} one, which matters more to the bonuses"]
            )
        case Decline() if view.board.choice == "swap":
            return "No swap improves your chances at the stone bonuses."
        case Discard():
            return "These are the cards that the parks in sight need least."
    assert isinstance(action, Decline)
    return "No place next door is a better start for your next move."


def _it(clauses: Iterable[str]) -> str:
    return f"It {', and '.join(clauses)}."


def _is_last_action(view: SeatView) -> bool:
    return view.board.final_round and view.board.actions_left + bool(view.board.choice) == 1


def _evaluation(view: SeatView) -> Evaluation:
    return Evaluation(view, tuned().at_table_of(len(view.board.players)))


def _goals(view: SeatView, place: str, hand: Cards) -> list[str]:
    """The parks to work towards, the most promising first."""
    promises = _evaluation(view).promises(place, hand)
    return sorted(promises, key=promises.__getitem__, reverse=True)


def _trails(view: SeatView, place: str, park: str) -> int | None:
    """The shortest open route, given that whoever stands at `place` is bumped."""
    return distances(place, blockers(place, view.occupied)).get(park)


def _named(view: SeatView, place: str, park: str) -> str:
    name, trails = PLACES[park].name, _trails(view, place, park)
    if park == view.board.next_park:
        return f"{name}, the next park to open"
    if not trails:
        return f"{name}, where you stand" if park == place else name
    return f"{name}, which is {counted(trails, 'trail')} away"


def _readiness(view: SeatView, park: str, hand: Cards) -> str:
    if can_afford(park, hand, view.me.camps):
        return "with the cards for"
    missing = Counter(missing_icons(park, hand)).items()
    icons = (f"{_COUNTS[count]} {icon}{'s' if count > 1 else ''}" for icon, count in missing)
    return f"{listed(icons)} short of"


def _standing(view: SeatView, colour: Colour, source: int | None = None) -> str | None:
    """What one more stone, from the map or another seat, does for the lead in its colour."""
    counts = [player.stones[colour] - (seat == source) for seat, player in enumerate(view.board.players)]
    lead = counts.pop(view.seat) + 1 - max(counts)
    if lead > 0 and view.board.leaders(colour) == [view.seat]:
        return f"widens your lead in {colour}"
    return None if lead < 0 else f"puts you ahead in {colour}" if lead else f"ties you for most {colour}"


def _blind_draw(view: SeatView) -> str:
    if _is_last_action(view):
        return "This is your last action, and no move would improve your result."
    if view.board.final_round:
        return "This is your last turn, and a card from the deck may give you a better last action."
    here = view.me.place
    park = here if here in view.targets else _goals(view, here, view.hand)[0]
    name, missing = PLACES[park].name, missing_icons(park, view.hand)
    if can_afford(park, view.hand, view.me.camps):
        if (
            park in view.targets
            and not any(trip.can_visit for trip in best_trips(view, [park]))
            and park != here
        ):
            return f"You can pay for {name}, but need another card to get there."
    elif len(missing_icons(park, view.hand + view.board.row)) == len(missing):
        return f"No face-up card pays towards {name}, so the deck is your best chance."
    return "No face-up card is urgent, and a bigger hand keeps more parks and routes open."


def _draw(view: SeatView, card: Card) -> str:
    place, camps, hand = view.me.place, view.me.camps, tuple(sorted((*view.hand, card)))
    goals, after = _goals(view, place, hand), replace(view, hand=hand)
    helped = [
        park
        for park in goals
        if len(missing_icons(park, hand)) < len(missing_icons(park, view.hand))
        or can_afford(park, hand, camps) > can_afford(park, view.hand, camps)
    ]
    reasons = [
        f"It leaves you {_readiness(view, park, hand)} {_named(view, place, park)}." for park in helped
    ]
    pressing = [
        park
        for park in helped[:1]
        if not view.board.final_round and (can_afford(park, hand, camps) or distances(place)[park] <= NEARBY)
    ]
    if goals[0] in pressing:
        return reasons[0]
    if place in helped and place in view.targets:
        return reasons[helped.index(place)]
    ready = {trip.destination for trip in best_trips(view, view.targets) if trip.can_visit}
    for trip in best_trips(after, [park for park in goals if park in view.targets and park not in ready]):
        if trip.can_visit:
            return f"With it you can reach {PLACES[trip.destination].name} and still pay there."
    if pressing and pressing[0] in goals[:3]:
        return reasons[0]
    if trips := [trip for trip in trips_with(after, (card,)) if trip.stone]:
        worth = dict(zip(PLACES, _evaluation(view).stones, strict=True))
        trip = max(trips, key=lambda trip: worth[trip.destination])
        return f"It can take you to the {trip.stone} stone at {PLACES[trip.destination].name}."
    return reasons[0] if helped else f"Its {NUMBER_OF[card]} gives you more ways to travel."


def _landing(view: SeatView, place: str, hand: Cards) -> str:
    board, clauses = view.board, []
    if colour := board.stones.get(place):
        standing = _standing(view, colour)
        clauses.append(f"picks up a {colour} stone" + (f", which {standing}" if standing else ""))
        if len(board.stones) == 1 and not board.final_round:
            clauses.append("makes this the last round")
    if place != START and place in view.occupied:
        clauses.append("bumps a rival back to START")
    if not _is_last_action(view) and len(clauses) < 2 and (progress := _progress(view, place, hand)):
        clauses.append(progress)
    return _it(clauses or ["gives you a fresh set of routes"])


def _progress(view: SeatView, place: str, hand: Cards) -> str | None:
    if place in view.targets:
        verb, doing = ("camp", "camping") if PLACES[place].major else ("explore", "exploring")
        if can_afford(place, hand, view.me.camps):
            return f"leaves you the cards to {verb} there for {PLACES[place].points or TENT_POINTS} points"
        return f"leaves you {_readiness(view, place, hand)} {doing} there"
    if view.board.final_round:
        return None
    for park in _goals(view, place, hand)[:2]:
        if len(missing_icons(park, hand)) > 1:
            continue
        before, after = _trails(view, view.me.place, park), _trails(view, place, park)
        if before and after is not None and after < min(before, NEARBY):
            return (
                f"brings you closer to {PLACES[park].name}" if after else "puts you on the next park to open"
            )
    return None


def _explore(view: SeatView) -> str:
    me = view.me
    clauses = [f"scores {PLACES[me.place].points} points"]
    if view.board.final_round:
        return _it(clauses)
    if len(me.parks) == PARKS_TO_END - 1:
        return _it([*clauses, "makes this the last round"])
    perks = [perk for park, perk in ((YELLOWSTONE, "a card"), (HAWAII, "a free step")) if park in me.camps]
    return _it(
        [*clauses, f"earns you {' and '.join(perks)}" if perks else "takes the park before a rival can"]
    )
