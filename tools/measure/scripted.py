"""Scripted stand-ins for first-time players, written without the rangers' code. They are not people."""

from random import Random

from engine.trails import actions as trails
from engine.trails import view as trails_view
from engine.trails.choices import lacking, tiles_ahead
from engine.trails.components import BADGES, STRIDE, TRAIL_END, TRAILHEAD
from engine.trek import actions as trek
from engine.trek import view as trek_view
from engine.trek.components import ICON_OF, PLACES
from engine.trek.guesses import best_discard, best_payment, best_trips, steps
from engine.trek.payments import missing_icons, without
from engine.trek.previews import stone_worth

ATTENTION = 0.7  # How often a novice notices something that helps, short of scoring on the spot.


def trek_novice(view: trek_view.SeatView, random: Random) -> trek.Action:
    """Collects for the park that it is nearest to affording, and spends other cards on any stone in reach."""
    board, here = view.board, view.me.place
    if board.choice:
        return trek.Discard(best_discard(view)) if board.choice == "discard" else trek.Decline()
    if here in view.targets and (cards := best_payment(view, here)):
        return trek.Camp(cards) if PLACES[here].major else trek.Explore(cards)
    trips = best_trips(view)
    if (ready := [trip for trip in trips if trip.can_visit]) and random.random() < ATTENTION:
        return trek.Move(ready[0].destination, ready[0].cards)
    goal = min(view.targets, key=lambda park: len(missing_icons(park, view.hand)))
    useful = [card for card in board.row if ICON_OF[card] in missing_icons(goal, view.hand)]
    if useful and random.random() < ATTENTION:
        return trek.Draw(random.choice(useful))
    stones = [
        trip
        for trip in trips
        if trip.stone
        and len(trip.cards) <= 1 + len(view.hand) // 6
        and not any(ICON_OF[card] in PLACES[goal].cost for card in trip.cards)
    ]
    if stones and random.random() < ATTENTION:
        trip = random.choice(stones)
        return trek.Move(trip.destination, trip.cards)
    return trek.Draw()


def trails_novice(view: trails_view.SeatView, random: Random) -> trails.Action:
    """Gathers for the badge ahead that it is nearest to affording, earns what it can, and never jumps."""
    me, board = view.me, view.board
    if earnings := [action for action in view.actions if type(action) is trails.Earn]:
        return max(earnings, key=lambda action: BADGES[action.badge].points)
    ahead = [*filter(None, (*board.offers[TRAIL_END if me.facing > 0 else TRAILHEAD], view.secret_badge))]
    lacks = [lacking(badge, me.badges, me.resources) for badge in ahead]
    wanted = min(lacks, key=lambda lack: sum(lack.values()), default={})
    options = [action for action in view.actions if action != trails.Skip()] or view.actions
    if view.stage == "move":
        options = options[: min(STRIDE, tiles_ahead(me))]

    def helps(action: trails.Action) -> bool:
        match action:
            case trails.Move(spaces):
                return board.tiles[me.tile + spaces * me.facing].site in wanted
            case trails.PlaceBear(tile):
                return board.tiles[tile].site in wanted
            case trails.Exchange(give):
                return give not in wanted and any(kind in wanted for kind in action.gain)
            case trails.TakeResource(resource):
                return resource in wanted
            case trails.KeepPhoto(photo):
                return photo == max(view.drawn)
        return False

    helpful = [action for action in options if helps(action)]
    return random.choice(helpful if helpful and random.random() < ATTENTION else options)


def trek_gamer(view: trek_view.SeatView, random: Random) -> trek.Action:
    """Also counts: it weighs a park's points against its cards, and takes the stone that adds most."""
    board, here = view.board, view.me.place
    trips = steps(view) if board.choice == "step" else best_trips(view)
    parks = [park for park in view.targets if not PLACES[park].major or board.round < 8]
    goal = max(parks, key=lambda park: (PLACES[park].points or 4) / (2 + len(missing_icons(park, view.hand))))
    ready = [trip for trip in trips if trip.can_visit and trip.destination in parks]
    spare = [
        trip
        for trip in trips
        if trip.stone
        and len(trip.cards) <= 1
        and missing_icons(goal, without(view.hand, trip.cards)) == missing_icons(goal, view.hand)
    ]
    spare.sort(key=lambda trip: -stone_worth(view, trip.stone))
    if board.choice == "step" and (ready or spare):
        return trek.Step([*ready, *spare][0].destination)
    if board.choice or (here in view.targets and best_payment(view, here)):
        return trek_novice(view, random)
    if ready:
        trip = max(ready, key=lambda trip: PLACES[trip.destination].points - len(trip.cards))
        return trek.Move(trip.destination, trip.cards)
    if useful := [card for card in board.row if ICON_OF[card] in missing_icons(goal, view.hand)]:
        return trek.Draw(useful[0])
    return trek.Move(spare[0].destination, spare[0].cards) if spare and len(view.hand) > 2 else trek.Draw()


def trails_gamer(view: trails_view.SeatView, random: Random) -> trails.Action:
    """Also counts: it stops for the bear and for photos, which score more than a resource does."""
    me, board = view.me, view.board
    for action in view.actions[:STRIDE] if view.stage == "move" else ():
        tile = me.tile + action.spaces * me.facing
        if tile == board.bear or board.tiles[tile].site == "photo":
            return action
    return trails_novice(view, random)


SCRIPTS = {
    "trek": {"novice": trek_novice, "gamer": trek_gamer},
    "trails": {"novice": trails_novice, "gamer": trails_gamer},
}
