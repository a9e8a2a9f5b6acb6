"""Trekking's pictures: the public board and a seat's hand."""

from bot.trek.pictures.board import draw_board
from bot.trek.pictures.hand import draw_hand

__all__ = ["draw_board", "draw_hand"]
