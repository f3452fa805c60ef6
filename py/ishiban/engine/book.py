"""Opening moves from the checked proofs of two-player Yavalath (see docs/dev/solution.md).

`book.bin` is zlib-compressed text with a line for each position, once under symmetry: its key,
a space and its moves. `python -m tools.solve book` writes it.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ishiban.games.game import Game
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
    own = position.colours[position.seat]
    mover = [cell for cell, colour in enumerate(position.stones) if colour == own]
    other = [cell for cell, colour in enumerate(position.stones) if colour not in (own, EMPTY)]
    key, turns = book_key(game, mover, other)
    letters = ""
    if game.can_swap(position) or (game.pie and position == game.start):
        letters = _look_up(key + PIE)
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
    text = _text()
    start = text.find(f"\n{key} ")
    return "" if start < 0 else text[start + len(key) + 2 : text.index("\n", start + 1)]


@cache
def _text() -> str:
    return zlib.decompress(BOOK.read_bytes()).decode("ascii")
