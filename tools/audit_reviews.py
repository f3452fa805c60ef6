"""Review engine games, and count how often a search ten times deeper disagrees."""

import argparse
import random
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from tqdm import trange

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import Played, play_out
from ishiban.engine.messages import Answer, Request
from ishiban.engine.networks import networks_name
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.records.model.record import ROOT, Record
from ishiban.study.review.fight import fight_of, fight_request
from ishiban.study.review.grades import Judgement
from ishiban.study.review.inquiry import Inquiry, usual_search
from ishiban.study.review.reasons import Way, reason_for

Solve = Callable[[Request], Answer]

_DEEPER = 10
_LEVELS = range(2, 7)
_MARGIN, _HOPELESS, _EVEN = 0.05, 0.15, 0.5
_RECOVERIES = 2
"""So many of the loser's later turns are searched: those that the review likes best."""
_STRONG, _MAPPED_PLIES, _NEXT_MOVES = 1000, 62, 6

_QUESTIONS = {
    "explained": ("lost", "lost games have a turning point"),
    "hopeless": ("headline", "turning points are made from under 15%"),
    "recovered": ("headline", "turning points are recovered from"),
    "better": ("offered", "moves offered are five points better, or proven to be"),
    "false": ("reason", "reasons are false"),
    "cell held": ("cell", "cells of the next six moves are on the map"),
    "move held": ("move", "of those moves are on it with every cell"),
}


def engine_game(solve: Solve, game: Game, number: int) -> Record:
    """Two moves are random. In every other game the levels are equal, which makes for swings."""
    dice = random.Random(number)
    levels = [dice.choice(_LEVELS) for _ in game.start.colours]

    def choose(played: Played) -> int | None:
        if len(played.moves) < 2:
            return dice.choice(game.legal_moves(played.position))
        level = levels[(played.position.seat or 0) * (number % 2)]
        return solve(Request(0, game.name, moves=played.moves, level=level, seed=number)).move

    return Record.new(game).extended(ROOT, play_out(game, [choose]).moves)[0]


def mapped(solve: Solve, game: Game, number: int) -> Iterator[str]:
    """In a strong game, name each cell of the next moves, and each that the map holds."""
    opening = random_opening(game, 2, random.Random(number))

    def choose(played: Played) -> int | None:
        request = Request(0, game.name, moves=played.moves, nodes=_STRONG, seed=number)
        return solve(request).move if len(played.moves) < _MAPPED_PLIES else None

    moves = play_out(game, [choose], opening).moves
    for ply in range(len(opening), len(moves) - _NEXT_MOVES + 1, _NEXT_MOVES):
        cells = set(fight_of(game, solve(fight_request(game.name, "", moves[:ply]))))
        for move in moves[ply : ply + _NEXT_MOVES]:
            held = [cell in cells for cell in game.cells_of(move)]
            yield from ["cell"] * len(held) + ["cell held"] * sum(held)
            yield from ["move"] + ["move held"] * all(held)


def audited(solve: Solve, inquiry: Inquiry) -> Iterator[str]:
    """Name each thing that was checked, and each answer to one of the questions."""
    report, usual = inquiry.report, usual_search(inquiry.record, ROOT)
    assert report is not None

    def deep(*moves: int) -> Answer:
        return solve(replace(usual, moves=moves, nodes=_DEEPER * inquiry.nodes, seed=1))

    yield from ["lost"] * bool(report.losers) + ["explained"] * bool(report.decisive)
    for headline in report.decisive:
        seat, moves = headline.seat, inquiry.moves
        before = deep(*moves[: headline.ply - 1]).chances[seat]
        later = [j for j in report.judgements[headline.ply :] if j.seat == seat]
        later = sorted(later, key=lambda j: -j.chances[0])[:_RECOVERIES]
        peak = max((deep(*moves[: j.ply - 1]).chances[seat] for j in later), default=0)
        yield "headline"
        yield from ["hopeless"] * (before < _HOPELESS)
        yield from ["recovered"] * (peak > min(before, _EVEN))
    for moment in report.moments:
        yield from _offer(deep, inquiry, moment) if moment.better else ()


def _offer(deep: Callable[..., Answer], inquiry: Inquiry, moment: Judgement) -> Iterator[str]:
    game, seat, moves = inquiry.record.game, moment.seat, inquiry.moves[: moment.ply - 1]
    played, better = deep(*moves, moment.move), deep(*moves, moment.better[0])
    gain = better.chances[seat] - played.chances[seat]
    wins = better.proof is not None and better.proof.winner == seat
    proven = wins or _lasts(better, seat) > _lasts(played, seat)
    yield from ["offered"] + ["better"] * (gain >= _MARGIN or proven)
    position = inquiry.positions[moment.ply - 1]
    if crux := reason_for(game, position, moment):
        if crux.way in (Way.TRAP, Way.FORK, Way.SQUEEZE):
            for move in crux.line if crux.missed else (moment.move, *crux.line):
                position = play(game, position, move)
            true = _is_cornered(game, position, crux.victim)
        else:  # Taking the answer away must gain, and the answer must keep the difference.
            answered = deep(*moves, moment.move, *crux.line[:1])
            true = gain > 0 and answered.chances[seat] < better.chances[seat]
        yield from ["reason"] + ["false"] * (not true)


def _lasts(answer: Answer, seat: int) -> float:
    return answer.proof.plies if answer.proof and seat in answer.proof.losers else float("inf")


def _is_cornered(game: Game, position: Position, seat: int) -> bool:
    """Say, from the rules alone, whether each move of a seat loses at once or to the reply."""

    def loses(after: Position) -> bool:
        replies = (play(game, after, move) for move in game.legal_moves(after))
        return seat in after.out or any(reply.winner == after.seat for reply in replies)

    moves = game.legal_moves(position)
    return position.seat == seat and all(loses(play(game, position, move)) for move in moves)


@contextmanager
def remembering(path: Path | None) -> Iterator[Solve]:
    """Every search is kept, so a stopped run carries on, and a changed rule costs little."""
    path, engine = path or Path("build", "audits", f"{networks_name()}.sqlite"), Engine()
    path.parent.mkdir(parents=True, exist_ok=True)

    def solve(request: Request) -> Answer:
        asked = repr(request)
        for (text,) in log.execute("SELECT answer FROM searches WHERE request = ?", [asked]):
            return Answer.from_json(text)
        answer = engine.solve(request)
        with log:
            log.execute("INSERT OR IGNORE INTO searches VALUES (?, ?)", [asked, answer.to_json()])
        return answer

    with closing(sqlite3.connect(path)) as log:
        log.execute("CREATE TABLE IF NOT EXISTS searches (request PRIMARY KEY, answer)")
        yield solve


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=RULES_NAMES, metavar="RULES")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--nodes", type=int, help="for a position (default: as on the page)")
    parser.add_argument("--map", action="store_true", help="audit the map of the fight instead")
    parser.add_argument("--log", type=Path, help="default: build/audits/NETWORKS.sqlite")
    given = parser.parse_args(argv)
    if given.games < 1 or (given.nodes is not None and given.nodes < 1):
        parser.error("--games and --nodes must be above 0")
    game, total = game_named(given.rules), Counter[str]()
    with remembering(given.log) as solve:
        for number in trange(given.games, unit="game", disable=None):
            if given.map:
                total.update(mapped(solve, game, number))
            else:
                record = engine_game(solve, game, number)
                *_, inquiry = Inquiry.of(record, nodes=given.nodes).steps(solve)
                total.update(audited(solve, inquiry))
    print(f"{game.name}: {given.games} games")
    for name, (among, question) in _QUESTIONS.items():
        if total[among]:
            print(f"{total[name]} of {total[among]} {question}")
