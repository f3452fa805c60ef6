"""The board as an ARIA grid. Its cells lie over the drawn ones, so they can be found by touch."""

from ishiban.games.game import Game
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.words import Words


def cell_id(cell: int) -> str:
    return f"board-cell-{cell}"


def grid_row(number: int, cells: Child, key: object = None) -> Element:
    return h("g", cells, key=key, role="row", aria_rowindex=number)


def grid_cell(
    game: Game, cell: int, colour: int, notes: tuple[str, ...], words: Words
) -> dict[str, str]:
    """Return a cell's attributes. `notes` are the locale keys of what else there is to say."""
    parts = [game.cell_name(cell), words.colour(colour).lower(), *map(words, notes)]
    label = words("board.comma").join(parts)
    return {"id": cell_id(cell), "role": "gridcell", "aria_label": label, "data_index": str(cell)}
