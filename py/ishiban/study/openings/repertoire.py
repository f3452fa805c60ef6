"""What the opening guide must know of a game: an optional part of its study descriptor."""

from collections.abc import Hashable, Sequence
from typing import Any, Generic, TypeVar

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.study.descriptor import part_of
from ishiban.study.openings.values import Value

_G = TypeVar("_G", bound=Game)
Turn = tuple[int, ...]
"""Where each move goes in one turn or mirror of the board."""


class Repertoire(Generic[_G]):
    """A game whose syllabus names `openings` has one, as `REPERTOIRE` in a module `repertoire`."""

    guided: tuple[str, ...] = ()
    """The rules that have a file. The pie rule shares its board's."""
    proven: tuple[str, ...] = ()
    """Those that also have a file of proofs."""
    weighs_all = False
    """Moves are so few that each can bear its value. Replies are counted, and lines drilled."""

    def turns(self, game: _G) -> Sequence[Turn]:
        """Return the turns that keep the starting position. The first changes nothing."""
        return [tuple(range(game.move_codes))]

    def key(self, game: _G, position: Position) -> tuple[str, Sequence[Turn]]:
        """Return a position's key, and the turns that take its moves to those of its entry."""
        turns = self.turns(game)
        return ("start", turns) if position == game.start else (position.stones.hex(), turns[:1])

    def line_key(self, game: _G, moves: tuple[int, ...]) -> Hashable:
        """Return what all lines that reach one position share, in any orientation."""
        return min(tuple(turn[move] for move in moves) for turn in self.turns(game))

    def ruled(self, game: _G, position: Position, values: dict[int, Value]) -> dict[int, Value]:
        """Add to the moves' values what follows from the rules alone."""
        return values

    def maps(self, game: _G) -> bool:
        """Say if the stored values of all the first moves are worth drawing."""
        return True


def repertoire_of(family: str) -> Repertoire[Any]:
    repertoire: Repertoire[Any] = part_of(family, "repertoire", "REPERTOIRE")
    return repertoire
