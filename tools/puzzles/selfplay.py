"""Games between middling levels, which make mistakes that people make too."""

import random

from ishiban.cli.match.playing import Played, play_out
from ishiban.engine.service import Engine
from ishiban.games.game import Game
from tools.playing import engine_player

_LEVELS = (3, 4, 5)


def self_play(engine: Engine, game: Game, chance: random.Random) -> tuple[int, ...]:
    """People open near the centre, and in many ways."""
    centre, opening = complex(-0.5, (len(game.rows) - 1) / 2), Played((), game.start)
    for _ in range(2):
        legal = game.legal_moves(opening.position)
        weights = [0.6 ** abs(middle(game, move) - centre) for move in legal]
        opening = opening.then(game, chance.choices(legal, weights)[0])
    levels = chance.choices(_LEVELS, k=len(game.start.colours))
    players = [engine_player(engine, game, chance, level=level) for level in levels]
    return play_out(game, players, opening.moves).moves


def middle(game: Game, move: int) -> complex:
    """Return where a move lies on the board, in cells."""
    cells = game.cells_of(move)
    return sum(
        complex(row.index(cell) - len(row) / 2, number)
        for number, row in enumerate(game.rows)
        for cell in cells
        if cell in row
    ) / len(cells)
