"""Opening moves from the checked proofs of two-player Yavalath (see docs/dev/engine.md).

`book.bin` is zlib-compressed text with a line for each position, once under symmetry: its key,
a space and its moves. `python -m tools solve book` writes it.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ishiban.games.game import Game, play
from ishiban.games.position import EMPTY, Position
from ishiban.games.yavalath import Yavalath

BOOK = Path(__file__).with_name("book.bin")
PIE = "!"
"""Follows the key of a position whose moves hold only while the swap is still to be decided."""

_FIRST_CELL = ord("0")


def book_moves(game: Game, position: Position) -> tuple[int, ...]:
    """Return moves that are proven to win, or none if the book does not have the position.

    Under the pie rule, no first move is known to win: those given are undecided, and even.
    """
    if not isinstance(game, Yavalath) or game.players != 2 or position.seat is None:
        return ()
    pie = game.can_swap(position) or (game.pie and position == game.start)
    return _moves(game, *_sides(position), pie)


class Verdict:
    """What the book proves of an unfinished position."""

    def __init__(self, game: Yavalath, position: Position) -> None:
        self._game, self._position = game, position
        self.plies = position.stones.count(EMPTY) + game.pie
        self.wins = () if game.pie and position == game.start else book_moves(game, position)
        mover, other = _sides(position)
        self.lost = not game.can_swap(position) and any(
            last in _moves(game, [cell for cell in other if cell != last], mover, False)
            for last in other
        )
        """One of the other side's stones is the book's move in the position without it."""

    def refutations(self, move: int) -> tuple[int, ...]:
        return book_moves(self._game, play(self._game, self._position, move))


def book_verdict(game: Game, position: Position) -> Verdict | None:
    if isinstance(game, Yavalath) and game.players == 2 and game.win == 4:
        return Verdict(game, position)
    return None


def _sides(position: Position) -> tuple[list[int], list[int]]:
    """Return the mover's stones and the other side's."""
    own = position.colours[position.seat or 0]
    mover = [cell for cell, colour in enumerate(position.stones) if colour == own]
    return mover, [
        cell for cell, colour in enumerate(position.stones) if colour not in (own, EMPTY)
    ]


def _moves(game: Yavalath, mover: list[int], other: list[int], pie: bool) -> tuple[int, ...]:
    key, turns = book_key(game, mover, other)
    letters = _look_up(key + PIE) if pie else ""
    moves = [ord(letter) - _FIRST_CELL for letter in letters or _look_up(key)]
    return tuple(sorted({turn.index(move) for turn in turns for move in moves}))


def book_key(
    game: Yavalath, mover: Sequence[int], other: Sequence[int]
) -> tuple[str, list[tuple[int, ...]]]:
    """Return a position's key, and the maps that take its moves to those of the book."""
    images = {
        turn: ",".join(spelled(turn[cell] for cell in cells) for cells in (mover, other))
        for turn in _turns(game)
    }
    least = min(images.values())
    return f"{game.board.side}{least}", [turn for turn in images if images[turn] == least]


def spelled(moves: Iterable[int]) -> str:
    return "".join(chr(_FIRST_CELL + move) for move in sorted(moves))


@cache
def _turns(game: Yavalath) -> list[tuple[int, ...]]:
    return [(*cells, game.swap) for cells in game.board.symmetries()]


def _look_up(key: str) -> str:
    """The lines are sorted, so the first that is not below the key is found by halving."""
    text, wanted = _text(), f"\n{key} "

    def line_after(offset: int) -> str:
        start = text.index("\n", offset)
        return text[start : text.find("\n", start + 1)] or "~"

    line = line_after(bisect_left(range(len(text) - 1), wanted, key=line_after))
    return line.removeprefix(wanted) if line.startswith(wanted) else ""


@cache
def _text() -> str:
    return zlib.decompress(BOOK.read_bytes()).decode("ascii")
