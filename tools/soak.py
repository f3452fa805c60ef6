"""Let the engine play itself under every rules name, watching for illegal moves and growth."""

import argparse
import random
import sys
from dataclasses import replace
from itertools import cycle, islice

import psutil
from tqdm import tqdm

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import LEVELS, play

_MOST_GROWTH = 10
"""Megabytes between the end of the first third of the games and the end of the last."""


def play_game(engine: Engine, rules: str, nodes: int, dice: random.Random) -> int:
    """Play one game between random levels, and count its moves.

    An illegal move, or one in a reported line, raises Refusal.
    """
    game = game_named(rules)
    position, moves = game.start, list[int]()
    levels = [dice.choice(LEVELS) for _ in position.colours]
    while position.seat is not None:
        level, seed = levels[position.seat], dice.getrandbits(31)
        request = Request(0, rules, moves=tuple(moves), level=level, nodes=nodes, seed=seed)
        if dice.random() < 0.2:  # only a search by time builds on the last tree
            request = replace(request, nodes=None, seconds=nodes / 50_000)
        answer = engine.solve(request)
        assert answer.move is not None, f"no move in {rules} after {moves}"
        later = position
        for move in answer.lines[0].moves:
            later = play(game, later, move)
        position = play(game, position, answer.move)
        moves.append(answer.move)
    return len(moves)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=60, help="the most nodes a move")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.games < 1 or given.nodes < 1:
        parser.error("--games and --nodes must be above 0")
    engine, dice = Engine(), random.Random(given.seed)
    moves, sizes = 0, []
    for rules in tqdm(list(islice(cycle(RULES_NAMES), given.games)), unit="game", disable=None):
        moves += play_game(engine, rules, given.nodes, dice)
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    early, late = sizes[len(sizes) // 3], sizes[-1]
    print(
        f"{given.games} games, {moves} legal moves; {early:.0f} MB early, {late:.0f} MB at the end"
    )
    if late > early + _MOST_GROWTH:
        sys.exit("Memory grew")


if __name__ == "__main__":
    main()
