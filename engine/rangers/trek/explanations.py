"""Says why an action is good: facts that the player can check, about what the ranger goes on to do."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.english import counted, listed
from engine.rangers.trek.intent import Intent, intent_of
from engine.trek.abilities import ABILITIES
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step, Swap
from engine.trek.components import (
    GRAND_CANYON,
    HAWAII,
    ICON_OF,
    NUMBER_OF,
    PARKS_TO_END,
    PLACES,
    START,
    TENT_POINTS,
    YELLOWSTONE,
    Card,
    Cards,
    Colour,
    total,
)
from engine.trek.guesses import best_trips, can_afford, trip_with
from engine.trek.payments import missing_icons, subsets, without
from engine.trek.previews import actions_to_come
from engine.trek.routes import blockers, distances
from engine.trek.scoring import stone_leaders
from engine.trek.view import SeatView

_COUNTS = ("no", "one", "two", "three", "four")


def explain(view: SeatView, action: Action) -> str:
    return reason(view, action, intent_of(view, action))


def reason(view: SeatView, action: Action, intent: Intent) -> str:
    match action:
        case Draw(None):
            return _blind_draw(view, intent)
        case Draw(int(card)):
            return _draw(view, card, intent)
        case Move(place, cards):
            return _landing(view, place, tuple(without(view.hand, cards)), intent)
        case Step(place):
            return _landing(view, place, view.hand, intent)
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
    return view.board.final_round and not actions_to_come(view)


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
    was_ahead = stone_leaders(colour, view.board.players) == (view.seat,)
    if lead > 0 and was_ahead:
        return f"widens your lead in {colour}"
    return None if lead < 0 else f"puts you ahead in {colour}" if lead else f"ties you for most {colour}"


def _blind_draw(view: SeatView, intent: Intent) -> str:
    if _is_last_action(view):
        return "This is your last action, and no move would improve your result."
    if view.board.final_round:
        return "This is your last turn, and a card from the deck may give you a better last action."
    for park in intent.parks[:1]:
        name, missing = PLACES[park].name, missing_icons(park, view.hand)
        if not can_afford(park, view.hand, view.me.camps):
            if len(missing_icons(park, view.hand + view.board.row)) == len(missing):
                return f"No face-up card pays towards {name}, so the deck is your best chance."
        elif park in view.targets and _spare_trails(view, park) < distances(park)[view.me.place]:
            return f"You can pay for {name}, but need another card to get there."
    return "No face-up card is urgent, and a bigger hand keeps more parks and routes open."


def _spare_trails(view: SeatView, park: str) -> int:
    """The furthest that the seat could go, in any number of moves, and still pay for a park."""
    camps = view.me.camps
    fares = (cards for cards in subsets(view.hand) if can_afford(park, without(view.hand, cards), camps))
    return max((total(cards) + len(cards) * (GRAND_CANYON in camps) for cards in fares), default=0)


def _draw(view: SeatView, card: Card, intent: Intent) -> str:
    place, camps, hand = view.me.place, view.me.camps, tuple(sorted((*view.hand, card)))
    after = replace(view, hand=hand)
    for park in intent.parks:
        completes = can_afford(park, hand, camps) and not can_afford(park, view.hand, camps)
        if completes or len(missing_icons(park, hand)) < len(missing_icons(park, view.hand)):
            return f"It leaves you {_readiness(view, park, hand)} {_named(view, place, park)}."
        if _can_go_and_pay(after, park) and not _can_go_and_pay(view, park):
            return f"With it you can reach {PLACES[park].name} and still pay there."
    for there in intent.stones[:1]:
        if (trip := trip_with(after, there, (card,))) and trip.stone:
            return f"It can take you to the {trip.stone} stone at {PLACES[trip.destination].name}."
    return f"Its {ICON_OF[card]} and its {NUMBER_OF[card]} keep more parks and routes open."


def _can_go_and_pay(view: SeatView, park: str) -> bool:
    return any(trip.can_visit for trip in best_trips(view, [park]))


def _landing(view: SeatView, place: str, hand: Cards, intent: Intent) -> str:
    board, clauses = view.board, []
    if colour := board.stones.get(place):
        standing = _standing(view, colour)
        clauses.append(f"picks up a {colour} stone" + (f", which {standing}" if standing else ""))
        if len(board.stones) == 1 and not board.final_round:
            clauses.append("makes this the last round")
    if place != START and place in view.occupied:
        clauses.append("bumps a rival back to START")
    if not _is_last_action(view) and len(clauses) < 2 and (progress := _progress(view, place, hand, intent)):
        clauses.append(progress)
    return _it(clauses or ["gives you a fresh set of routes"])


def _progress(view: SeatView, place: str, hand: Cards, intent: Intent) -> str | None:
    verb, doing = ("camp", "camping") if PLACES[place].major else ("explore", "exploring")
    points = PLACES[place].points or TENT_POINTS
    if isinstance(intent.then, Explore | Camp):
        return f"lets you {verb} there next, for {points} points"
    if place in intent.parks:
        if place == view.board.next_park:
            return "puts you on the next park to open"
        if can_afford(place, hand, view.me.camps):
            return f"leaves you the cards to {verb} there for {points} points"
        return f"leaves you {_readiness(view, place, hand)} {doing} there"
    if isinstance(intent.then, Move) and (colour := view.board.stones.get(intent.then.destination)):
        return f"sets up a move to the {colour} stone at {PLACES[intent.then.destination].name}"
    for park in intent.parks[:1]:
        before, after = _trails(view, view.me.place, park), _trails(view, place, park)
        if before and after and after < before:
            return f"brings you closer to {PLACES[park].name}"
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
