"""Where a game on a large board is being decided: the cells that a search's lines keep touching."""

from collections import defaultdict

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game

_CELLS = 40
_LEAST_BOARD = 14 * 14
"""A smaller board is taken in at a glance."""
_NODES, _LINES, _PLIES = 1000, 16, 12
_SPREAD = 0.7
"""A line counts as its visits to this power, so the lesser ones are heard too."""
_FADING = 0.9
"""Each move of a line counts this much of the one before."""


def is_mapped(game: Game) -> bool:
    return len(game.start.stones) >= _LEAST_BOARD


def fight_request(rules: str, setup: str, moves: tuple[int, ...]) -> Request:
    return Request(0, rules, setup, moves, nodes=_NODES, lines=_LINES, brief=True, book=False)


def fight_of(game: Game, answer: Answer) -> tuple[int, ...]:
    """Return the cells, the most contested first."""
    heat = defaultdict[int, float](float)
    for line in answer.lines:
        moves = line.moves[:_PLIES] if line.visits or line is answer.lines[0] else ()
        for ply, move in enumerate(moves):
            for cell in game.cells_of(move):
                heat[cell] += (line.visits or 1) ** _SPREAD * _FADING**ply
    return tuple(sorted(heat, key=lambda cell: -heat[cell])[:_CELLS])
