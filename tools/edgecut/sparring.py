"""Scripted Edgecut players that follow simple human plans, as UGI engines for the match tool.

They use only the plain rules. Each takes a win when it has one.
"""

import argparse
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play, read_move
from ishiban.games.position import BLACK, WHITE, Position
from tools.edgecut.samples import edgecut_named

Plan = Callable[[Edgecut, Position, Sequence[int]], list[int]]
"""Given the position and the moves so far, return the moves that the plan likes best."""


@cache
def _links(game: Edgecut) -> list[list[tuple[int, int]]]:
    """List each cell's neighbours, with the block that a diagonal one lies across, or else -1."""
    links = [[(near, -1) for near in game.board.neighbours(c)] for c in range(game.board.cells)]
    for cell, around in enumerate(links):
        for block in game.blocks_at(cell):
            around.append((2 * block + game.size + 1 - cell, block))
    return links


def crosscut_distance(game: Edgecut, stones: bytes, colour: int) -> int:
    """Count the fewest crosscuts on a way between a colour's edges over its own stones."""
    near, far = game.board.edges[colour]
    queue = deque((cell, 0) for cell in near if stones[cell] == colour)
    links, crosscuts, seen = _links(game), set(game.crosscuts(stones)), set()
    while queue:
        cell, distance = queue.popleft()
        if cell in far:
            return distance
        if cell in seen:
            continue
        seen.add(cell)
        for other, block in links[cell]:
            if stones[other] == colour and other not in seen:
                if block < 0:
                    queue.appendleft((other, distance))
                elif block in crosscuts:
                    queue.append((other, distance + 1))
    return game.board.cells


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
        other = crosscut_distance(game, stones, BLACK + WHITE - own)
        return other - crosscut_distance(game, stones, own)

    return _best(game.legal_moves(position), lead)


def run(game: Edgecut, position: Position, _: Sequence[int], lane: float) -> list[int]:
    """Shorten one's own way near a straight line, `lane` of the way across the board."""
    own = _own_colour(position)

    def stray(move: int) -> float:
        sideways = [divmod(cell, game.size)[own == BLACK] for cell in game.cells_of(move)]
        return abs(sum(sideways) / 2 - lane * (game.size - 1))

    def progress(move: int) -> float:
        distance = crosscut_distance(game, game.swapped(position.stones, move), own)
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
    # One swap resolves at most the six blocks around it.
    if crosscut_distance(game, position.stones, own) <= 6:
        for move in game.legal_moves(position):
            if game.board.path(game.swapped(position.stones, move), own):
                return move
    return chance.choice(plan(game, position, moves))


def serve(game: Edgecut, plan: Plan) -> None:
    """Speak as much UGI as the match tool needs."""
    chance, moves, positions = random.Random(0), list[int](), [game.start]
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("option name Seed type spin default 0\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "Seed", "value", seed]:
                chance.seed(seed)
            case ["uginewgame"]:
                moves, positions = [], [game.start]
            case ["position", "startpos", "moves", *names]:
                for name in names[len(moves) :]:
                    moves.append(read_move(game, name))
                    positions.append(play(game, positions[-1], moves[-1]))
            case ["go", *_]:
                move = choose(game, positions[-1], moves, plan, chance)
                print("bestmove", game.format(move), flush=True)
            case ["quit"]:
                return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.sparring", description=__doc__)
    parser.add_argument("rules", type=edgecut_named)
    parser.add_argument("plan", choices=PLANS)
    args = parser.parse_args()
    serve(args.rules, PLANS[args.plan])


if __name__ == "__main__":
    main()
