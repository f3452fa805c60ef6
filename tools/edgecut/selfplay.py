"""Let the Edgecut engine play itself on boards of all sizes, and keep what its searches found."""

import argparse
import random
import time
from pathlib import Path

from tqdm import tqdm

from ishiban.engine.edgecut import OPTIONS, new_kernel
from ishiban.engine.family import load
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from tools.edgecut.samples import Turn, calibration, edgecut_named, game_line

SIZES = (8, 10, 12, 14, 16, 20, 26, 34)
"""Each gets an equal share of the time, so most games are on small boards."""
EXPLORING = {"Softness": 1.3, "Widening": 1.0}
"""Wider than in play, so that the policy can learn of moves that it underrates."""


def searched_turn(search: Search, side: int, nodes: int, chance: random.Random) -> Turn:
    """Search, and draw a move by the square of its visits."""
    search.run(nodes, 2**30)
    values, losers, settled, _ = search.verdict()
    choices = search.choices()
    if settled:
        decisive = [choice for choice in choices if choice[4] == losers] or choices
        won = losers != 1 << side
        move, *_, plies = (min if won else max)(decisive, key=lambda choice: choice[6])
        return Turn(move, values[0], [(move, 1)] if won and plies > 1 else [])
    alive = [choice for choice in choices if not choice[4]]
    tried = [choice for choice in alive if choice[1]]
    if not tried:
        return Turn(alive[0][0], values[0], [])
    move = chance.choices(tried, [choice[1] ** 2 for choice in tried])[0][0]
    best = max(tried, key=lambda choice: choice[1])
    return Turn(move, best[3][0], [(choice[0], choice[1]) for choice in tried])


def play_game(game: Edgecut, kernel: Kernel, tree: Tree, nodes: int, chance: random.Random) -> str:
    """A few random moves come first, and now and then many, as people's games are untidy."""
    opening = chance.randrange(2 * game.size if chance.random() < 0.15 else 5)
    position, turns = game.start, list[Turn]()
    kernel.reseed(chance.getrandbits(32))
    while position.seat is not None:
        if len(turns) < opening:
            turns.append(Turn(chance.choice(game.legal_moves(position)), 0.5, []))
        else:
            load(kernel, position)
            search = Search(tree, kernel, len(turns) == opening)
            turns.append(searched_turn(search, position.seat, nodes, chance))
        position = play(game, position, turns[-1].move)
    assert position.winner is not None
    return game_line(game.name, turns, position.winner)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.selfplay", description=__doc__)
    parser.add_argument("out", type=Path, help="the games are added to this file")
    parser.add_argument("--seconds", type=int, default=120, help="of CPU time (default 120)")
    parser.add_argument("--nodes", type=int, default=200, help="a move (default 200)")
    parser.add_argument("--baseline", action="store_true", help="play without learned weights")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, tree = random.Random(args.seed), Tree()
    options = OPTIONS | EXPLORING | {"Baseline": args.baseline}
    kernels: dict[Edgecut, Kernel] = {}
    spent = dict.fromkeys(SIZES, 0.0)
    with args.out.open("a", encoding="utf-8") as out, tqdm(total=args.seconds, disable=None) as bar:
        while (started := time.process_time()) < args.seconds:
            bar.update(int(started) - bar.n)
            size = min(spent, key=spent.__getitem__)
            game = edgecut_named(f"edgecut-{size}{'-ring' * (chance.random() < 0.25)}")
            if game not in kernels:
                kernels[game] = new_kernel(game, options)
            out.write(play_game(game, kernels[game], tree, args.nodes, chance))
            spent[size] += time.process_time() - started
    print(calibration(args.out))


if __name__ == "__main__":
    main()
