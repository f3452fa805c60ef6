"""Mine puzzles into static/puzzles/, or check those that are there. See docs/dev/puzzles.md."""

import argparse
import sys
import time

from tqdm import tqdm

from tools.kernels import build_in_place


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("command", choices=["mine", "check"])
    parser.add_argument("family", choices=["yavalath", "edgecut"])
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, default=5000, help="the most games to play")
    options = parser.parse_args()
    build_in_place()
    if options.command == "mine":
        _mine(options.family, range(options.seed, options.seed + options.games))
    else:
        _check(options.family)


def _mine(family: str, seeds: range) -> None:
    from ishiban.engine.service import Engine
    from ishiban.study.puzzles import PUZZLES, puzzles
    from tools.puzzles.mine import mine

    path = PUZZLES / f"{family}.txt"
    found = mine(Engine(), family, list(puzzles(family)) if path.exists() else [], seeds)
    path.write_text("".join(f"{puzzle.to_line()}\n" for puzzle in found), "ascii")
    print(f"{path.name} has {len(found)} puzzles")


def _check(family: str) -> None:
    from ishiban.engine.messages import Request
    from ishiban.engine.service import Engine
    from ishiban.games.catalogue import game_named
    from ishiban.study.puzzles import puzzles
    from tools.puzzles.mine import has_one_solution
    from tools.puzzles.proof import Retrial, positions

    engine, slowest = Engine(), 0.0
    for puzzle in tqdm(puzzles(family), unit=" puzzles"):
        began = time.process_time()
        seat = positions(game_named(puzzle.rules), puzzle.moves)[-1].seat
        request = Request(0, puzzle.rules, moves=puzzle.moves, within=puzzle.plies, attacker=seat)
        answer = engine.solve(request)
        slowest = max(slowest, time.process_time() - began)
        if answer.proof is None or answer.proof.plies != puzzle.plies:
            sys.exit(f"{puzzle.id}: the shortest win is not of {puzzle.plies} plies")
        if not has_one_solution(engine, puzzle):
            sys.exit(f"{puzzle.id}: another first move wins, or is slow to refute")
        if not Retrial(engine, puzzle).solution_wins():
            sys.exit(f"{puzzle.id}: a defence holds")
    print(f"{len(puzzles(family))} puzzles hold. The slowest took the engine {slowest:.2f} s.")


if __name__ == "__main__":
    main()
