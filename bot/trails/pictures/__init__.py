"""The pictures of Trails: the public board and a seat's private hand."""

from bot.trails.pictures.board import draw_board
from bot.trails.pictures.hand import draw_hand

__all__ = ["draw_board", "draw_hand"]
