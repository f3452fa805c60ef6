"""Improve a network: play, learn from the latest games, and ship it if it wins its gate."""

import argparse
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path

from tools.kernels import build_in_place
from tools.toolchain.cache import write_if_changed
from tools.training import need_torch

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
    build_in_place()
    from tools.training.catalogue import SUBJECTS
    from tools.training.loop import run_round
    from tools.training.store import Store, default_folder

    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    add = parser.add_argument
    add("rules", choices=SUBJECTS)
    add("--start", type=Path, help="weights to start from (default: the latest, or the engine's)")
    add("--out", type=Path, help="write each round's weights here, with no gate, and ship nothing")
    add("--folder", type=Path, help="where the run is kept (default: in the user's cache)")
    add("--rounds", type=int, default=20, help="how many more to do (default 20)")
    add("--seed", type=int, default=0)
    for name, (kind, meaning) in _FLAGS.items():
        add(f"--{name.replace('_', '-')}", type=kind, help=meaning)
    given = parser.parse_args(argv)
    need_torch(parser)
    subject = SUBJECTS[given.rules]
    asked = {field.name: vars(given)[field.name] for field in fields(subject.plan)}
    asked = {name: value for name, value in asked.items() if value is not None}
    for name, value in asked.items():
        if not (value > 0 or (name, value) == ("gate_games", 0)):
            parser.exit(2, f"--{name.replace('_', '-')} must be above 0\n")
    plan, store = replace(subject.plan, **asked), Store(given.folder or default_folder(given.rules))
    out = None if given.out and given.out.resolve() == subject.shipped.resolve() else given.out
    if hasattr(os, "nice"):
        os.nice(max(10 - os.nice(0), 0))
    try:
        if given.start:
            subject.kernel(subject.arena[0], start := given.start.read_bytes())
            write_if_changed(store.latest, start)
        for _ in range(given.rounds):
            print(json.dumps(run_round(subject, store, plan, given.seed, out)), flush=True)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command, without --start, carries on.\n")


if __name__ == "__main__":
    main()
