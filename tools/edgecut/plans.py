"""Scripted Edgecut players that follow simple human plans. Each takes a win when it has one."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Position
from tools.edgecut.distance import crosscut_distance

Plan = Callable[[Edgecut, Position, Sequence[int]], list[int]]
"""Given the position and the moves so far, return the moves that the plan likes best."""


def _best(moves: Iterable[int], score: Callable[[int], float]) -> list[int]:
    scores = {move: score(move) for move in moves}
    top = max(scores.values())
    return [move for move in scores if scores[move] == top]


def _own_colour(position: Position) -> int:
    return WHITE if position.seat else BLACK


def beginner(game: Edgecut, position: Position, _: Sequence[int]) -> list[int]:
    """Look one ply ahead, for the best lead in crosscut distance."""
    own = _own_colour(position)

    def lead(move: int) -> int:
        stones = game.swapped(position.stones, move)
        other = crosscut_distance(stones, game.size, BLACK + WHITE - own)
        return other - crosscut_distance(stones, game.size, own)

    return _best(game.legal_moves(position), lead)


def run(game: Edgecut, position: Position, _: Sequence[int], lane: float) -> list[int]:
    """Shorten one's own way near a straight line, `lane` of the way across the board."""
    own = _own_colour(position)

    def stray(move: int) -> float:
        sideways = [divmod(cell, game.size)[own == BLACK] for cell in game.cells_of(move)]
        return abs(sum(sideways) / 2 - lane * (game.size - 1))

    def progress(move: int) -> float:
        distance = crosscut_distance(game.swapped(position.stones, move), game.size, own)
        return -distance - stray(move) / game.size

    return _best(sorted(game.legal_moves(position), key=stray)[: 5 * game.size], progress)


def mirror(game: Edgecut, position: Position, moves: Sequence[int], diagonal: bool) -> list[int]:
    """Copy the last move across the diagonal or the centre. Failing that, run down the middle."""
    if moves:
        cells = game.cells_of(moves[-1])
        turned = [cell % game.size * game.size + cell // game.size for cell in cells]
        image = game.move_between(
            *(turned if diagonal else [game.board.cells - 1 - c for c in cells])
        )
        if image in game.legal_moves(position) and not play(game, position, image).over:
            return [image]
    return run(game, position, moves, 0.5)


PLANS: dict[str, Plan] = {
    "beginner": beginner,
    "edge": partial(run, lane=0),
    "centre": partial(run, lane=0.5),
    "mirror-centre": partial(mirror, diagonal=False),
    "mirror-diagonal": partial(mirror, diagonal=True),
}


def choose(
    game: Edgecut, position: Position, moves: Sequence[int], plan: Plan, chance: random.Random
) -> int:
    own = _own_colour(position)
    for move in game.legal_moves(position):
        if not crosscut_distance(game.swapped(position.stones, move), game.size, own):
            return move
    return chance.choice(plan(game, position, moves))
