"""Says why an action is good, by what the ranger goes on to do. It holds whatever is drawn or rolled."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.english import counted, listed
from engine.rangers.trails.candidates import Haul, hauls, missing, shortfall
from engine.rangers.trails.intent import Intent, intent_of
from engine.rangers.trails.lookahead import hide_secrets, play
from engine.trails import TRAILS
from engine.trails.actions import Action, Earn, Exchange, KeepPhoto, Move, PlaceBear, Return, Skip, TakePhoto
from engine.trails.choices import badge_cost
from engine.trails.components import (
    BADGES,
    RESOURCE_LIMIT,
    RESOURCES,
    STRIDE,
    TRAIL_END,
    TRAILHEAD,
    TROPHY_POINTS,
    Amounts,
    Effect,
    Photo,
    Reward,
    Task,
    amount_names,
)
from engine.trails.effects import WORDS
from engine.trails.scoring import badge_values
from engine.trails.state import State
from engine.trails.view import SeatView

_ENDS = {TRAILHEAD: "the Trailhead", TRAIL_END: "Trail End"}
_TIMES = {1: "", 2: " twice", 3: " three times"}
_PHOTOS_FOR = {"photo": 1, "free-photo": 1, "two-photos": 2}
_WITHIN_SIGHT = 2  # A badge that lacks more resources than this is no reason for anything.


def explain(view: SeatView, action: Action) -> str:
    return reason(view, action, intent_of(view, action))


def reason(view: SeatView, action: Action, intent: Intent) -> str:
    words = _Adviser(view, intent).on(action)
    return f"{words[0].upper()}{words[1:]}."


def _names(badges: Iterable[str]) -> str:
    copies = Counter(BADGES[badge].name for badge in badges)
    return listed([name + _TIMES[count] for name, count in copies.items()])


class _Adviser:
    def __init__(self, view: SeatView, intent: Intent) -> None:
        self.intent = intent
        self.view, self.board, self.me = view, view.board, view.me
        self.state = hide_secrets(TRAILS.sample(view, Random(0)), view.seat)
        self.held = self.me.resources
        self.photos = self.board.photo_deck_size + self.board.photo_discard_size
        self.next_end = TRAIL_END if self.me.facing > 0 else TRAILHEAD
        # The end whose badges resources are for; on a last turn there is none left to reach.
        self.here = view.stage in ("sun", "badges")
        self.end = self.me.tile if self.here else None if self.board.final_round else self.next_end

    def on(self, action: Action) -> str:
        match action:
            case Move(spaces):
                tile = self.me.tile + spaces * self.me.facing
                return self.arrival(tile, spaces) if tile in _ENDS else self.site(tile, moving=True)
            case PlaceBear(tile):
                return self.site(tile, moving=False)
            case TakePhoto():
                return self.photo_source(action)
            case KeepPhoto(photo):
                return self.photo_kept(photo)
            case Earn(badge):
                return self.badge(badge)
            case Skip():
                if self.here and not self.view.tasks:
                    self.here, self.end = False, None if self.board.final_round else self.next_end
                return self.saving(self.held) or "passing leaves your pack as it is"
            case Return():
                return (
                    self.saving(self.pack_after(self.state, action))
                    or f"a pack holds only {RESOURCE_LIMIT} resources"
                )
        pack = self.pack_after(self.state, action)
        gain = "it turns one resource into two" if type(action) is Exchange else "it adds to your pack"
        return self.progress(pack, "that") or gain

    def pack_after(self, state: State, action: Action) -> Amounts:
        return play(state, action, face=1)[0].hikers[self.view.seat].resources

    def plus(self, gain: Amounts) -> Amounts:
        return {kind: count + gain.get(kind, 0) for kind, count in self.held.items()}

    def perk(self, name: Task | Effect | None, pack: Amounts) -> str | None:
        """A task or a badge's effect in words, if the hiker could use it."""
        costs = name in ("exchange", "night-exchange", "photo")
        if not name or self.photos < _PHOTOS_FOR.get(name, 0) or (costs and not any(pack.values())):
            return None
        return WORDS[name].gift or None

    def reward(self, reward: Reward) -> str | None:
        return amount_names(reward.gain) if reward.gain else self.perk(reward.task, self.held)

    def goals(self, end: int | None, pack: Amounts) -> dict[Haul, int]:
        """The intended badges at an end that are within sight, alone or together, and what they lack."""
        if end is None:
            return {}
        held, reach = tuple(pack.values()), (*self.board.offers[end], self.view.secret_badge)
        intended = [
            haul for haul in hauls(reach, self.me.badges) if Counter(haul.badges) <= self.intent.likely
        ]
        lacks = {haul: missing(shortfall(haul.need, held)) for haul in intended}
        if not self.here:
            lacks = {haul: lack for haul, lack in lacks.items() if sum(haul.need) <= RESOURCE_LIMIT}
        return {haul: lack for haul, lack in lacks.items() if lack <= _WITHIN_SIGHT}

    def nearest(self, goals: dict[Haul, int]) -> tuple[str, int]:
        """The names of the richest goal that lacks nothing, or else of the most promising, and its lack."""
        haul = max(goals, key=lambda haul: (not goals[haul], haul.worth / (1 + goals[haul])))
        return _names(haul.badges), goals[haul]

    def place(self) -> str:
        return "right here" if self.here else f"at {_ENDS[self.next_end]}"

    def nearer(self, pack: Amounts) -> dict[Haul, int]:
        """The goals that this pack is closer to than the present one."""
        before, goals = self.goals(self.end, self.held), self.goals(self.end, pack)
        return {haul: lack for haul, lack in goals.items() if lack < before.get(haul, lack + 1)}

    def trade(self, task: Task | None) -> str | None:
        if task not in ("exchange", "night-exchange"):
            return None
        state = TRAILS.copy(self.state)
        state.stage, state.tasks = "site", [task]
        packs = [self.pack_after(state, action) for action in TRAILS.legal_actions(state)]
        ready = {haul: 0 for pack in packs for haul, lack in self.nearer(pack).items() if not lack}
        if not ready:
            return None
        return f"a trade there can get you enough for {self.nearest(ready)[0]} {self.place()}"

    def progress(self, pack: Amounts, subject: str) -> str | None:
        nearer = {haul: lack for haul, lack in self.nearer(pack).items() if not (lack and self.here)}
        if not nearer:
            return None
        names, lack = self.nearest(nearer)
        if lack:
            return f"with {subject} you are {counted(lack, 'resource')} short of {names} {self.place()}"
        return f"with {subject} you can afford {names} {self.place()}"

    def saving(self, pack: Amounts) -> str | None:
        goals = self.goals(self.end, pack)
        if not goals or not any(pack.values()):
            return None
        names, lack = self.nearest(goals)
        if not lack:
            return f"what you keep pays for {names} {self.place()}"
        if self.here:
            return None
        return f"what you keep is {counted(lack, 'resource')} short of {names} {self.place()}"

    def arrival(self, end: int, spaces: int) -> str:
        sun = self.board.sun_rewards[self.board.sun :] if end == TRAIL_END else ()
        gains = []
        if self.intent.sure:
            gains.append(f"lets you earn {_names(self.intent.sure.elements())}")
        if len(sun) == 1:
            gains.append("hands you the sun, so that everyone else has just one more turn")
        elif sun and (bonus := self.reward(sun[0])):
            gains.append(f"gives you {bonus} from the sun")
        elif end == TRAILHEAD and not self.board.final_round and (spaces > STRIDE or not self.me.canteen):
            gains.append("refills your canteen")
        if gains:
            return f"{_ENDS[end]} {' and '.join(gains)}"
        if self.board.final_round:
            return "it ends your hike"
        return f"{_ENDS[end]} turns you round for a new stretch"

    def site(self, tile: int, *, moving: bool) -> str:
        reward = self.board.tiles[tile].reward
        assert reward
        gift = self.reward(reward)
        bear = moving and tile == self.board.bear
        found = f"the {amount_names(reward.gain).removeprefix('1 ')} there"
        if why := self.trade(reward.task) or self.progress(self.plus(reward.gain), found):
            return f"{why}, and the bear adds a wildlife roll" if bear else why
        if bear:
            return f"the bear is there, so you get {f'{gift} and ' if gift else ''}a wildlife roll"
        if gift:
            return f"that site gives you {gift}"
        return f"it takes you closer to {_ENDS[self.next_end]}" if moving else "the bear has to go somewhere"

    def photo_source(self, action: TakePhoto) -> str:
        top = self.board.top_discard
        if top and action.source == "discard":
            parts = [counted(n, noun) for n, noun in ((top.points, "point"), (top.birds, "bird")) if n]
            why = f"the discard is a sure {' and '.join(parts)}"
        elif self.photos > 1:
            why = "drawing lets you keep the better of two photos"
        else:
            why = "it is the last photo"
        if action.pay:
            goals = self.goals(self.end, self.plus({action.pay: -1}))
            if 0 in goals.values():
                why += f", and you can still afford {self.nearest(goals)[0]} {self.place()}"
        return why

    def photo_kept(self, photo: Photo) -> str:
        first, second = self.view.drawn
        other = second if photo == first else first
        points, birds = photo.points - other.points, photo.birds - other.birds
        edges = []
        if points > 0:
            edges.append(f"is worth {counted(points, 'more point')}")
        if birds > 0:
            edges.append(f"has {counted(birds, 'more bird')} towards the {TROPHY_POINTS}-point trophy")
        return f"it {' and '.join(edges)}" if edges else "it leaves the other photo on the discard pile"

    def badge(self, badge_id: str) -> str:
        badge, earned = BADGES[badge_id], self.me.badges
        points = sum(badge_values((*earned, badge_id))) - sum(badge_values(earned))
        free = bool(self.view.tasks)
        cost = {} if free else badge_cost(badge_id, earned)
        pack = self.plus({kind: badge.gain.get(kind, 0) - cost.get(kind, 0) for kind in RESOURCES})
        others = [other for other in (*self.board.offers[self.me.tile], self.view.secret_badge) if other]
        others.remove(badge_id)
        gains = [counted(points, "point") + ("" if any(cost.values()) else " for nothing")]
        if badge.birds:
            gains.append(counted(badge.birds, "bird"))
        if badge.gain:
            gains.append(amount_names(badge.gain))
        effect = "free-photo" if badge.effect == "sunshine" and self.board.final_round else badge.effect
        if (perk := self.perk(effect, pack)) and (others or effect != "free-badge"):
            gains.append(perk)
        why = f"it brings you {listed(gains)}"
        if self.intent.sure and effect != "free-badge":
            why += f", and lets you earn {_names(self.intent.sure.elements())} too"
        return why
