"""A game's main line as who did what, and how two such lines become one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ishiban.games.game import mover, resignation
from ishiban.games.position import RESIGN, RESIGNATIONS, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Builder, Record
from ishiban.remote.reasons import BadMessage

_LINES_KEPT = 16


class Step(NamedTuple):
    seat: int
    move: int
    """`RESIGN` stands for a resignation in turn or out of it."""


Line = tuple[Step, ...]


_lines: dict[int, tuple[Record, Line]] = {}
"""Every event asks for a game's line many times, and comparing records would cost as much."""


def line_of(record: Record) -> Line:
    if id(record) not in _lines:
        if len(_lines) >= _LINES_KEPT:
            _lines.clear()
        _lines[id(record)] = record, _line_to(record, record.end())
    return _lines[id(record)][1]


def _line_to(record: Record, node: int) -> Line:
    nodes = record.nodes
    steps = []
    for at in record.path_to(node)[1:]:
        move = nodes[at].move
        seat = mover(nodes[nodes[at].parent].position, move)
        assert seat is not None
        steps.append(Step(seat, RESIGN if move in RESIGNATIONS else move))
    return tuple(steps)


def replayed(record: Record, moves: tuple[int, ...]) -> Line:
    """Check moves by the rules, or raise Refusal. Those that the record has cost little."""
    if moves == record.main_line[: len(moves)]:
        return line_of(record)[: len(moves)]
    try:
        return _line_to(*record.extended(ROOT, moves))
    except Refusal:
        raise Refusal(BadMessage.REMOTE_GARBLED) from None


def fork(ours: Sequence[object], theirs: Sequence[object]) -> int:
    """Return how many steps two lines share."""
    if ours[: len(theirs)] == theirs[: len(ours)]:
        return min(len(ours), len(theirs))
    return next(at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)


def plays(line: Line) -> Line:
    return tuple([step for step in line if step.move != RESIGN])


def resigned(line: Line) -> set[int]:
    return {step.seat for step in line if step.move == RESIGN}


def leading(ours: Line, theirs: Line) -> Line:
    """Return the line whose moves stand, resignations aside, or raise Refusal.

    Only the seat on turn moves, so honest lines part only where a timeout has crossed a move.
    The move stands, since no device moves once its own clock has run out.
    """
    mine, other = plays(ours), plays(theirs)
    at = fork(mine, other)
    if mine == other and resigned(ours) == resigned(theirs):
        return min(ours, theirs)  # two devices put one timeout on either side of a resignation
    if at == len(other):
        return ours
    if at == len(mine):
        return theirs
    if TIMEOUT not in (mine[at].move, other[at].move):
        raise Refusal(BadMessage.REMOTE_REWRITES)
    if mine[at].move == other[at].move:
        return ours if mine[at] < other[at] else theirs
    return theirs if mine[at].move == TIMEOUT else ours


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
