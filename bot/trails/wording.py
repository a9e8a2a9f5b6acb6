"""Trails in words: recaps, the board and the hand."""

from collections.abc import Mapping, Sequence

from bot.chat.support.presenter import Names
from bot.chat.support.text import story
from engine.english import counted, listed
from engine.trails import events
from engine.trails.choices import lacking
from engine.trails.components import (
    BADGES,
    TRAIL_END,
    TRAILHEAD,
    Amounts,
    Photo,
    Resource,
    Reward,
    Site,
    amount_names,
)
from engine.trails.effects import WORDS
from engine.trails.events import Event
from engine.trails.view import Board, SeatView

RESOURCE_EMOJI: dict[Resource, str] = {"acorn": "🌰", "leaf": "🍃", "rock": "🪨"}


def spot(tile: int, site: Site | None) -> str:
    return f"{site.capitalize()} site" if site else "Trailhead" if tile == TRAILHEAD else "Trail End"


def the_spot(tile: int, site: Site | None) -> str:
    return spot(tile, site) if tile == TRAIL_END else f"the {spot(tile, site)}"


def tile_name(board: Board, tile: int) -> str:
    return spot(tile, board.tiles[tile].site)


def reward(given: Reward) -> str:
    return WORDS[given.task].rule if given.task else amount_names(given.gain)


def photo(card: Photo) -> str:
    points = counted(card.points, "point")
    return f"{points}, {counted(card.birds, 'bird')}" if card.birds else points


def amounts(resources: Mapping[Resource, int]) -> str:
    """Resources inside a sentence."""
    return listed(amount_names({kind: count}) for kind, count in resources.items() if count) or "nothing"


def badge_benefits(badge_id: str) -> str:
    badge = BADGES[badge_id]
    benefits = [counted(n, noun) for n, noun in ((badge.points, "point"), (badge.birds, "bird")) if n]
    if badge.gain:
        benefits.append(f"gain {amounts(badge.gain)}")
    if badge.effect:
        benefits.append(WORDS[badge.effect].rule)
    return ", ".join(benefits)


def badge_text(badge_id: str) -> str:
    badge = BADGES[badge_id]
    return (
        f"{badge.name} ({listed(badge.types)} type; costs {amounts(badge.cost)}; {badge_benefits(badge_id)})"
    )


def _emoji(resources: Amounts) -> str:
    return "".join(RESOURCE_EMOJI[kind] * count for kind, count in resources.items())


def _paid(kind: Resource | None) -> str:
    return f"paid 1 {kind} for" if kind else "took"


def _earned(event: events.Earned) -> str:
    badge = BADGES[event.badge]
    deed = f"earned {badge.name}"
    if event.from_hand:
        deed += " from hand"
    if not any(event.paid.values()):
        deed += " at no cost"
    worth = [counted(badge.points, "point")] if badge.points else []
    if badge.gain:
        worth.append(amounts(badge.gain))
    return f"{deed} for {listed(worth)}" if worth else deed


def _bear(event: events.BearMoved, previous: Event | None, hiker: int | None) -> str:
    there = the_spot(event.tile, event.site)
    if event.tile == hiker:
        return "got a second go there from the bear"
    if event.tile == event.origin:
        return f"found the bear at {there}"
    chosen = not (isinstance(previous, events.Rolled) and previous.face)
    return f"{'led' if chosen else 'followed'} the bear to {there}"


def recap(turn: Sequence[Event], names: Names) -> str:
    deeds: list[str] = []
    asides: list[str] = []
    previous: Event | None = None
    hiker = next((event.tile for event in turn if isinstance(event, events.Moved)), None)
    for event in turn:
        match event, previous:
            case events.Moved(tile=tile, site=site, canteen=canteen), _:
                deeds.append(
                    f"{'drained the canteen to reach' if canteen else 'hiked to'} {the_spot(tile, site)}"
                )
            case events.Gained(resources=gained), events.SunBonus():
                deeds.append(f"got {amounts(gained)} from the sun")
            case events.Gained(resources=gained), events.Moved() | events.BearMoved():
                deeds[-1] += f" for {amounts(gained)}"
            case events.Gained(), events.Earned(badge=badge) if BADGES[badge].gain:
                pass  # Told with the badge.
            case events.Gained(resources=gained), _:
                deeds.append(f"picked up {amounts(gained)}")
            case events.Exchanged(gave=gave, took=took), _:
                deeds.append(f"traded 1 {gave} for {amounts(took)}")
            case events.BearMoved() as bear, _:
                deeds.append(_bear(bear, previous, hiker))
            case events.DrewPhotos(paid=paid), _:
                deeds.append(f"{_paid(paid)} a photo")
            case events.TookDiscard(paid=paid, photo=card), _:
                deeds.append(f"{_paid(paid)} the discarded photo ({photo(card)})")
            case events.KeptPhoto(photo=card), _:
                deeds[-1] += f" ({photo(card)})"
            case events.DiscardedPhoto(photo=card), events.KeptPhoto():
                asides.append(f"You discarded the other photo ({photo(card)}).")
            case events.Refilled(), events.Moved(canteen=drained):
                deeds[-1] += f" and refilled {'it' if drained else 'the canteen'}"
            case events.Earned() as earned, _:
                deeds.append(_earned(earned))
            case events.Skipped(task="place-bear"), _:
                deeds.append("let the bear be")
            case events.Skipped(task=task, possible=possible), _:
                deeds.append(f"{'passed on' if possible else 'had to skip'} {WORDS[task].thing}")
            case events.Returned(resources=returned), _:
                deeds.append(f"left {amounts(returned)} behind")
            case events.Dusk(site=site), _:
                asides.append(f"Night fell on the {site.capitalize()} site.")
            case events.TookSun(), _:
                asides.append("The sun went down, leaving everyone else **one last turn**.")
            case events.BadgeDealt(badge=badge), _:
                asides.append(f"Your new secret badge is {BADGES[badge].name}.")
        previous = event
    if offered := [BADGES[event.badge].name for event in turn if isinstance(event, events.BadgeOffered)]:
        asides.insert(0, f"{listed(offered)} {'is' if len(offered) == 1 else 'are'} now on offer.")
    return story(names[turn[0].seat], deeds, asides) if turn else ""


def phase(board: Board) -> str:
    if board.outcome:
        return "night has fallen"
    left = len(board.sun_rewards) - board.sun
    return f"{counted(left, 'sun stop')} left" if left else "**final round**"


def summary(board: Board, names: Names) -> str:
    ends = []
    for end, offer in board.offers.items():
        badges = ", ".join(f"{BADGES[badge].name} {_emoji(BADGES[badge].cost)}" for badge in offer if badge)
        ends.append(f"{tile_name(board, end)}: {badges or 'no badges'}")
    points = " · ".join(f"{name} {score}" for name, score in zip(names, board.scores, strict=True))
    return f"-# {' · '.join(ends)}\n-# Points{'' if board.outcome else ' without photos'}: {points}"


def board_text(board: Board, names: Names) -> str:
    sites = [
        f"{number} {tile_name(board, number)} ({'night' if tile.night else 'day'}: {reward(tile.reward)})"
        for number, tile in enumerate(board.tiles)
        if tile.reward
    ]
    lines = [f"The trail: {TRAILHEAD} Trailhead, {', '.join(sites)}, {TRAIL_END} Trail End."]
    lines.append(f"The bear is on tile {board.bear}, {tile_name(board, board.bear)}.")
    for name, score, player in zip(names, board.scores, board.players, strict=True):
        facing = "Trail End" if player.facing > 0 else "Trailhead"
        earned = ", ".join(f"{BADGES[b].name} ({'/'.join(BADGES[b].types)})" for b in player.badges)
        lines.append(
            f"{name}: on tile {player.tile}, {tile_name(board, player.tile)}, facing {facing}; "
            f"canteen {'full' if player.canteen else 'empty'}; has {amount_names(player.resources)}; "
            f"{counted(score, 'point')}, {counted(player.photo_count, 'photo')}, "
            f"{counted(player.birds, 'bird')}; badges: {earned or 'none'}."
        )
    for end, offer in board.offers.items():
        badges = listed(map(badge_text, filter(None, offer)))
        lines.append(f"Badges at {the_spot(end, None)}: {badges or 'none'}.")
    ahead = "; ".join(map(reward, board.sun_rewards[board.sun :]))
    lines.append(f"The sun's bonuses, next first: {ahead}." if ahead else "The sun has set.")
    top = photo(board.top_discard) if board.top_discard else "none"
    return "\n".join([*lines, f"Top photo discard: {top}. Photo deck: {board.photo_deck_size}."])


def hand_text(view: SeatView) -> str:
    me = view.me
    lines = [f"You carry {amounts(me.resources)}. Your canteen is {'full' if me.canteen else 'empty'}."]
    if view.secret_badge and not view.board.outcome:
        short = lacking(view.secret_badge, me.badges, me.resources)
        status = f"You lack {amounts(short)}" if short else "You can pay for it at either end"
        badge = BADGES[view.secret_badge]
        lines.append(
            f"-# Your secret badge is {badge.name}, of {listed(badge.types)} type: "
            f"{badge_benefits(view.secret_badge)}. It costs {amounts(badge.cost)}. {status}."
        )
    if view.photos:
        worth = Photo(sum(card.points for card in view.photos), sum(card.birds for card in view.photos))
        lines.append(f"-# On your {counted(len(view.photos), 'photo')}: {photo(worth)}.")
    return "\n".join(lines)
