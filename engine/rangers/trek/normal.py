"""The normal ranger: looks two of its own actions ahead. A later turn counts for less, since rivals move."""

from collections import Counter
from collections.abc import Iterator
from math import tanh
from random import Random

from msgspec.structs import replace

from engine.rangers.trek import weights as w
from engine.rangers.trek.candidates import Line, Shortlist
from engine.rangers.trek.evaluation import Evaluation
from engine.trek.actions import Action, Camp, Decline, Discard, Draw, Explore, Move, Step
from engine.trek.components import (
    DENALI,
    HAWAII,
    PARKS_TO_END,
    PLACES,
    START,
    TENT_POINTS,
    YELLOWSTONE,
    Cards,
)
from engine.trek.guesses import best_discard, best_trips, can_afford
from engine.trek.payments import without
from engine.trek.scoring import stone_bonuses
from engine.trek.view import SeatView

WIDTHS = 4, 2  # How many lines are followed up at each depth.
LONG_GAME = 40  # From this round on a ranger ends the game even when behind.
SAFE_LEAD, SURE_WIN = 8, 35  # A lead that rivals' last turns are unlikely to undo, and its worth.
FEW_STONES = 4


def normal(view: SeatView, random: Random) -> Action:
    if view.board.choice == "discard":
        return Discard(best_discard(view))
    evaluation = Evaluation(view)
    if view.board.choice == "swap":
        return evaluation.contests.best_swap()[1] or Decline()
    # Two rangers that always bumped each other back would never stop.
    line = _Search(evaluation, spares_rivals=random.random() < 0.5).best()
    assert line.first
    return line.first


class _Search:
    def __init__(self, evaluation: Evaluation, spares_rivals: bool) -> None:
        self.evaluation, self.view = evaluation, evaluation.view
        self.board = evaluation.view.board
        self.shortlist = Shortlist(evaluation)
        self.spared = self.view.occupied if spares_rivals and self.view.me.place == START else []
        # These describe the action being tried.
        self.turn = 0  # Counted from this one.
        self.ends_turn = False
        self.discount = 1.0
        self.future = evaluation.future

    def best(self) -> Line:
        """The best line of two actions. A free step comes before them."""
        me, stepping = self.view.me, self.board.choice == "step"
        start = Line(me.place, self.view.hand, self.board.row, me.camps)
        self.ends_turn = self.board.actions_left + stepping == 1
        lines = [self._rated(line) for line in (self._steps(start) if stepping else self._openings(start))]
        for width in WIDTHS[: 1 + stepping]:
            self._next_action()
            beam = _best_distinct([line for line in lines if not line.over], width)
            lines = [line for line in lines if line.over]
            lines += [self._rated(onward) for line in beam for onward in self._onward(line)]
        return max(lines, key=lambda line: line.worth)

    def _next_action(self) -> None:
        if self.ends_turn:
            self.turn += 1
            self.discount *= self.future * w.PATIENCE
            self.future = self.evaluation.future_after(self.turn)
        self.ends_turn = not self.ends_turn

    def _openings(self, start: Line) -> list[Line]:
        board, view = self.board, self.view
        visits, draws = list(self._visits(start)), list(self._draws(start))
        # Looking ahead would put off a sure thing for ever. Only the game's end is a reason to pass it up.
        if len(view.me.parks) < PARKS_TO_END - 1 and not board.final_round:
            in_time = draws if start.place in board.parks and not self.ends_turn else []
            if sure := visits or [line for line in in_time if can_afford(line.place, line.hand, line.camps)]:
                return sure
        moves = self.shortlist.moves(start, this_turn=True, breadth=2)
        far = [park for park in view.targets if can_afford(park, view.hand, view.me.camps)]
        if board.final_round or len(board.stones) <= FEW_STONES:
            far += board.stones
        listed = {place for place, _ in moves}
        if far := [place for place in far if place not in listed]:
            moves |= {(trip.destination, trip.cards): None for trip in best_trips(view, far)}
        return [*visits, *draws, *self._moves(start, moves)]

    def _onward(self, line: Line) -> list[Line]:
        moves = self.shortlist.moves(line, this_turn=not self.turn, breadth=1)
        return [*self._visits(line), *self._draws(line), *self._moves(line, moves)]

    def _draws(self, line: Line) -> Iterator[Line]:
        insight = self.future if line.first is None and not self.ends_turn else 0
        gained = line.gained + insight * w.DRAW_FIRST
        yield replace(line, first=line.first or Draw(), unseen=line.unseen + 1, gained=gained)
        gained -= self.discount * w.ROW_RISK * self.turn
        for card in dict.fromkeys(line.row):
            hand, row = tuple(sorted((*line.hand, card))), tuple(without(line.row, (card,)))
            yield replace(line, first=line.first or Draw(card), hand=hand, row=row, gained=gained)

    def _moves(self, line: Line, moves: dict[tuple[str, Cards], None]) -> Iterator[Line]:
        for place, cards in moves:
            if not (place in self.spared and self.ends_turn and not self.turn):
                hand = tuple(without(line.hand, cards))
                yield self._arrived(replace(line, first=line.first or Move(place, cards), hand=hand), place)

    def _steps(self, line: Line) -> Iterator[Line]:
        yield replace(line, first=line.first or Decline())
        for place in PLACES[line.place].trails:
            yield self._arrived(replace(line, first=line.first or Step(place)), place)

    def _arrived(self, line: Line, place: str) -> Line:
        line.place, stones = place, self.board.stones
        if place in stones and place not in line.stones:
            alike = sum([stones[earlier] == stones[place] for earlier in line.stones])
            line.gained += self.discount * self.evaluation.stone(stones[place], alike)
            line.stones += (place,)
        if not self.turn:
            line.gained += self.evaluation.bumps.get(place, 0)
        return line

    def _visits(self, line: Line) -> Iterator[Line]:
        park = line.place
        for cards in self.shortlist.payments(line):
            goal = self.evaluation.goals[park]
            gain = goal.worth * (1 - w.PARK_LATE * (1 - goal.safety**self.turn))
            gain += self.future * w.CLAIM * goal.promise
            after = replace(line, hand=tuple(without(line.hand, cards)), visited=(*line.visited, park))
            after.gained += self.discount * gain
            if PLACES[park].major:
                after.first = line.first or Camp(cards)
                after.camps += (park,)
                after.unseen += 2 * (park == DENALI)
            else:
                after.first = line.first or Explore(cards)
                after.unseen += YELLOWSTONE in line.camps
            yield from self._steps(after) if HAWAII in line.camps and not PLACES[park].major else (after,)

    def _rated(self, line: Line) -> Line:
        board, discount = self.board, self.discount
        line.gained -= discount * w.ACTION
        future, ending = self.future, 0.0
        if board.final_round:
            future = 0
        elif len(line.stones) == len(board.stones) or (line.visited and self._parks(line) >= PARKS_TO_END):
            future, ending = 0, discount * self._ending(line)
        prospects = discount * self.evaluation.prospects(line.place, line.hand, line.unseen, line.visited)
        if not self.ends_turn:
            line.worth = line.gained + ending + prospects * (future + (1 - future) * w.MID_TURN)
            return line
        if line.place in board.parks and line.place not in line.visited:
            risk = 1 - self.evaluation.goals[line.place].safety
            line.gained -= discount * future * w.WAITING_RISK * risk
        line.worth = line.gained + ending + prospects * future
        # The part of these prospects that the next turn's will not stand in for.
        line.gained += prospects * future * (1 - w.PATIENCE)
        line.over = not future
        return line

    def _parks(self, line: Line) -> int:
        return len(self.view.me.parks) + sum([not PLACES[park].major for park in line.visited])

    def _ending(self, line: Line) -> float:
        """The worth of ending the game, which is mostly whether that wins it."""
        board, me = self.board, self.view.seat
        scores = [score + w.LAST_TURN * (seat > me) for seat, score in enumerate(board.scores)]
        scores[me] += len(line.stones) + sum(PLACES[park].points or TENT_POINTS for park in line.visited)
        taken = Counter(board.stones[place] for place in line.stones)
        for colour, held in self.evaluation.contests.held.items():
            counts = [count + taken[colour] * (seat == me) for seat, count in enumerate(held)]
            scores = [
                score + bonus for score, bonus in zip(scores, stone_bonuses(colour, counts), strict=True)
            ]
        lead = scores.pop(me) - max(scores)
        if board.round >= LONG_GAME or lead > (SAFE_LEAD if me < len(scores) else 0):
            return SURE_WIN + w.ENDING * tanh(lead / SAFE_LEAD)
        wins = tanh(lead / w.ENDING_LEAD)
        wasted = sum(rival.hand_size for rival in self.evaluation.rivals.values()) / len(scores)
        return w.ENDING * wins + self.evaluation.future * (w.ENDING_BASE + w.ENDING_CARD * wasted)


def _best_distinct(lines: list[Line], count: int) -> list[Line]:
    best: dict[object, Line] = {}
    for line in sorted(lines, key=lambda line: -line.worth):
        best.setdefault((line.place, line.hand, line.unseen, frozenset(line.stones), line.visited), line)
        if len(best) == count:
            break
    return list(best.values())
