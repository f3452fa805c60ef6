"""Review engine games, and count how often a search ten times deeper disagrees."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import trange

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import play_out
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game
from ishiban.records.model.record import ROOT, Record
from ishiban.study.review.inquiry import Inquiry
from tools.playing import engine_player
from tools.training.store import add_lines, read_lines

_DEEPER = 10
_LEVELS = range(2, 7)
"""Levels 2 to 6 play the games."""
_FAULTS_A_GAME = 2
"""Besides the decisive moves, this many are drawn by lot."""
_MARGIN = 0.05

_QUESTIONS = {
    "worse": ("offered", "the move called better is worse than the one played"),
    "loses": ("offered", "it is proven to lose, though the position is not"),
    "lost": ("decisive", "the game was already proven lost before the decisive move"),
    "denied": ("proofs", "a proof beside a fault is contradicted"),
}


def engine_game(engine: Engine, game: Game, dice: random.Random) -> Record:
    players = [
        engine_player(engine, game, dice, level=dice.choice(_LEVELS)) for _ in game.start.colours
    ]
    played = play_out(game, players, random_opening(game, 2, dice))
    return Record.new(game).extended(ROOT, played.moves)[0]


def audited(engine: Engine, inquiry: Inquiry, dice: random.Random) -> Iterator[str]:
    """Name each thing that was checked, and each disagreement."""
    report = inquiry.report
    assert report is not None

    def deep(*moves: int) -> Answer:
        nodes = _DEEPER * inquiry.nodes
        rules = inquiry.record.game.name
        return engine.solve(Request(0, rules, "", moves, nodes=nodes, lines=2, brief=True, seed=1))

    others = [fault for fault in report.faults if fault not in report.decisive]
    for fault in (*report.decisive, *dice.sample(others, min(len(others), _FAULTS_A_GAME))):
        seat, moves = fault.seat, inquiry.moves[: fault.ply - 1]
        before, played = deep(*moves), deep(*moves, fault.move)
        doomed = _is_lost(before, seat)
        if fault in report.decisive:
            yield from ["decisive"] + ["lost"] * doomed
        for found, answer in ((fault.before, before), (fault.after, played)):
            if found.proof and found.proof.winner is not None:
                yield from ["proofs"] + ["denied"] * _is_lost(answer, found.proof.winner)
        if fault.better:
            better = deep(*moves, fault.better[0])
            yield "offered"
            yield from ["worse"] * (better.chances[seat] < played.chances[seat] - _MARGIN)
            yield from ["loses"] * (_is_lost(better, seat) and not doomed)


def _is_lost(answer: Answer, seat: int) -> bool:
    return answer.proof is not None and seat in answer.proof.losers


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.audit_reviews", description=__doc__)
    parser.add_argument("rules", choices=RULES_NAMES, metavar="RULES")
    parser.add_argument("--games", type=int, default=100, help="in all, with those in the log")
    parser.add_argument("--nodes", type=int, help="for a position (default: as on the page)")
    parser.add_argument("--log", type=Path, help="default: build/audits/RULES-NODES.jsonl")
    given = parser.parse_args(argv)
    if given.games < 1 or (given.nodes is not None and given.nodes < 1):
        parser.error("--games and --nodes must be above 0")
    game, engine = game_named(given.rules), Engine()
    nodes = given.nodes or Inquiry.of(Record.new(game)).nodes
    log = given.log or Path("build", "audits", f"{game.name}-{nodes}.jsonl")
    for number in trange(sum(1 for _ in read_lines(log)), given.games, unit="game", disable=None):
        dice = random.Random(number)
        inquiry = replace(Inquiry.of(engine_game(engine, game, dice)), nodes=nodes)
        while inquiry.request:
            inquiry = inquiry.answered(engine.solve(inquiry.request))
        counts = Counter(audited(engine, inquiry, dice))
        add_lines(log, [{"moves": " ".join(map(game.format, inquiry.moves)), "counts": counts}])
    games = [Counter(entry["counts"]) for entry in read_lines(log)]
    total = sum(games, Counter[str]())
    print(f"{game.name}: {len(games)} games at {nodes:,} nodes a position")
    for name, (among, question) in _QUESTIONS.items():
        print(f"{total[name]} of {total[among]}: {question}")


if __name__ == "__main__":
    main()
