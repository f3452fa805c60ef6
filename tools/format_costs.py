"""Measure the formats: growth at ten times a usual size, and refusals under a memory cap."""

import os
import random
import resource
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from ishiban.games.catalogue import game_named
from ishiban.records.formats.backup import Backup, merge_games, read_backup, write_backup
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_summary, write_save
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model import limits
from ishiban.records.model.match import Match
from ishiban.records.model.players import Player
from ishiban.records.model.record import ROOT, Record
from tools.toolchain import PACKAGE

_MEMORY_CAP = 200 * 2**20
_OVER_THE_LIMITS = {
    "1 MB": "e5 " * limits.RECORD_BYTES,
    "20,000 moves": "a1-b1 " + "(a1-b1) " * limits.MOVES,
    "100 deep": "a1-b1 " + "(a1-b1 " * (limits.DEPTH + 1),
    "64 KB": "#rules=edgecut-34&moves=" + "a1-b1," * limits.LINK_BYTES,
}

Job = Callable[[], object]


def _random_tree(rules: str, moves: int) -> Record:
    """Play random games, each a variation from the start, up to a number of moves in all."""
    record, node, chance = Record.new(game_named(rules)), ROOT, random.Random(1)
    while len(record.nodes) <= moves:
        node = ROOT if record[node].position.over else node
        move = chance.choice(record.game.legal_moves(record[node].position))
        record, node = record.extended(node, [move])
    return record


def _record_jobs(moves: int) -> dict[str, Job]:
    record = _random_tree("edgecut-34", moves)
    return {
        "read a record": partial(read_any, write_record(record)),
        "write a record": partial(write_record, record),
        "write a save": partial(write_save, Match("0", record, (Player(), Player.of(8)), 0.0, 0.0)),
    }


def _library_jobs(games: int) -> dict[str, Job]:
    record = _random_tree("edgecut-26", 40)
    entries = tuple(
        write_save(Match(str(n), record, (Player(), Player.of(8)), 0.0, 0.0)) for n in range(games)
    )
    backup = write_backup(Backup(entries, {}, {}))
    return {
        "list a library": lambda: [read_summary(entry) for entry in entries],
        "restore a backup": lambda: merge_games({}, read_backup(backup).games),
    }


def _cost(job: Job) -> tuple[float, float]:
    """Return the least CPU milliseconds of three runs, and the peak megabytes of another."""
    times = []
    for _ in range(3):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * min(times), peak / 2**20


def _report_growth(jobs: Callable[[int], dict[str, Job]], usual: int, unit: str) -> None:
    small, large = jobs(usual), jobs(10 * usual)
    for name in small:
        (short, light), (long, heavy) = _cost(small[name]), _cost(large[name])
        print(
            f"{name}, {usual} {unit}: {short:.2f} ms, {light:.2f} MB;"
            f" ten times that: {long / short:.1f}x the time, {heavy / light:.1f}x the memory"
        )


def _report_replay(name: str, text: str) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "ishiban", "replay", "-", "--rules", "edgecut-34"],
        input=text,
        text=True,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP)),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"replay, {name}: {seconds:.2f} s, status {done.returncode} {done.stderr.strip()}")


def main() -> None:
    _report_growth(_record_jobs, 350, "moves")
    _report_growth(_library_jobs, 1000, "games")
    for name, text in _OVER_THE_LIMITS.items():
        _report_replay(f"over {name}", text)
    _report_replay("20,000 moves", write_record(_random_tree("edgecut-34", limits.MOVES)))


if __name__ == "__main__":
    main()
