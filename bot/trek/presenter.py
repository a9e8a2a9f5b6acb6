"""Trekking, as the shared Discord code sees it."""

from bot.chat.support.presenter import Presenter
from bot.trek import commands, guide, panel, pictures, wording
from engine.trek.actions import Action
from engine.trek.events import Event
from engine.trek.view import Board, SeatView

PRESENTER: Presenter[Action, Event, Board, SeatView] = Presenter(
    emoji="🏞️",
    how_to_play=guide.HOW_TO_PLAY,
    glossary=guide.glossary(),
    add_commands=commands.add_commands,
    draw_board=pictures.draw_board,
    draw_hand=pictures.draw_hand,
    recap=wording.recap,
    phase=wording.phase,
    summary=wording.summary,
    board_text=wording.board_text,
    hand_text=wording.hand_text,
    describe=panel.describe,
    panel=panel.panel,
    map_text=wording.MAP_TEXT,
    picked=panel.picked,
)
