"""The one training loop: self-play, learning, export and the gate."""

import random
import time
from collections.abc import Iterable, Iterator
from multiprocessing import parent_process
from pathlib import Path
from typing import Any

from tools.toolchain.cache import write_if_changed
from tools.training.gate import gate, is_won
from tools.training.store import Store, add_lines
from tools.training.subject import Plan, Record, Subject

_HELD_OUT = 25
"""One game in this many is kept from learning, to measure the fit."""
_MOST_MEASURED = 8000
_SPELLS = 16
"""A round's positions are played in so many parts, which the processes share."""


def run_round(
    subject: Subject, store: Store, plan: Plan, seed: int, out: Path | None = None
) -> dict[str, Any]:
    """Do the next round, or what a stop left of it, and return its entry in the log."""
    number, started = store.rounds_done() + 1, time.process_time()
    entry: dict[str, Any] = {"round": number}
    if not store.weights(number).exists():
        while _play_spell(subject, store, plan, seed, number):
            pass
        steps = max(round(plan.reuse * plan.positions / plan.batch), 1)
        weights, records = _latest(subject, store), store.window(number, plan.window)
        weights, entry["losses"] = learn(subject, weights, records, steps, plan, seed + number)
        write_if_changed(store.weights(number), weights)
    weights = store.weights(number).read_bytes()
    write_if_changed(store.latest, weights)
    if out:
        write_if_changed(out, weights)
    elif plan.gate_games:
        tally = gate(subject, weights, subject.shipped.read_bytes(), plan, seed + number)
        if is_won(tally):
            write_if_changed(subject.shipped, weights)
        entry |= {"gate": str(tally), "shipped": is_won(tally)}
    entry["seconds"] = round(time.process_time() - started)
    add_lines(store.log, [entry])
    return entry


def help_out(subject: Subject, store: Store, plan: Plan, seed: int, helper: int) -> None:
    """Play for the first round that lacks games: the next one, while the main process learns."""
    number = store.rounds_done() + 1
    while (main := parent_process()) and main.is_alive():
        number += not _play_spell(subject, store, plan, seed, number, helper)


def _play_spell(
    subject: Subject, store: Store, plan: Plan, seed: int, number: int, helper: int = 0
) -> bool:
    """Add some games to a round, and say whether it lacked any."""
    lacking = plan.positions - store.positions(number)
    dice = random.Random(f"{seed} {number} {helper} {lacking}")
    games = subject.self_play(_latest(subject, store), plan.nodes, dice)
    add_lines(store.games(number, helper), _until(games, min(lacking, plan.positions / _SPELLS)))
    return lacking > 0


def _latest(subject: Subject, store: Store) -> bytes:
    return (store.latest if store.latest.exists() else subject.shipped).read_bytes()


def learn(
    subject: Subject,
    weights: bytes,
    records: Iterable[Record],
    steps: int,
    plan: Plan,
    seed: int,
) -> tuple[bytes, dict[str, float]]:
    """Return new weights, and their losses on the games that were held out."""
    from tools.training.fit import fit, measure

    learner = subject.learner(weights, seed)
    taught: list[Any] = []
    held: list[Any] = []
    for record in records:
        # By content, so that a game stays held out as the window moves on.
        unseen = not random.Random(str(record)).randrange(_HELD_OUT)
        (held if unseen else taught).extend(learner.samples(record))
    if not taught:
        raise ValueError("there are too few games to learn from")
    fit(learner, taught, steps, plan, random.Random(seed))
    return learner.export(), measure(learner, held[:: 1 + len(held) // _MOST_MEASURED], plan)


def _until(games: Iterator[Record], positions: float) -> Iterator[Record]:
    while positions > 0:
        yield (record := next(games))
        positions -= record["positions"]
