"""Edgecut in the opening guide: a map of the first swaps."""

from collections.abc import Sequence
from functools import cache

from ishiban.games.edgecut import Edgecut
from ishiban.study.openings.repertoire import Repertoire, Turn

_LARGEST_MAP = 10


@cache
def _turns(game: Edgecut) -> Sequence[Turn]:
    """Only the half turn keeps the colours of the start."""
    moves, last = range(game.move_codes), len(game.start.stones) - 1
    return tuple(moves), tuple(2 * (last - game.cells_of(m)[1]) + m % 2 for m in moves)


class _Swaps(Repertoire[Edgecut]):
    guided = tuple(f"edgecut-{size}" for size in (6, 8, 10, 26, 28, 30, 32, 34))

    def turns(self, game: Edgecut) -> Sequence[Turn]:
        return _turns(game)

    def maps(self, game: Edgecut) -> bool:
        """On a large board, first swaps differ by little more than the noise of their searches."""
        return game.size <= _LARGEST_MAP


REPERTOIRE = _Swaps()
