"""What can be read off a position of Yavalath without a search."""

from dataclasses import dataclass
from functools import lru_cache

from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.descriptor import Facts


@dataclass(frozen=True, slots=True)
class Prospects:
    """The empty cells on which a stone of one colour would end its game of Yavalath."""

    colour: int
    wins: tuple[int, ...]
    mines: tuple[int, ...]


@lru_cache(maxsize=8)
def prospects(game: Yavalath, position: Position) -> tuple[Prospects, ...]:
    """Return the prospects of each player who is still in, none once the game is over."""
    stones = position.stones
    colours = () if position.over else sorted(position.colours[seat] for seat in position.live)
    return tuple(
        Prospects(c, tuple(game.winning_cells(stones, c)), tuple(game.losing_cells(stones, c)))
        for c in colours
    )


@lru_cache(maxsize=8)
def _threats(game: Yavalath, position: Position, seat: int) -> tuple[int, ...]:
    cells = game.winning_cells(position.stones, position.colours[position.seat_after(seat)])
    if cells and game.winning_cells(position.stones, position.colours[seat]):
        return ()
    return tuple(cells)


FACTS = Facts(lambda game: game.board.symmetries(), _threats)
