"""A game's review, as a pure function from the answers so far to the searches that are wanted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import play
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.review import kept
from ishiban.study.review.checks import Checks
from ishiban.study.review.course import Course, Searched
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Judgement, Report, report_of
from ishiban.study.review.reasons import lore_of

_NODE = 64
"""A node costs one unit of work for each cell of the board, and this many more."""
_LINES = 4


def usual_search(record: Record, node: int, nodes: int | None = None) -> Request:
    """Return the search that a review gives a position. It judges practical chances, so a loss
    that only the opening book knows of is none.
    """
    game, moves = record.game, record.moves_to(node)
    nodes = nodes or lore_of(game).work // (len(game.start.stones) + _NODE)
    return Request(
        0, game.name, record.setup, moves, nodes=nodes, lines=_LINES, brief=True, practical=True
    )


def judged(
    record: Record, node: int, move: int, searched: Searched, nodes: int | None = None
) -> Judgement | tuple[Request, ...]:
    """Judge one legal move from a node as a review would, or return the searches that this needs.

    They are the review's own, so each answer serves both. Only hindsight is missing.
    """
    before = record[node].position
    positions = before, play(record.game, before, move)
    checks = Checks(record.game, positions, (move,), usual_search(record, node, nodes), {})
    course = Course(checks).advanced(searched)
    if course.round:
        return tuple(request for request in course.round if request not in searched)
    (judgement,) = report_of(positions, (move,), course.findings).judgements
    return replace(judgement, ply=record[node].ply + 1)


@dataclass(frozen=True, eq=False)
class Inquiry:
    record: Record
    """The game, whose main line is reviewed."""
    _course: Course
    _searched: Searched = field(default_factory=dict)
    _stored: tuple[Finding, ...] = ()

    @staticmethod
    def of(record: Record, searched: Searched | None = None, nodes: int | None = None) -> "Inquiry":
        """`searched` holds any answers that are known beforehand, which only saves time."""
        line = record.path_to(record.end())
        positions = tuple(record[node].position for node in line)
        usual = usual_search(record, line[0], nodes)
        course = Course(Checks(record.game, positions, record.moves_to(line[-1]), usual, {}))
        return Inquiry(record, course.advanced(searched or {}), searched or {})

    @staticmethod
    def from_data(record: Record, data: Any) -> "Inquiry | None":
        """Return the finished review that `to_data` gave; None if damaged, or of another game."""
        inquiry = Inquiry.of(record)
        findings = kept.unpacked(inquiry._identity, data)
        whole = findings and len(findings) == len(inquiry.positions)
        return replace(inquiry, _stored=findings) if findings and whole else None

    def to_data(self) -> dict[str, Any]:
        """Return a finished review as plain JSON data."""
        if self.requests:
            raise ValueError("the review is not finished")
        return kept.packed(self._identity, self.findings)

    def covers(self, record: Record) -> bool:
        """Say whether a record has the main line under review."""
        line = record.game, record.setup, record.main_line
        return line == (self.record.game, self.record.setup, self.moves)

    @property
    def moves(self) -> tuple[int, ...]:
        return self._course.checks.moves

    @property
    def positions(self) -> tuple[Position, ...]:
        return self._course.checks.positions

    @property
    def nodes(self) -> int:
        return self._course.checks.usual.nodes or 0

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What is known so far of each position, or nothing until there is a draft of them all."""
        return self._stored or self._course.findings

    @cached_property
    def report(self) -> Report | None:
        """The verdict, once no search is left."""
        return None if self.requests else report_of(self.positions, self.moves, self.findings)

    @cached_property
    def requests(self) -> tuple[Request, ...]:
        """Every search that is wanted now. None depends on another, and each is numbered 0."""
        wanted = () if self._stored else self._course.round
        return tuple(request for request in wanted if request not in self._searched)

    @property
    def request(self) -> Request | None:
        return self.requests[0] if self.requests else None

    @property
    def progress(self) -> float:
        if not self.requests:
            return 1.0
        start, end = (_share_after(self._course.rounds + more) for more in (0, 1))
        return end - (end - start) * len(self.requests) / len(self._course.round)

    def answered(self, answer: Answer, request: Request) -> "Inquiry":
        """Take the final answer to one of `requests`. Others are ignored."""
        request = replace(request, number=0)
        if request not in self.requests:
            return self
        searched = {**self._searched, request: answer}
        return Inquiry(self.record, self._course.advanced(searched), searched)

    def steps(self, solve: Callable[[Request], Answer]) -> Iterator["Inquiry"]:
        """Yield this review, and again after each search until it is finished."""
        yield (inquiry := self)
        while request := inquiry.request:
            yield (inquiry := inquiry.answered(solve(request), request))

    @property
    def _identity(self) -> list[object]:
        return [self.record.game.name, self.record.setup, self.moves]


def _share_after(rounds: int) -> float:
    """The number of rounds is not known beforehand, but the first two take most of the time."""
    return (0, 0.15)[rounds] if rounds < 2 else 1 - 0.4 * 0.75 ** (rounds - 2)
