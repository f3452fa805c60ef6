"""The board as the player sees it: live, as a picture, as a thumbnail and as a file."""

from ishiban.views.board.export import standalone_svg
from ishiban.views.board.live import board_view
from ishiban.views.board.stills import aids_legend, picture, stone_icon, thumbnail

__all__ = ["aids_legend", "board_view", "picture", "standalone_svg", "stone_icon", "thumbnail"]
