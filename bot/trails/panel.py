"""Trails' private choices."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.chat.support.presenter import ActionChoice, Buttons, Menu, Names, Panel
from bot.trails import wording
from bot.trails.wording import RESOURCE_EMOJI, amounts, tile_name
from engine.english import counted
from engine.trails.actions import (
    Action,
    Earn,
    Exchange,
    KeepPhoto,
    Move,
    PlaceBear,
    Return,
    TakePhoto,
    TakeResource,
)
from engine.trails.choices import asked_now, badge_cost, lacking
from engine.trails.components import (
    BADGES,
    RESOURCE_LIMIT,
    RESOURCES,
    STRIDE,
    TRAIL_END,
    TRAILHEAD,
    Amounts,
    Site,
    amount_names,
)
from engine.trails.effects import WORDS
from engine.trails.view import SeatView

MOST_RETURN_BUTTONS = 6
_SITE_EMOJI: dict[Site | None, str] = {"exchange": "🔄", "photo": "📷", None: "🏅"}
_SITE_EMOJI.update(RESOURCE_EMOJI.items())


def _site(view: SeatView, tile: int) -> str:
    given, name = view.board.tiles[tile].reward, tile_name(view.board, tile)
    if given and given.gain:
        return f"{name}, take {sum(given.gain.values())}"
    return f"{name}, free" if given and given.task == "free-photo" else name


def _lacks(view: SeatView, badges: Sequence[str | None], change: Amounts) -> list[int]:
    """How many resources each badge would be short of, after a change to the hiker's own."""
    held = {kind: count + change.get(kind, 0) for kind, count in view.me.resources.items()}
    return [sum(lacking(badge, view.me.badges, held).values()) for badge in badges if badge]


def _move(view: SeatView, spaces: int) -> str:
    board, tile = view.board, view.me.tile + spaces * view.me.facing
    notes = [_site(view, tile)]
    if spaces > STRIDE and tile != TRAILHEAD:
        notes.append("uses canteen")
    if tile == board.bear:
        notes.append("meet the bear")
    sun = board.sun_rewards[board.sun] if tile == TRAIL_END and board.sun_tile is not None else None
    if tile in board.offers:
        short = _lacks(view, (*board.offers[tile], view.secret_badge), sun.gain if sun else {})
        if 0 in short:
            notes.append("can earn a badge")
    if sun:
        notes.append(f"sun gives {WORDS[sun.task].brief if sun.task else amounts(sun.gain)}")
    elif tile == TRAILHEAD and (spaces > STRIDE or not view.me.canteen):
        notes.append("uses canteen and refills it" if spaces > STRIDE else "refills canteen")
    return f"{spaces} → {', '.join(notes)}"


def _earnable(view: SeatView) -> list[str]:
    return list(dict.fromkeys(action.badge for action in view.actions if isinstance(action, Earn)))


def _badge_name(view: SeatView, badge_id: str) -> str:
    badge = BADGES[badge_id]
    namesakes = [other for other in _earnable(view) if BADGES[other].name == badge.name]
    return f"{badge.name} ({badge.types[0]})" if len(namesakes) > 1 else badge.name


def describe(view: SeatView, action: Action, names: Names) -> str:
    board = view.board
    match action:
        case Move(spaces):
            return _move(view, spaces)
        case Exchange(give):
            return f"1 {give} → {amount_names(action.gain)}"
        case TakePhoto(source, pay):
            top = board.top_discard
            what = (
                f"take the discard ({wording.photo(top)})"
                if source == "discard" and top
                else "draw 2, keep 1"
            )
            return f"Pay 1 {pay}: {what}" if pay else what.capitalize()
        case KeepPhoto(photo):
            return f"Keep {'AB'[view.drawn.index(photo)]}: {wording.photo(photo)}"
        case TakeResource(resource):
            return f"Take 1 {resource}"
        case PlaceBear(tile):
            return f"Bear to the {_site(view, tile)}"
        case Earn(badge, own_copy):
            cost = {} if view.tasks else badge_cost(badge, view.me.badges)
            where = " from hand" if own_copy or badge not in board.offers[view.me.tile] else ""
            price = amount_names(cost) if any(cost.values()) else "free"
            return f"Earn {_badge_name(view, badge)}{where} · {price}"
        case Return(resources):
            return f"Return {amount_names(Counter(resources))}"
    if view.tasks:
        return "Skip both" if len(asked_now(view.tasks)) > 1 else "Skip"
    return "End my turn"


def _emoji(view: SeatView, action: Action) -> str | None:
    match action:
        case Move(spaces):
            tile = view.me.tile + spaces * view.me.facing
            site = view.board.tiles[tile].site
            return "🐻" if tile == view.board.bear else _SITE_EMOJI[site]
        case TakeResource(resource) | Exchange(resource):
            return RESOURCE_EMOJI[resource]
    return {TakePhoto: "📷", KeepPhoto: "📷", PlaceBear: "🐻", Earn: "🏅"}.get(type(action))


def _prompt(view: SeatView) -> str:
    if view.stage == "move":
        return (
            "**Hike the last tile** of the trail."
            if len(view.actions) == 1
            else "**Choose how far to hike.**"
        )
    if view.drawn:
        return "**Keep one photo.** The other goes face up on the discard pile."
    if view.stage == "limit":
        extra = counted(sum(view.me.resources.values()) - RESOURCE_LIMIT, "resource")
        return f"**Return {extra}:** you can carry only {RESOURCE_LIMIT}."
    tasks = asked_now(view.tasks)
    asks = [
        WORDS[task].ask + (" You get two." if count > 1 else "") for task, count in Counter(tasks).items()
    ]
    if len(asks) > 1:
        asks.append("You can do both, in either order.")
    badges = [f"-# {_badge_name(view, badge)}: {wording.badge_benefits(badge)}" for badge in _earnable(view)]
    return "\n".join([" ".join(asks) or "**Earn a badge**, or end your turn.", *badges])


def _returns(view: SeatView) -> list[Action]:
    """The best guess first: what leaves the badges ahead nearest to being paid for."""
    ahead = (*view.board.offers[TRAIL_END if view.me.facing > 0 else TRAILHEAD], view.secret_badge)

    def setback(action: Return) -> list[int]:
        return sorted(_lacks(view, ahead, {kind: -action.resources.count(kind) for kind in RESOURCES}))

    return [*sorted((action for action in view.actions if isinstance(action, Return)), key=setback)]


def _kind(choice: ActionChoice) -> object:
    return choice.action.source if isinstance(choice.action, TakePhoto) else type(choice.action)


def panel(view: SeatView, names: Names) -> Panel:
    choices = [
        ActionChoice(
            describe(view, action, names), action, _emoji(view, action), stressed=isinstance(action, Earn)
        )
        for action in _returns(view) or view.actions
    ]
    if view.stage == "limit" and len(choices) > MOST_RETURN_BUTTONS:
        return Panel(_prompt(view), [Buttons(choices[:1]), Menu("Or return something else", choices[1:])])
    return Panel(_prompt(view), [Buttons(list(group)) for _, group in groupby(choices, _kind)])


def obvious(view: SeatView) -> Action | None:
    """Of two photos, the one that is no worse in points or in birds."""
    for photo in view.drawn:
        if all(photo.points >= other.points and photo.birds >= other.birds for other in view.drawn):
            return KeepPhoto(photo)
    return None
