"""How the board is played: gestures and keys become a selection, a view, and at last a move."""

from ishiban.app.board.events import BoardEvent, Outcome, Pick, Play
from ishiban.app.board.interaction import interact, refreshed
from ishiban.app.board.state import BoardState

__all__ = ["BoardEvent", "BoardState", "Outcome", "Pick", "Play", "interact", "refreshed"]
