"""Games between middling levels, which make mistakes that people make too."""

import random

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.game import Game, play

_LEVELS = (3, 4, 5)


def self_play(engine: Engine, game: Game, chance: random.Random) -> tuple[int, ...]:
    levels, seed = chance.choices(_LEVELS, k=len(game.start.colours)), chance.getrandbits(30)
    moves: tuple[int, ...] = ()
    position = game.start
    # People open near the centre, and in many ways.
    centre = complex(-0.5, (len(game.rows) - 1) / 2)
    while position.seat is not None:
        if len(moves) < 2:
            legal = game.legal_moves(position)
            move = chance.choices(legal, [0.6 ** abs(middle(game, m) - centre) for m in legal])[0]
        else:
            level = levels[position.seat]
            request = Request(0, game.name, moves=moves, level=level, seed=seed, book=False)
            move = engine.solve(request).move or 0
        moves, position = (*moves, move), play(game, position, move)
    return moves


def middle(game: Game, move: int) -> complex:
    """Return where a move lies on the board, in cells."""
    cells = game.cells_of(move)
    return sum(
        complex(row.index(cell) - len(row) / 2, number)
        for number, row in enumerate(game.rows)
        for cell in cells
        if cell in row
    ) / len(cells)
