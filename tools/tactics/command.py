"""Score the engine on a file of tactics vectors, by CPU time."""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

from ishiban.cli.match.playing import play_out
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from tools.tactics.wins import first_win

MISSED = "missed"


def outcome(engine: Engine, case: dict[str, Any], seconds: float) -> str:
    """A Yavalath case lists its right moves. An Edgecut case has rules, and a win in five."""
    game, texts = game_named(case.get("rules", "yavalath")), case["moves"]
    moves, position = play_out(
        game, (), map(game.parse, texts.split() if isinstance(texts, str) else texts)
    )
    engine.forget()
    engine.prepare(asked := Request(0, game.name, moves=moves, seconds=seconds, book=False))
    answer = engine.solve(asked)
    assert answer.move is not None
    proven = answer.proof is not None and answer.proof.winner == position.seat
    if "rules" in case:
        if first_win(game, position, [answer.move]) is not None:
            return "won in five, with a proof" if proven else "won in five, with no proof"
        return "won more slowly, by its own proof" if proven else MISSED
    move = game.format(answer.move)
    if move in case["fastest" if case["kind"] == "win" else "safe"]:
        return "best"
    if move in case.get("winning", ()):
        return "won more slowly"
    return MISSED if case.get("complete", True) else "not scorable"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="such as tests/vectors/edgecut_tactics.json")
    parser.add_argument("--seconds", type=float, default=1, help="a case (default 1)")
    given = parser.parse_args()
    vectors, engine = json.loads(given.file.read_bytes()), Engine(time.process_time)
    outcomes = Counter[str]()
    for number, case in enumerate(vectors.get("cases") or vectors["tactics"], 1):
        outcomes[result := outcome(engine, case, given.seconds)] += 1
        if result == MISSED:
            print(f"Case {number} is missed")
    for result, times in outcomes.most_common():
        print(f"{times} of {outcomes.total()} {result}")
