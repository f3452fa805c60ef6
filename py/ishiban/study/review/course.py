"""The order of a review's searches.

They come in rounds. Each round follows from the answers to those before it, and each search has a
fixed number of nodes and a fixed seed. So a review is always the same, whatever the order in which
a round is answered, and whatever was searched beforehand.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ishiban.engine.messages import Answer, Request
from ishiban.study.review import kept
from ishiban.study.review.checks import Checks
from ishiban.study.review.findings import Finding, findings_of
from ishiban.study.review.grades import Report, report_of

_QUICK, _CLOSE = 0.25, 3
"""How many times the usual nodes the first pass gets, and a search around a key moment."""
_FAR_AHEAD, _SUMMITS = 0.9, 2
_SEARCHES_A_PLY, _SPARE_SEARCHES = 5, 40

Searched = Mapping[Request, Answer]


@dataclass(frozen=True, eq=False)
class Course:
    """A review between two rounds. The first is a quick pass over every position."""

    checks: Checks
    rounds: int = 0

    def advanced(self, searched: Searched) -> "Course":
        """Take each further round that has all its answers."""
        course = self
        while course.round and all(request in searched for request in course.round):
            done = {**course.checks.done, **{asked: searched[asked] for asked in course.round}}
            course = Course(replace(course.checks, done=done), course.rounds + 1)
        return course

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """One for each position, or none before the quick pass is in."""
        checks = self.checks
        if self._open_plies and not self.rounds:
            return ()
        answers = {ply: checks.answer_at(ply) for ply in self._open_plies}
        found = findings_of(checks.game, checks.positions, checks.moves, answers, checks.tried)
        return tuple(map(kept.rounded, found))

    @cached_property
    def round(self) -> tuple[Request, ...]:
        """The searches that come next. There are none once the verdicts stand."""
        checks = self.checks
        if not self.findings:
            return tuple(checks.search(checks.moves[:ply], _QUICK) for ply in self._open_plies)
        if len(checks.done) < _SEARCHES_A_PLY * len(checks.moves) + _SPARE_SEARCHES:
            for stage in (
                self._positions,
                self._proofs,
                self._faults,
                self._moments,
                self._rallies,
            ):
                if fresh := [request for request in stage() if request not in checks.done]:
                    return tuple(dict.fromkeys(fresh))
        return ()

    @property
    def _open_plies(self) -> list[int]:
        return [ply for ply, position in enumerate(self.checks.positions) if not position.over]

    @cached_property
    def _suspicions(self) -> Report:
        """The report as it would be if every move that looks better were shown to be, and if each
        close search that is yet to be made agreed with hindsight.
        """
        checks, trusting = self.checks, []
        for ply, found in enumerate(self.findings):
            close = checks.search(checks.moves[:ply], _CLOSE) in checks.done
            trusting.append(replace(found, unchecked=False, seen=found.seen if close else ()))
        return report_of(checks.positions, checks.moves, trusting)

    def _look(self, ply: int, times: int) -> Iterator[Request]:
        """Search a position of the game, unless its own search has already proven the winner."""
        checks = self.checks
        if not checks.positions[ply].over:
            proof = checks.answer_at(ply).proof
            if proof is None or proof.winner is None:
                yield checks.search(checks.moves[:ply], times)

    def _positions(self) -> Iterator[Request]:
        for ply in self._open_plies if self.rounds == 1 else ():
            yield from self._look(ply, 1)

    def _proofs(self) -> Iterator[Request]:
        """New proofs move the blame, so they are sought before any blame is checked. A loser who
        was once far ahead may have had a win.
        """
        report = self._suspicions
        for seat in report.losers:
            turns = [(j.chances[0], j.ply - 1) for j in report.judgements if j.seat == seat]
            for chance, ply in sorted(turns)[-_SUMMITS:]:
                yield from self._look(ply, _CLOSE) if chance >= _FAR_AHEAD else ()
        yield from self.checks.earlier_wins(self.findings)
        yield from self.checks.defences(self.findings)

    def _faults(self) -> Iterator[Request]:
        moments = {moment.ply for moment in self._suspicions.moments}
        for fault in self._suspicions.faults:
            if fault.ply not in moments:
                yield from self.checks.of_better(fault, self.findings, 1)

    def _moments(self) -> Iterator[Request]:
        """Compare the move played and the one offered by searches of the same, greater size."""
        for moment in self._suspicions.moments:
            better = self.checks.of_better(moment, self.findings, _CLOSE)
            fresh = [request for request in better if request not in self.checks.done]
            yield from fresh or self._look(moment.ply, _CLOSE)

    def _rallies(self) -> Iterator[Request]:
        """Where a search alone has a loser back in the game, it may have a defence in mind."""
        report = report_of(self.checks.positions, self.checks.moves, self.findings)
        for turning_point in self._suspicions.decisive:
            for ply in report.rallies(turning_point)[-_SUMMITS:]:
                yield from self._look(ply, _CLOSE)
