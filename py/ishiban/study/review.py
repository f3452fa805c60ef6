"""The course of a review: which position to search next, and what is known so far.

Every search has a fixed number of nodes and a fixed seed, so a game's review is always the same.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from ishiban.engine.messages import Answer, Request
from ishiban.games.position import Position
from ishiban.records.record import Record
from ishiban.study.findings import Finding, findings_of
from ishiban.study.grades import Report, report_of

_WORK = {"yavalath": 3_200_000, "edgecut": 2_000_000}
"""The work for one position. A node costs one for each cell of the board, and `_NODE` more."""
_NODE = 64
_DEEPER = 5
"""How many times the usual nodes a second look gets."""
_SECOND_LOOKS = 4


@dataclass(frozen=True)
class Inquiry:
    """Positions are searched from the last to the first. Then the position before each decisive
    move gets a second, deeper look: if it proves lost too, the blame moves further back.
    """

    record: Record
    """The game, whose main line is reviewed."""
    nodes: int
    answers: tuple[Answer | None, ...]
    looked_again: tuple[int, ...] = ()

    @staticmethod
    def of(record: Record) -> "Inquiry":
        game = record.game
        nodes = _WORK[game.family] // (len(game.start.stones) + _NODE)
        return Inquiry(record, nodes, (None,) * (record[record.end()].ply + 1))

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
        return findings_of(self.record.game, self.positions, self.moves, self.answers)

    @cached_property
    def report(self) -> Report | None:
        """The verdict, once no search is left."""
        return self._draft if self._next is None else None

    @property
    def request(self) -> Request | None:
        if self._next is None:
            return None
        nodes = self.nodes * (_DEEPER if self._draft else 1)
        record, moves = self.record, self.moves[: self._next]
        return Request(0, record.game.name, record.setup, moves, nodes=nodes, lines=2)

    @property
    def progress(self) -> float:
        done = sum(found is not None for found in self.findings) + _DEEPER * len(self.looked_again)
        return done / (len(self.findings) + _DEEPER * _SECOND_LOOKS)

    def answered(self, answer: Answer) -> "Inquiry":
        """Take the final answer to `request`."""
        ply = self._next
        assert ply is not None
        answers = (*self.answers[:ply], answer, *self.answers[ply + 1 :])
        looked_again = (*self.looked_again, ply) if self._draft else ()
        return replace(self, answers=answers, looked_again=looked_again)

    @cached_property
    def _draft(self) -> Report | None:
        found = [finding for finding in self.findings if finding]
        complete = len(found) == len(self.findings)
        return report_of(self.positions, self.moves, found) if complete else None

    @cached_property
    def _next(self) -> int | None:
        if self._draft is None:
            return max(ply for ply, found in enumerate(self.findings) if found is None)
        if len(self.looked_again) == _SECOND_LOOKS:
            return None
        plies = (judgement.ply - 1 for judgement in self._draft.decisive)
        return next((ply for ply in plies if ply not in self.looked_again), None)
