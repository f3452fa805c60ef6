"""The board as an ARIA grid. Its cells lie over the drawn ones, so they can be found by touch."""

from ishiban.games.game import Game
from ishiban.views.markup import Child, Element, Value, h
from ishiban.views.words import Words


def cell_id(cell: int) -> str:
    return f"board-cell-{cell}"


def grid_row(number: int, cells: Child, key: object = None) -> Element:
    return h("g", cells, key=key, role="row", aria_rowindex=number)


def grid_cell(
    game: Game,
    cell: int,
    colour: int,
    notes: tuple[str, ...],
    words: Words,
    *shapes: Child,
    **attributes: Value,
) -> Element:
    """`notes` are the locale keys of what else there is to say of the cell."""
    parts = [game.cell_name(cell), words.colour(colour).lower(), *map(words, notes)]
    return h(
        "g.cell",
        shapes,
        key=cell,
        id=cell_id(cell),
        role="gridcell",
        aria_label=words("board.comma").join(parts),
        data_index=cell,
        **attributes,
    )
