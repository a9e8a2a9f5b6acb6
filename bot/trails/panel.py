"""Trails' private choices."""

from collections import Counter
from itertools import groupby

from bot.chat.presenter import Buttons, Choice, Menu, Names, Panel
from bot.chat.text import listed
from bot.trails import wording
from bot.trails.wording import RESOURCE_EMOJI, TASKS, tile_name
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
from engine.trails.choices import asked_now, badge_cost
from engine.trails.components import BADGES, RESOURCE_LIMIT, RESOURCES, STRIDE, TRAILHEAD, Site, amount_names
from engine.trails.view import SeatView

MOST_BUTTONS = 15
_SITE_EMOJI: dict[Site | None, str] = {"exchange": "🔄", "photo": "📷", None: "🏅"}
_SITE_EMOJI.update(RESOURCE_EMOJI.items())


def _move(view: SeatView, spaces: int) -> str:
    board, tile = view.board, view.me.tile + spaces * view.me.facing
    notes = [tile_name(board, tile)]
    if given := board.tiles[tile].reward:
        notes.append(wording.reward(given))
    elif tile == TRAILHEAD:
        notes.append("refill")
    elif board.sun_tile is not None:
        notes.append(f"sun gives {wording.reward(board.sun_rewards[board.sun])}")
    notes += ["meet the bear"] * (tile == board.bear) + ["uses canteen"] * (spaces > STRIDE)
    return f"{spaces} → {', '.join(notes)}"


def describe(view: SeatView, action: Action, names: Names) -> str:
    board = view.board
    match action:
        case Move(spaces):
            return _move(view, spaces)
        case Exchange(give, take):
            took = amount_names({take: 2} if take else {kind: 1 for kind in RESOURCES if kind != give})
            return f"1 {give} → {took}"
        case TakePhoto(source, pay):
            top = board.top_discard
            what = (
                f"Take the discard ({wording.photo(top)})"
                if source == "discard" and top
                else "Draw 2, keep 1"
            )
            return what + f" · pay 1 {pay}" * bool(pay)
        case KeepPhoto(photo):
            return f"Keep {'AB'[view.drawn.index(photo)]}: {wording.photo(photo)}"
        case TakeResource(resource):
            return f"Take 1 {resource}"
        case PlaceBear(tile):
            given = board.tiles[tile].reward
            return f"Bear to the {tile_name(board, tile)}" + (f", {wording.reward(given)}" if given else "")
        case Earn(badge):
            price = "free" if view.tasks else amount_names(badge_cost(badge, view.me.badges))
            return f"Earn {BADGES[badge].name} · {price} · {wording.badge_benefits(badge)}"
        case Return(resources):
            return f"Return {amount_names(Counter(resources))}"
    return "Skip" if view.tasks else "End my turn"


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
        return "**Choose how far to hike.**"
    if view.drawn:
        return "**Keep one photo.** The other goes face up on the discard pile."
    if view.tasks:
        return f"**Yours to take or skip:** {listed(TASKS[task] for task in asked_now(view.tasks))}."
    if view.stage == "badges":
        return "**Earn a badge**, or end your turn."
    return f"**Choose what to return**: you can carry {RESOURCE_LIMIT} resources."


def panel(view: SeatView, names: Names) -> Panel:
    choices = [
        Choice(describe(view, action, names), action, _emoji(view, action), stressed=isinstance(action, Earn))
        for action in view.actions
    ]
    if len(choices) > MOST_BUTTONS:
        return Panel(_prompt(view), [Menu("Choose…", choices)])
    # Exchanges get rows of their own, apart from the photos that the bear may add.
    groups = [
        list(group) for _, group in groupby(choices, lambda choice: isinstance(choice.action, Exchange))
    ]
    return Panel(_prompt(view), [Buttons(group) for group in groups])
