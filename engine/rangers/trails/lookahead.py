"""Rates each action by playing every way to finish the turn on the real engine, averaged over the die."""

from collections.abc import Callable, Hashable, Sequence

from engine.chance import Chance
from engine.trails import TRAILS
from engine.trails.actions import Action, Exchange, TakePhoto
from engine.trails.components import RESOURCES, Photo
from engine.trails.events import Rolled
from engine.trails.state import State

Judge = Callable[[State, int], float]
"""How good a secret-free position is, in points, for the seat whose turn has just ended."""

UNSEEN = Photo(-1, -1)  # Stands for any photo that the seat has not seen.
_GOOD_PHOTO = 3  # Points and birds together; no photo has more.


class _LoadedDie(Chance):
    """Always rolls the face that it holds in `uses`."""

    def below(self, limit: int) -> int:
        return self.uses


def hide_secrets(state: State, seat: int) -> State:
    """A copy without what the seat cannot see, so that no plan rests on a lucky guess."""
    state = TRAILS.copy(state)
    state.badge_deck = []
    state.photo_deck = [UNSEEN] * len(state.photo_deck)
    state.photo_discards[:-1] = [UNSEEN] * (len(state.photo_discards) - 1)
    for hiker in state.hikers:
        if hiker is not state.hikers[seat]:
            hiker.secret_badge = None
            hiker.photos = [UNSEEN] * len(hiker.photos)
    return state


def play(state: State, action: Action, face: int) -> tuple[State, bool]:
    """The position after an action, and whether it rolled the die, which shows the site on tile `face`."""
    after = TRAILS.copy(state)
    after.chance = _LoadedDie("", face)
    return after, Rolled in map(type, TRAILS.apply(after, action))


class Lookahead:
    """The rest of one turn, as the seat to move sees it."""

    def __init__(self, state: State, judge: Judge) -> None:
        self.seat = state.turn % len(state.hikers)
        self.start = hide_secrets(state, self.seat)
        self.judge = judge
        self.known: dict[Hashable, float] = {}
        self.plain_face = 1 + state.sites.index(RESOURCES[0])

    def rate(self) -> dict[Action, float]:
        return {action: self.after(self.start, action) for action in TRAILS.legal_actions(self.start)}

    def after(self, state: State, action: Action, rolled: bool = False) -> float:
        """The value of an action. A second roll counts as a plain one, or chains would swamp the search."""
        after, rolls = play(state, action, self.plain_face)
        if rolled or not rolls:
            return self.value(after, rolled)
        faces = [
            self.value(after if face == self.plain_face else play(state, action, face)[0], True)
            for face in range(1, len(state.sites) + 1)
        ]
        return (sum(faces) + max(faces)) / (len(faces) + 1)  # The last face is a choice of the others.

    def value(self, state: State, rolled: bool) -> float:
        hiker = state.hikers[self.seat]
        key = (
            (state.stage, hiker.tile, state.bear, len(hiker.badges), hiker.secret_badge),
            (*hiker.resources.values(), *state.tasks, *state.offers.get(hiker.tile, ())),
            tuple(hiker.photos[len(self.start.hikers[self.seat].photos) :]),
        )
        if key not in self.known:
            if state.turn == self.start.turn:
                self.known[key] = max([self.after(state, action, rolled) for action in _worth_trying(state)])
            else:
                self.known[key] = self.judge(state, self.seat)
        return self.known[key]


def _worth_trying(state: State) -> Sequence[Action]:
    """The legal actions, with exchanges before photos and one source for a photo."""
    actions = TRAILS.legal_actions(state)
    if not state.tasks:
        return actions
    if len(state.tasks) > 1 and any(type(action) is Exchange for action in actions):
        source = None
    else:
        good = any(top.points + top.birds >= _GOOD_PHOTO for top in state.photo_discards[-1:])
        source = "discard" if good else "deck"
    return [action for action in actions if type(action) is not TakePhoto or action.source == source]


def best(rated: dict[Action, float]) -> Action:
    return max(rated, key=rated.__getitem__)


def play_turn(
    state: State, judge: Judge, pick: Callable[[dict[Action, float]], Action] = best
) -> tuple[float, State]:
    """Finish a turn in place. Gives what the mover expected of it, and the secret-free position it led to."""
    turn, expected = state.turn, []
    while state.turn == turn:
        lookahead = Lookahead(state, judge)
        rated = lookahead.rate()
        expected.append(max(rated.values()))
        action = pick(rated)
        TRAILS.apply(state, action)
    TRAILS.apply(lookahead.start, action)
    return expected[0], lookahead.start
