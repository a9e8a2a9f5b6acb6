"""Rates each action by playing every way to finish the turn on the real engine, averaged over the die."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from engine.chance import Chance
from engine.rangers.value import Value, mean
from engine.trails import TRAILS
from engine.trails.actions import Action, Exchange, TakePhoto
from engine.trails.components import RESOURCES, Photo
from engine.trails.events import Rolled
from engine.trails.state import State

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
    """Every way to finish one turn, as the seat to move sees it.

    The positions in which the turn can end are gathered first, so that a network can judge them in one batch.
    """

    def __init__(self, state: State) -> None:
        self.seat = state.turn % len(state.hikers)
        self.ends: list[State] = []
        self._start = hide_secrets(state, self.seat)
        self._plain_face = 1 + state.sites.index(RESOURCES[0])
        # Each node comes after those that it leads to: how to combine their values, and their numbers.
        self._nodes: list[tuple[Callable[[list[Value]], Value], list[int]] | None] = []  # None is an end.
        self._numbers: dict[Hashable, int] = {}
        self._first = {action: self._after(self._start, action) for action in TRAILS.legal_actions(state)}

    def rate(self, of_ends: Iterator[Value]) -> dict[Action, Value]:
        """The value of each legal action, taking one value from `of_ends` for each of `ends`."""
        values: list[Value] = []
        for node in self._nodes:
            values.append(node[0]([values[number] for number in node[1]]) if node else next(of_ends))
        return {action: values[number] for action, number in self._first.items()}

    def rate_by(self, points: Callable[[State, int], float]) -> dict[Action, float]:
        """The same by a rule of thumb, which has a worth in points but no chance of winning."""
        rated = self.rate((points(end, self.seat), 0) for end in self.ends)
        return {action: worth for action, (worth, _) in rated.items()}

    def _after(self, state: State, action: Action, rolled: bool = False) -> int:
        """An action's node. A second roll counts as a plain one, or chains would swamp the search."""
        after, rolls = play(state, action, self._plain_face)
        if rolled or not rolls:
            return self._node(after, rolled)
        faces = [
            self._node(after if face == self._plain_face else play(state, action, face)[0], True)
            for face in range(1, len(state.sites) + 1)
        ]
        self._nodes.append((_mean_of_roll, faces))
        return len(self._nodes) - 1

    def _node(self, state: State, rolled: bool) -> int:
        hiker = state.hikers[self.seat]
        key = (
            (state.stage, hiker.tile, state.bear, len(hiker.badges), hiker.secret_badge),
            (*hiker.resources.values(), *state.tasks, *state.offers.get(hiker.tile, ())),
            tuple(hiker.photos[len(self._start.hikers[self.seat].photos) :]),
        )
        if key not in self._numbers:
            if state.turn == self._start.turn:
                onward = [self._after(state, action, rolled) for action in _worth_trying(state)]
                self._nodes.append((max, onward))
            else:
                self._nodes.append(None)
                self.ends.append(state)
            self._numbers[key] = len(self._nodes) - 1
        return self._numbers[key]


def _mean_of_roll(sites: list[Value]) -> Value:
    return mean([*sites, max(sites)])  # The last face is a choice of the others.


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
