"""Typed cells, on the screens where single cells are picked and no move is made."""

import re

from ishiban.games.game import Game
from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.ui.core.state import State


def picked_by_name(state: State, game: Game, text: str) -> State:
    """Pick each cell that is named, whether or not they make a move."""
    cells = {game.cell_name(cell): cell for row in game.rows for cell in row}
    for name in re.findall(r"[a-z]*[0-9]+|[^\W\dー]+", fold(text)):
        if name not in cells:
            raise Refusal(BadMove.OFF_BOARD, cell=excerpt(name))
        state = state.screen.picked(state, cells[name])
    return state
