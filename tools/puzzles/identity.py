"""A puzzle's id, which is the same for all positions that are alike under symmetry."""

import base64
import hashlib

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game
from ishiban.games.position import BLACK, EMPTY, Position
from ishiban.study.descriptor import facts_of


def puzzle_id(game: Game, position: Position) -> str:
    """Links and saved progress hold these, so the recipe must never change."""
    assert position.seat is not None
    own = position.colours[position.seat]
    sides = bytes(0 if colour == EMPTY else 1 if colour == own else 2 for colour in position.stones)
    if isinstance(game, Edgecut) and own != BLACK:  # so that the player joins top and bottom
        sides = b"".join(sides[column :: game.size] for column in range(game.size))
    least = min(bytes(sides[cell] for cell in turn) for turn in facts_of(game).symmetries(game))
    return short_id(game.name.encode() + least)


def short_id(content: bytes) -> str:
    return base64.b32encode(hashlib.sha256(content).digest()).decode().lower()[:7]
