"""The easy ranger: one park at a time, and a stone when it lies on the way."""

from random import Random

from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step
from engine.trek.components import HAND_LIMIT, ICON_OF, PLACES, Card
from engine.trek.guesses import best_discard, best_payment, best_trips, trips_to, trips_with
from engine.trek.payments import missing_icons
from engine.trek.routes import distances
from engine.trek.view import SeatView

TRAILS_AN_ICON = 3  # A missing icon looks as much trouble as this many trails.


def easy(view: SeatView, random: Random) -> Action:
    board, here = view.board, view.me.place
    if board.choice == "discard":
        return Discard(best_discard(view))
    if board.choice:
        stones = [place for place in PLACES[here].trails if place in board.stones]
        return Step(random.choice(stones)) if board.choice == "step" and stones else Decline()
    if here in view.targets and (cards := best_payment(view, here)):
        return Camp(cards) if PLACES[here].major else Explore(cards)

    goal = min(view.targets, key=lambda park: _effort_to_visit(view, park))
    wanted = missing_icons(goal, view.hand)
    # Bumping with no action left to explore only gets it bumped back, turn after turn.
    futile = goal in view.occupied and board.actions_left == 1
    if not wanted and not futile and (trip := next(trips_to(view, goal), None)) and trip.can_visit:
        return Move(goal, trip.cards)
    if useful := [card for card in board.row if ICON_OF[card] in wanted]:
        return Draw(random.choice(useful))
    return _stone_on_the_way(view, goal, random) or Draw()


def _effort_to_visit(view: SeatView, park: str) -> int:
    return TRAILS_AN_ICON * len(missing_icons(park, view.hand)) + distances(park)[view.me.place]


def _stone_on_the_way(view: SeatView, goal: str, random: Random) -> Move | None:
    to_goal = distances(goal)
    trips = [
        trip
        for card in _spare_cards(view, goal)
        for trip in trips_with(view, (card,))
        if trip.stone and to_goal[trip.destination] <= max(2, to_goal[view.me.place])
    ]
    if not trips and len(view.hand) >= HAND_LIMIT:
        trips = [trip for trip in best_trips(view) if trip.stone]
    if not trips:
        return None
    trip = random.choice(trips)
    return Move(trip.destination, trip.cards)


def _spare_cards(view: SeatView, goal: str) -> list[Card]:
    icons, cost = [ICON_OF[card] for card in view.hand], PLACES[goal].cost
    return [card for card in view.hand if icons.count(ICON_OF[card]) > cost.count(ICON_OF[card])]
