"""What each game provides to be played in Discord. `bot.<game>.presenter.PRESENTER` is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, NamedTuple

from discord import app_commands
from PIL.Image import Image

from bot.chat.support.matching import Finder
from bot.drawing.people import Person
from engine.game import A, B, BaseAction, E, V

Names = Sequence[str]


class ActionChoice(NamedTuple):
    label: str
    action: BaseAction
    emoji: str | None = None
    detail: str | None = None  # Shown in menus alone.
    stressed: bool = False


class Buttons(NamedTuple):
    choices: Sequence[ActionChoice]


class Menu(NamedTuple):
    placeholder: str
    choices: Sequence[ActionChoice]


class Picker(NamedTuple):
    """Several things to tick at once, each a label and an emoji. The game gets their positions."""

    placeholder: str
    things: Sequence[tuple[str, str]]
    least: int
    most: int


class Panel(NamedTuple):
    prompt: str
    groups: Sequence[Buttons | Menu | Picker]


class Entry(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True)
class Presenter(Generic[A, E, B, V]):
    emoji: str
    how_to_play: str
    glossary: Finder[Entry]
    add_commands: Callable[[app_commands.Group], None]

    draw_board: Callable[[B, Sequence[Person], Sequence[E]], Image]
    draw_hand: Callable[[V, Sequence[Person]], Image]

    recap: Callable[[Sequence[E], Names], str]
    """One turn's events as a friend would tell them."""

    phase: Callable[[B], str]
    """How far the game has got, in a few words."""

    summary: Callable[[B, Names], str]
    """What a phone cannot show of the board until it is tapped."""

    board_text: Callable[[B, Names], str]
    """Everything that changes on the board, in words."""

    hand_text: Callable[[V], str]
    describe: Callable[[V, A, Names], str]
    panel: Callable[[V, Names], Panel]

    map_text: str = ""
    """What never changes on the board, in words."""

    picked: Callable[[V, Names, Sequence[int]], A | Panel] | None = None
    """What ticking things in a Picker leads to."""

    obvious: Callable[[V], A | None] = lambda view: None
    """The answer to a follow-up choice that has only one sensible answer, and so is not asked."""

    private_turns: bool = False
    """How far a turn has got can betray a secret, so others see it only once it is over."""


AnyPresenter = Presenter[Any, Any, Any, Any]


def presenter_for(game: str) -> AnyPresenter:
    presenter: AnyPresenter = import_module(f"bot.{game}.presenter").PRESENTER
    return presenter
