"""The board's answers to a player who asks by ear."""

from collections.abc import Sequence
from itertools import groupby

from ishiban.games.game import Game, move_name
from ishiban.ui.board.sights import last_cells
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Scene


def together(phrases: Sequence[Phrase]) -> Phrase:
    first, *rest = phrases
    return phrase("board.say.together", first=first, rest=together(rest)) if rest else first


def last_move(scene: Scene) -> Phrase:
    if not scene.moves:
        return phrase("board.say.no_last")
    said = phrase("board.say.last", move=move_name(scene.game, scene.moves[-1]))
    return together([said, *(_run(scene, [cell]) for cell in last_cells(scene))])


def row_of(game: Game, cell: int) -> range:
    return next(row for row in game.rows if cell in row)


def row_aloud(scene: Scene, cell: int) -> Phrase:
    runs = groupby(row_of(scene.game, cell), scene.position.stones.__getitem__)
    return together([_run(scene, list(cells)) for _, cells in runs])


def _run(scene: Scene, cells: list[int]) -> Phrase:
    first, last = scene.game.cell_name(cells[0]), scene.game.cell_name(cells[-1])
    colour = Colour(scene.position.stones[cells[0]])
    return phrase("board.say.run", n=len(cells), first=first, last=last, colour=colour)
