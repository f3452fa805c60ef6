"""Score the engine on Edgecut wins in five, or mine more of them from games of its weak levels."""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from ishiban.engine.edgecut import new_board
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import Position
from tools.edgecut.samples import edgecut_named
from tools.toolchain.compiler import build_native

_BOARDS = ("10", "14", "14-ring", "18", "26", "12", "16", "10-ring", "20-ring", "14", "12", "34")
_LAST_PLIES = range(5, 11)
"""How long before a game's end a win is sought, for the winner and for the loser."""

Case = dict[str, str]


@cache
def _exhaustive() -> Any:
    build_native(Path(__file__).with_name("exhaustive.py"))
    return import_module("tools.edgecut.exhaustive")


def _loaded(game: Edgecut, position: Position) -> Tactics:
    board = new_board(game)
    board.load(position.stones)
    return Tactics(board)


def first_win(game: Edgecut, position: Position, moves: list[int]) -> int | None:
    win: int | None = _exhaustive().first_win(_loaded(game, position), position.seat, moves)
    return win


def mine(seed: int) -> Iterator[Case]:
    """Yield at most one win a game. The weak levels use a network that training never sees."""
    engine, dice = Engine(), random.Random(seed)
    for board, number in zip(cycle(_BOARDS), count()):
        game = edgecut_named(f"edgecut-{board}")
        moves, positions = list[int](), [game.start]
        while not positions[-1].over:
            level = 4 + number % 2
            asked = Request(0, game.name, "", tuple(moves), level, seed=dice.getrandbits(32))
            moves.append(engine.solve(asked).move or 0)
            positions.append(play(game, positions[-1], moves[-1]))
        for ply in (len(moves) - back for back in dice.sample(_LAST_PLIES, len(_LAST_PLIES))):
            position = positions[max(ply, 0)]
            if ply < 0 or _exhaustive().wins_in_three(_loaded(game, position), position.seat):
                continue
            if (win := first_win(game, position, game.legal_moves(position))) is not None:
                played = " ".join(map(game.format, moves[:ply]))
                yield {"rules": game.name, "moves": played, "wins": game.format(win)}
                break


def outcome(engine: Engine, case: Case, seconds: float) -> str:
    game = edgecut_named(case["rules"])
    moves, position = tuple(map(game.parse, case["moves"].split())), game.start
    for move in moves:
        position = play(game, position, move)
    engine.forget()
    engine.prepare(asked := Request(0, game.name, moves=moves, seconds=seconds))
    answer = engine.solve(asked)
    proven = answer.proof is not None and answer.proof.winner == position.seat
    if first_win(game, position, [answer.move or 0]) is not None:
        return "won in five, with a proof" if proven else "won in five, with no proof"
    return "won more slowly, by its own proof" if proven else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.wins", description=__doc__)
    parser.add_argument("file", type=Path, help="as tests/vectors/edgecut_tactics.json")
    parser.add_argument("--seconds", type=float, default=1, help="of CPU time a case (default 1)")
    parser.add_argument("--mine", type=int, metavar="N", help="write N new cases to the file")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        if args.mine:
            cases = ",\n".join(map(json.dumps, islice(mine(args.seed), args.mine)))
            args.file.write_text(f'{{"cases": [\n{cases}\n]}}\n', "utf-8")
            return
        engine, outcomes = Engine(time.process_time), Counter[str]()
        for number, case in enumerate(json.loads(args.file.read_bytes())["cases"], 1):
            outcomes[result := outcome(engine, case, args.seconds)] += 1
            if result == "missed":
                print(f"Case {number}: missed {case['wins']}")
    except (OSError, ValueError, KeyError) as error:
        parser.exit(2, f"{args.file}: {error}\n")
    for result, times in outcomes.most_common():
        print(f"{times} of {outcomes.total()} {result}")


if __name__ == "__main__":
    main()
