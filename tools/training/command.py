"""Improve a network: play, learn from the latest games, and ship it if it wins its gate."""

import argparse
import json
import multiprocessing
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from tools.toolchain.cache import cache_directory, write_if_changed
from tools.training.edgecut import subject as edgecut
from tools.training.loop import help_out, run_round
from tools.training.store import Store
from tools.training.subject import Plan
from tools.training.yavalath import subject as yavalath

SUBJECTS = {subject.name: subject for subject in [*yavalath.SUBJECTS, edgecut.SUBJECT]}

_FLAGS: dict[str, tuple[Callable[[str], float], str]] = {
    "positions": (int, "new positions a round"),
    "nodes": (int, "search nodes a position"),
    "window": (int, "rounds of positions remembered"),
    "reuse": (float, "times that a position is learned"),
    "rate": (float, "the highest learning rate"),
    "batch": (int, "positions a step"),
    "gate_games": (int, "the most games of a gate; 0 holds none, and ships nothing"),
    "gate_nodes": (int, "search nodes a move in the gate"),
}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rules", choices=SUBJECTS)
    add("--start", type=Path, help="weights to start from (default: the latest, or the engine's)")
    add("--fresh", action="store_true", help="start from random weights")
    add("--out", type=Path, help="write each round's weights here, with no gate, and ship nothing")
    add("--folder", type=Path, help="where the run is kept (default: in the user's cache)")
    add("--rounds", type=int, default=20, help="how many more to do (default 20)")
    add("--helpers", type=int, default=0, help="further processes that only play (default 0)")
    add("--seed", type=int, default=0)
    for name, (kind, meaning) in _FLAGS.items():
        add(f"--{name.replace('_', '-')}", type=kind, help=meaning)
    given = parser.parse_args(argv)
    subject = SUBJECTS[given.rules]
    asked = {name: vars(given)[name] for name in _FLAGS if vars(given)[name] is not None}
    for name, value in asked.items():
        if not (value > 0 or (name, value) == ("gate_games", 0)):
            parser.exit(2, f"--{name.replace('_', '-')} must be above 0\n")
    store = Store(given.folder or cache_directory().parent / "training" / given.rules)
    plan, untaught = replace(subject.plan, **asked), subject.learner(None, given.seed).export()
    out = None if given.out and given.out.resolve() == subject.shipped.resolve() else given.out
    if hasattr(os, "nice"):
        os.nice(max(10 - os.nice(0), 0))
    spawn = multiprocessing.get_context("spawn").Process
    helpers = [
        spawn(target=_help, args=(given.rules, store, plan, given.seed, helper + 1))
        for helper in range(given.helpers)
    ]
    try:
        if given.start or given.fresh:
            start = given.start.read_bytes() if given.start else untaught
            subject.kernel(subject.arena[0], start)  # which refuses weights that do not fit
            write_if_changed(store.latest, start)
        for helper in helpers:
            helper.start()
        for _ in range(given.rounds):
            print(json.dumps(run_round(subject, store, plan, given.seed, out)), flush=True)
    except ValueError as error:
        parser.exit(2, f"{error}\n")
    finally:
        for helper in filter(spawn.is_alive, helpers):
            helper.terminate()
            helper.join()


def _help(rules: str, store: Store, plan: Plan, seed: int, helper: int) -> None:
    help_out(SUBJECTS[rules], store, plan, seed, helper)
