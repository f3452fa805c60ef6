"""The ways to turn or mirror a board that leave the game as it is."""

from dataclasses import dataclass, replace
from functools import cache

from ishiban.games.game import Game, move_cells
from ishiban.games.position import Position
from ishiban.study.descriptor import facts_of


@dataclass(frozen=True, slots=True)
class Turn:
    game: Game
    cells: tuple[int, ...]
    """Where each cell goes."""

    def position(self, position: Position) -> Position:
        stones = bytearray(position.stones)
        for cell, stone in zip(self.cells, position.stones, strict=True):
            stones[cell] = stone
        return replace(position, stones=bytes(stones))

    def move(self, move: int) -> int:
        cells = sorted(self.cells[cell] for cell in move_cells(self.game, move))
        return self.game.parse("-".join(map(self.game.cell_name, cells))) if cells else move

    def back(self) -> "Turn":
        return Turn(self.game, tuple(sorted(self.cells, key=self.cells.__getitem__)))


@cache
def turns_of(game: Game) -> tuple[Turn, ...]:
    """The first leaves the board alone."""
    return tuple(Turn(game, cells) for cells in facts_of(game).symmetries(game))
