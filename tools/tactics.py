"""Score the engine on the Yavalath tactics vectors, by CPU time."""

import argparse
import json
import time
from typing import Any

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from tools.toolchain import ROOT

_VECTORS = ROOT / "tests/vectors/yavalath_tactics.json"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tactics", description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5)
    seconds = parser.parse_args().seconds
    game, engine = game_named("yavalath"), Engine(time.process_time)
    cases: list[dict[str, Any]] = json.loads(_VECTORS.read_text())["tactics"]
    right, fastest = [], []
    for case in cases:
        moves = tuple(map(game.parse, case["moves"]))
        engine.forget()
        answer = engine.solve(Request(0, game.name, moves=moves, seconds=seconds, book=False))
        assert answer.move is not None
        move = game.format(answer.move)
        best = case["fastest"] if case["kind"] == "win" else case["safe"]
        if case["kind"] == "win":
            fastest.append(move in best)
        if case.get("complete", True):
            right.append(move in case.get("winning", best))
        if move not in best:
            print(f"{case['id']} ({case['kind']} in {case['plies']}): {move}, {answer.proof}")
    print(f"{sum(right)} of {len(right)} scorable positions are right")
    print(f"{sum(fastest)} of {len(fastest)} wins are played by a shortest way")


if __name__ == "__main__":
    main()
