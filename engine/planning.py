"""Playing one's own turns ahead, and checking later that they still do what they did.

Everything here starts from one seat's view, so a plan can neither show nor depend on anything hidden.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from engine.game import A, Refused, S, V

Promise = dict[str, int]
"""What an action does, in phrases that follow "it would". Gains are above zero; costs and risks below."""

FINAL_ROUND, STARTS_FINAL_ROUND = "be played in the final round", "start the final round"


class Unanswered(Refused):
    """The game asks something other than what the planned action answers."""

    def __init__(self) -> None:
        super().__init__("a choice came up that the plan does not answer.")


class Forecast(ABC, Generic[S, A, V]):
    """A seat's coming turns, as if nobody else moved and with chance left unresolved."""

    preferences: ClassVar[Mapping[str, str]] = {}
    """Standing answers to what chance will ask, by id, with their labels. The first is the default."""

    caveat: ClassVar[str] = ""
    """What the labels of a plan do not promise."""

    state: S
    """A stand-in for the game. What the seat cannot know is made up, and `view` leaves that out."""

    choosing: bool
    """Whether the turn in hand has a choice that can be planned."""

    needs_preference = False
    """Whether anything played so far will need one of the `preferences`."""

    @abstractmethod
    def __init__(self, view: V) -> None:
        """Start at the seat's next turn, or where it stands if it is to move."""

    @staticmethod
    @abstractmethod
    def has_turn_left(view: V) -> bool:
        """Whether the seat will move again, or is moving now."""

    @abstractmethod
    def view(self) -> V: ...

    @abstractmethod
    def play(self, action: A) -> Promise:
        """Play an action, or raise Refused with why it cannot be."""

    @abstractmethod
    def next_turn(self) -> None:
        """Go on to the seat's following turn, if this one is complete and there will be another."""

    def adapt(self, action: A, promise: Promise) -> A | None:
        """The planned action as it must be given now, or None if what it answered is no longer asked."""
        return action

    @staticmethod
    def answer(view: V, preference: str) -> A | None:
        """What a preference says to a question that chance has raised in the real game."""
        return None


AnyForecast = Forecast[Any, Any, Any]


def broken(promised: Promise, now: Promise) -> str | None:
    """How an action is worse than was promised, if it is. Being better breaks nothing."""
    for phrase in promised | now:
        was = promised.get(phrase, 0)
        if now.get(phrase, 0) < was:
            return f"it would {'no longer' if was > 0 else 'now'} {phrase}."
    return None


def first_problem(forecast: Forecast[S, A, V], steps: Sequence[tuple[A, Promise]]) -> str | None:
    """Play the rest of a planned turn, and say why it no longer holds, if it does not.

    A question that comes up along the way is no problem yet: the turn is played as far as that.
    """
    for planned, promised in steps:
        if not forecast.choosing:
            problem = broken(promised, {})
        elif (action := forecast.adapt(planned, promised)) is None:
            continue
        else:
            try:
                problem = broken(promised, forecast.play(action))
            except Unanswered:
                return None
            except Refused as refusal:
                problem = str(refusal)
        if problem:
            return problem
    return None
