"""A puzzle's id, which is the same for all positions that are alike under symmetry."""

import base64
import hashlib
from collections.abc import Iterator

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game
from ishiban.games.position import BLACK, EMPTY, Position
from ishiban.games.yavalath import Yavalath


def puzzle_id(game: Game, position: Position) -> str:
    """Links and saved progress hold these, so the recipe must never change."""
    assert position.seat is not None
    own = position.colours[position.seat]
    sides = bytes(0 if colour == EMPTY else 1 if colour == own else 2 for colour in position.stones)
    least = min(bytes(sides[cell] for cell in cells) for cells in _views(game, own))
    return short_id(game.name.encode() + least)


def short_id(content: bytes) -> str:
    return base64.b32encode(hashlib.sha256(content).digest()).decode().lower()[:7]


def _views(game: Game, own: int) -> Iterator[tuple[int, ...]]:
    """List the cells in every order that shows the same game to the player on turn."""
    if isinstance(game, Yavalath):
        yield from game.board.symmetries()
        return
    assert isinstance(game, Edgecut)
    # White's board is turned over its diagonal, so that the player always joins top and bottom.
    down, across = (game.size, 1) if own == BLACK else (1, game.size)
    orders = range(game.size), range(game.size)[::-1]
    for rows in orders:
        for columns in orders:
            yield tuple(row * down + column * across for row in rows for column in columns)
