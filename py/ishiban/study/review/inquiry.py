"""The course of a review: which searches are wanted now, and what is known so far.

Searches come in rounds. Each round follows from the answers to those before it, and each search
has a fixed number of nodes and a fixed seed. So a game's review is always the same, whatever the
order in which a round is answered.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ishiban.engine.messages import Answer, Request
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.review import kept
from ishiban.study.review.checks import Checks
from ishiban.study.review.findings import Finding, findings_of
from ishiban.study.review.grades import Report, report_of
from ishiban.study.review.reasons import lore_of

_NODE = 64
"""A node costs one unit of work for each cell of the board, and this many more."""
_LINES = 4
_DEEPER = 5
"""How many times the usual nodes a second look gets."""
_SECOND_LOOKS = 4
"""For each losing seat."""
_CLOSER = 2
"""How many times the usual nodes the move offered in place of a decisive one gets."""
_CHECKS_A_PLY, _SPARE_CHECKS = 3, 30
_FIRST_ROUND = 0.75
"""Its share of the progress."""

_Searches = tuple[tuple[Request, Answer], ...]


@dataclass(frozen=True)
class Inquiry:
    """The first round searches every position. Later ones try each proven win on the positions
    before it, look again at the position before each decisive move, and search each move that
    would be called better, until the verdicts stand.
    """

    record: Record
    """The game, whose main line is reviewed."""
    nodes: int
    answers: tuple[Answer | None, ...]
    """The deepest search of each position."""
    looked_again: tuple[int, ...] = ()
    _checked: _Searches = ()
    _arrived: _Searches = ()
    """The answers so far in a round after the first. They count once it is complete."""
    _stored: tuple[Finding, ...] = ()

    def __hash__(self) -> int:
        """Views look a review up at every draw, and its answers are many."""
        return hash((self.moves, len(self._found), len(self._checked), len(self._arrived)))

    @staticmethod
    def of(record: Record) -> "Inquiry":
        game = record.game
        nodes = lore_of(game).work // (len(game.start.stones) + _NODE)
        return Inquiry(record, nodes, (None,) * (record[record.end()].ply + 1))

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
        return kept.packed(self._identity, self._found)

    def covers(self, record: Record) -> bool:
        """Say whether a record has the main line under review."""
        line = record.game, record.setup, record.moves_to(record.end())
        return line == (self.record.game, self.record.setup, self.moves)

    @cached_property
    def moves(self) -> tuple[int, ...]:
        return self.record.moves_to(self.record.end())

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        return tuple(self.record[node].position for node in self.record.path_to(self.record.end()))

    @cached_property
    def findings(self) -> tuple[Finding | None, ...]:
        """What is known so far of each position."""
        if self._stored:
            return self._stored
        checks = self._checks
        answers = [a and checks.improved(ply, a) for ply, a in enumerate(self.answers)]
        found = findings_of(self.record.game, self.positions, self.moves, answers, checks.tried)
        return tuple(each and kept.rounded(each) for each in found)

    @cached_property
    def provisional(self) -> Report | None:
        """The verdicts so far, once the first round is in. A fault shows when it is checked."""
        complete = len(self._found) == len(self.positions)
        return report_of(self.positions, self.moves, self._found) if complete else None

    @property
    def report(self) -> Report | None:
        """The verdict, once no search is left."""
        return None if self.requests else self.provisional

    @cached_property
    def requests(self) -> tuple[Request, ...]:
        """Every search that is wanted now. None depends on another, and each is numbered 0."""
        arrived = dict(self._arrived)
        return tuple(request for request in self._round if request not in arrived)

    @property
    def request(self) -> Request | None:
        return self.requests[0] if self.requests else None

    @property
    def progress(self) -> float:
        later = len(self._checked) + len(self._arrived) + _DEEPER * len(self.looked_again)
        first = _FIRST_ROUND * len(self._found) / len(self.positions)
        return first + (1 - _FIRST_ROUND) * later / (later + 12) if self.requests else 1.0

    def answered(self, answer: Answer, request: Request | None = None) -> "Inquiry":
        """Take the final answer to one of `requests`, by default the first. Others are ignored."""
        request = replace(request, number=0) if request else self.request
        if request is None or request not in self.requests:
            return self
        answer = replace(answer, number=0)
        if self.provisional is None:
            return self._with(answers=self._among_answers({len(request.moves): answer}))
        arrived = dict((*self._arrived, (request, answer)))
        if len(arrived) < len(self._round):
            same = "findings", "provisional", "_round"
            return self._with(*same, _arrived=tuple(arrived.items()))
        looks = {
            len(asked.moves): arrived[asked]
            for asked in self._round
            if asked == self._second_look(len(asked.moves))
        }
        checked = [(r, arrived[r]) for r in self._round if r != self._second_look(len(r.moves))]
        return self._with(
            answers=self._among_answers(looks),
            looked_again=(*self.looked_again, *looks),
            _checked=(*self._checked, *checked),
            _arrived=(),
        )

    def _with(self, *unchanged: str, **changes: Any) -> "Inquiry":
        """Make a changed copy that keeps some of what has been worked out."""
        inquiry = replace(self, **changes)
        vars(inquiry).update(
            {name: getattr(self, name) for name in ("moves", "positions", *unchanged)}
        )
        return inquiry

    def _among_answers(self, new: dict[int, Answer]) -> tuple[Answer | None, ...]:
        return tuple(new.get(ply, answer) for ply, answer in enumerate(self.answers))

    @property
    def _identity(self) -> list[object]:
        return [self.record.game.name, self.record.setup, self.moves]

    @cached_property
    def _found(self) -> list[Finding]:
        return [found for found in self.findings if found]

    @cached_property
    def _checks(self) -> Checks:
        game, setup = self.record.game, self.record.setup
        usual = Request(0, game.name, setup, nodes=self.nodes, lines=_LINES, brief=True)
        return Checks(game, self.positions, self.moves, usual, dict(self._checked))

    def _second_look(self, ply: int) -> Request:
        return self._checks.search(self.moves[:ply], _DEEPER)

    @cached_property
    def _round(self) -> tuple[Request, ...]:
        checks, found = self._checks, self._found
        if self.provisional is None:
            plies = [ply for ply, known in enumerate(self.findings) if known is None]
            return tuple(checks.search(self.moves[:ply]) for ply in reversed(plies))
        if self._stored or len(checks.done) >= _CHECKS_A_PLY * len(self.moves) + _SPARE_CHECKS:
            return ()
        # New proofs move the blame, so they are sought before any blame is checked.
        proofs = [*checks.earlier_wins(found), *checks.defences(found)]
        for wanted in (proofs, self._blame_checks(found)):
            if fresh := [request for request in wanted if request not in checks.done]:
                return tuple(dict.fromkeys(fresh))
        return ()

    def _blame_checks(self, found: list[Finding]) -> Iterator[Request]:
        draft = report_of(self.positions, self.moves, [replace(f, unchecked=False) for f in found])
        decisive = [judgement.ply for judgement in draft.decisive]
        looks_left = len(self.looked_again) < _SECOND_LOOKS * len(draft.defeats)
        for fault in sorted(draft.faults, key=lambda fault: fault.ply not in decisive):
            ply, final = fault.ply - 1, fault.ply in decisive
            if final and looks_left and ply not in self.looked_again:
                yield self._second_look(ply)
            else:
                yield from self._checks.of_better(fault, found, _CLOSER if final else 1)
