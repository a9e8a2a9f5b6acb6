"""What the public and each seat may know."""

from itertools import chain
from random import Random

from msgspec import Struct

from engine.chance import Chance
from engine.game import Outcome
from engine.trek.components import COLOURS, DECK, PARKS, Cards, Colour
from engine.trek.payments import without
from engine.trek.scoring import banked, score
from engine.trek.state import PendingChoice, State, Trekker, to_move


class Player(Struct, frozen=True):
    place: str
    hand_size: int
    stones: dict[Colour, int]
    parks: tuple[str, ...]
    camps: tuple[str, ...]
    known: Cards = ()  # The cards in hand that were taken face up.


class Board(Struct, frozen=True):
    players: tuple[Player, ...]
    stones: dict[str, Colour]
    row: Cards
    deck_size: int
    discards: Cards
    parks: tuple[str, ...]
    next_park: str
    majors: tuple[str, ...]
    turn: int
    to_move: int | None
    actions_left: int
    choice: PendingChoice | None
    final_round: bool
    scores: tuple[int, ...]  # Without stone bonuses until the end.
    outcome: Outcome | None

    @property
    def round(self) -> int:
        return (self.turn - (self.to_move is None)) // len(self.players) + 1


class SeatView(Struct, frozen=True):
    board: Board
    seat: int
    hand: Cards

    @property
    def me(self) -> Player:
        return self.board.players[self.seat]

    @property
    def stepping(self) -> bool:
        """This seat is being asked about its free step."""
        return self.board.choice == "step" and self.board.to_move == self.seat

    @property
    def occupied(self) -> list[str]:
        return [player.place for seat, player in enumerate(self.board.players) if seat != self.seat]

    @property
    def targets(self) -> list[str]:
        """The open parks, and the major parks where this seat has yet to camp."""
        return [*self.board.parks, *(park for park in self.board.majors if park not in self.me.camps)]


def board(state: State) -> Board:
    outcome = score(state) if state.over else None
    return Board(
        players=tuple(
            Player(
                t.place,
                len(t.hand),
                {c: t.stones[c] for c in COLOURS},
                tuple(t.parks),
                tuple(t.camps),
                tuple(t.known),
            )
            for t in state.trekkers
        ),
        stones=state.stones.copy(),
        row=tuple(state.row),
        deck_size=len(state.deck),
        discards=tuple(state.discards),
        parks=tuple(state.parks),
        next_park=state.park_deck[-1],
        majors=state.majors,
        turn=state.turn,
        to_move=to_move(state),
        actions_left=state.actions_left,
        choice=state.choice,
        final_round=state.final_round,
        scores=outcome.totals if outcome else tuple(map(sum, zip(*banked(state).values(), strict=True))),
        outcome=outcome,
    )


def view(state: State, seat: int) -> SeatView:
    return SeatView(board(state), seat, tuple(state.trekkers[seat].hand))


def sample(seen: SeatView, random: Random) -> State:
    public = seen.board
    hands = [
        [*(seen.hand if seat == seen.seat else player.known)] for seat, player in enumerate(public.players)
    ]
    deck = without(DECK, chain(*hands, public.row, public.discards))
    shown = {*public.parks, public.next_park, *(park for player in public.players for park in player.parks)}
    park_deck = [park for park in PARKS if park not in shown]
    random.shuffle(deck)
    random.shuffle(park_deck)
    trekkers = []
    for p, hand in zip(public.players, hands, strict=True):
        hand += [deck.pop() for _ in range(p.hand_size - len(hand))]
        trekkers.append(Trekker(p.place, sorted(hand), p.stones.copy(), [*p.parks], [*p.camps], [*p.known]))
    return State(
        chance=Chance(random.randbytes(16).hex()),
        trekkers=trekkers,
        stones=public.stones.copy(),
        deck=deck,
        discards=list(public.discards),
        row=list(public.row),
        park_deck=[*park_deck, public.next_park],
        parks=list(public.parks),
        majors=public.majors,
        turn=public.turn,
        actions_left=public.actions_left,
        choice=public.choice,
        final_round=public.final_round,
        over=public.to_move is None,
    )
