"""A game's main line as who did what, and how two such lines become one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ishiban.games.game import mover, resignation
from ishiban.games.position import RESIGN, RESIGNATIONS, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Builder, Record
from ishiban.remote.reasons import BadMessage


class Step(NamedTuple):
    seat: int
    move: int
    """`RESIGN` stands for a resignation in turn or out of it."""


Line = tuple[Step, ...]


def line_of(record: Record, node: int | None = None) -> Line:
    nodes = record.nodes
    steps = []
    for at in record.path_to(record.end() if node is None else node)[1:]:
        move = nodes[at].move
        seat = mover(nodes[nodes[at].parent].position, move)
        assert seat is not None
        steps.append(Step(seat, RESIGN if move in RESIGNATIONS else move))
    return tuple(steps)


def replayed(record: Record, moves: Iterable[int]) -> Line:
    """Check moves by the rules, or raise Refusal. Those that the record has cost little."""
    try:
        return line_of(*record.extended(ROOT, moves))
    except Refusal:
        raise Refusal(BadMessage.REMOTE_GARBLED) from None


def fork(ours: Sequence[object], theirs: Sequence[object]) -> int:
    """Return how many steps two lines share."""
    differences = (at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    return next(differences, min(len(ours), len(theirs)))


def plays(line: Line) -> Line:
    return tuple(step for step in line if step.move != RESIGN)


def resigned(line: Line) -> set[int]:
    return {step.seat for step in line if step.move == RESIGN}


def leading(ours: Line, theirs: Line, sender: int) -> Line:
    """Return the line whose moves stand, resignations aside, or raise Refusal.

    Only the seat on turn moves, so honest lines part only where a timeout has crossed a move.
    The timeout stands, unless its sender has since played on from that move.
    """
    mine, other = plays(ours), plays(theirs)
    at = fork(mine, other)
    if at == len(other):
        return ours
    if at == len(mine):
        return theirs
    if mine[at].move == TIMEOUT and (other[at].move != TIMEOUT or mine[at] < other[at]):
        return ours
    played_on = any(step.seat == sender and step.move >= 0 for step in mine[at + 1 :])
    if other[at].move == TIMEOUT and not played_on:
        return theirs
    raise Refusal(BadMessage.REMOTE_REWRITES)


def laid(record: Record, line: Line, resigning: Iterable[int] = ()) -> Record:
    """Make a line the record's main line, and let these seats resign at its end.

    A resignation can cross any number of moves, so it follows the last of them. Those that cross
    each other go in one order on every device: the seat on turn first.
    """
    late = set(resigning)
    if late - resigned(line):
        while line and line[-1].move == RESIGN:
            late.add(line[-1].seat)
            line = line[:-1]
    kept = fork(line_of(record), line)
    node = record.path_to(record.end())[kept]
    for child in record[node].children:
        record = record.pruned(child)
    builder = Builder(record)
    for seat, move in line[kept:]:
        position = builder.nodes[node].position
        node = builder.add(node, resignation(position, seat) if move == RESIGN else move)
    on_turn = builder.nodes[node].position.seat
    for seat in sorted(late, key=lambda seat: (seat != on_turn, seat)):
        position = builder.nodes[node].position
        if not position.over and seat in position.live:
            node = builder.add(node, resignation(position, seat))
    return builder.record()
