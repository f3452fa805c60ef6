"""Play at level 3, and compare a teaching game's warnings with a search ten times deeper."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from tqdm import tqdm

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import Played, play_out
from ishiban.engine.messages import Answer, Request
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game
from ishiban.records.model.record import ROOT, Record
from ishiban.study.review.grades import KEY_DROP
from ishiban.study.review.inquiry import Inquiry, usual_search
from ishiban.study.teaching.blunders import blunder, groundwork
from tools.audit_reviews import Solve, remembering

_LEVEL, _DEEPER, _LARGE_DROP = 3, 10, 0.3
_RANDOM_PLIES = 2
"""They vary the games, and are not counted."""


@dataclass(frozen=True, slots=True)
class Audited:
    warned: bool
    wait: float
    """The nodes searched once the move was made, in usual searches."""
    drop: float
    """By the deeper search."""


def level_game(solve: Solve, game: Game, number: int) -> Record:
    def choose(played: Played) -> int | None:
        return solve(Request(0, game.name, moves=played.moves, level=_LEVEL, seed=number)).move

    opening = random_opening(game, _RANDOM_PLIES, random.Random(number))
    return Record.new(game).extended(ROOT, play_out(game, [choose], opening).moves)[0]


def audited(solve: Solve, record: Record, node: int) -> Audited:
    parent, searched = record[node].parent, dict[Request, Answer]()
    while wanted := groundwork(record, parent, searched):
        searched[wanted[0]] = solve(wanted[0])
    ready = len(searched)
    while isinstance(verdict := blunder(record, node, searched), tuple) and verdict:
        searched[verdict[0]] = solve(verdict[0])
    nodes = usual_search(record, node).nodes or 1
    before, after = (
        solve(replace(usual_search(record, at, _DEEPER * nodes), seed=1)) for at in (parent, node)
    )
    seat = record[parent].position.seat or 0
    drop = 0 if before.move == record[node].move else before.chances[seat] - after.chances[seat]
    wait = sum(answer.nodes for answer in islice(searched.values(), ready, None)) / nodes
    return Audited(bool(verdict), wait, drop)


def reviewed(solve: Solve, record: Record) -> set[int]:
    """Return the numbers of the moves that a review faults."""
    *_, inquiry = Inquiry.of(record).steps(solve)
    assert inquiry.report is not None
    return {fault.ply for fault in inquiry.report.faults}


def counted(solve: Solve, record: Record, waits: list[float]) -> Iterator[str]:
    """Name each move of a game and each thing found of it. Note what each that passed waited."""
    faults = reviewed(solve, record)
    for node in record.path_to(record.end())[_RANDOM_PLIES + 1 :]:
        move = audited(solve, record, node)
        yield from ["move"] + ["large"] * (move.drop >= _LARGE_DROP)
        if move.warned:
            yield from ["warning"] + ["confirmed"] * (move.drop >= KEY_DROP)
            yield from ["caught"] * (move.drop >= _LARGE_DROP)
            so_far, ply = Record.new(record.game).extended(ROOT, record.moves_to(node))
            yield from ["faulted"] * (ply in reviewed(solve, so_far))
            yield from ["faulted later"] * (ply in faults)
        else:
            waits.append(move.wait)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=RULES_NAMES, metavar="RULES")
    parser.add_argument("--moves", type=int, default=200, help="at least; games are played out")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first game")
    parser.add_argument("--log", type=Path, help="default: build/audits/NETWORKS.sqlite")
    given = parser.parse_args(argv)
    if given.moves < 1:
        parser.error("--moves must be above 0")
    game, total, waits = game_named(given.rules), Counter[str](), list[float]()
    with remembering(given.log) as solve:
        for number in tqdm(count(given.seed), unit="game", disable=None):
            total.update(counted(solve, level_game(solve, game, number), waits))
            if total["move"] >= given.moves:
                break
    waits.sort()
    print(f"{game.name}: {total['move']} moves")
    print(f"{total['confirmed']} of {total['warning']} warnings drop 15 points, searched deeper")
    print(f"{total['faulted']} of {total['warning']} are faults in a review of the game so far")
    print(f"{total['faulted later']} of {total['warning']} are faults in that of the whole game")
    print(f"{total['caught']} of {total['large']} drops of 30 points drew a warning")
    for name, share in (("half", 0.5), ("90%", 0.9), ("all", 1)):
        wait = waits[round(share * (len(waits) - 1))]
        print(f"{name} of the other moves passed within {wait:.2f} usual searches")
