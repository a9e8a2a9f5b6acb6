"""Trekking the National Parks."""

from engine.game import Game
from engine.trek import actions, choices, events, rules, scoring, state, view
from engine.trek.planning import TrekForecast

TREK: Game[state.State, actions.Action, events.Event, view.Board, view.SeatView] = Game(
    name="trek",
    title="Trekking the National Parks",
    players=range(2, 6),
    variants={},
    state_type=state.State,
    action_type=actions.Action,
    event_type=events.Event,
    new=state.new,
    to_move=state.to_move,
    legal_actions=choices.legal_actions,
    apply=rules.apply,
    copy=state.copy,
    board=view.board,
    view=view.view,
    score=scoring.score,
    sample=view.sample,
    forecast=TrekForecast,
)
