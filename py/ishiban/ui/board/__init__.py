"""The board as a component: a scene and input go in, and a drawing and at last a move come out."""

from ishiban.ui.board.events import BoardEvent, Outcome, Pick, Play
from ishiban.ui.board.interaction import interact, refreshed, staged
from ishiban.ui.board.live import board_box
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.stills import aids_legend, picture, stone_icon, thumbnail

__all__ = [
    "BoardEvent",
    "BoardState",
    "Outcome",
    "Pick",
    "Play",
    "aids_legend",
    "board_box",
    "interact",
    "picture",
    "refreshed",
    "staged",
    "stone_icon",
    "thumbnail",
]
