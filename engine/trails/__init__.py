"""Trails."""

from engine.game import Game
from engine.trails import actions, choices, events, rules, scoring, state, view
from engine.trails.components import FIRST_GAME
from engine.trails.planning import TrailsForecast

TRAILS: Game[state.State, actions.Action, events.Event, view.Board, view.SeatView] = Game(
    name="trails",
    title="Trails",
    players=range(2, 5),
    variants={FIRST_GAME: "First-game layout"},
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
    forecast=TrailsForecast,
)
