"""The work on an ordinary request: the tree search, its report, and the choice of a move."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ishiban.engine.book import Verdict
from ishiban.engine.chances import Confidence, shown
from ishiban.engine.exact import STEP, Deepening
from ishiban.engine.family import Level
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.prover import MAX_PLIES, Prover
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.messages import Answer, Line, Proof, Request

_MOST_ITERATIONS = 1 << 30
_SHORTENING_STEPS = 1500
"""The most that is spent on making a proof exact; a node budget allows a step in 100 nodes."""
_OPENING_PLIES = 8
_UNTRIED_KEPT = 100
"""How many of the likeliest untried moves a weak level or the book may still pick."""
_BOOK_NODES = 2000
"""A book move needs no search, but its chances do."""
_RIVAL_VISITS = 100
"""Once a move has this many, those with two thirds of its visits compete with it by value."""


class Choice(NamedTuple):
    move: int
    visits: int
    prior: float
    values: list[float]
    losers: int
    settled: bool
    plies: int


class Estimate:
    def __init__(
        self,
        request: Request,
        search: Search,
        prover: Prover,
        kernel: Kernel,
        level: Level,
        slack: float,
        book: Sequence[int],
        verdict: Verdict | None,
        confidence: Confidence,
    ) -> None:
        self._verdict, self._confidence = verdict, confidence
        self._book_lines: dict[int, tuple[int, ...]] = {}
        self._request = request
        self._search = search
        self._prover = prover
        self._kernel = kernel
        self._limit = _BOOK_NODES if book and level.nodes is None else level.nodes
        self._temperature = level.temperature
        playing = request.lines == 1 and not book
        self._slack = slack if playing and len(request.moves) < _OPENING_PLIES else 0
        self._book_move = self._dice().choice(book) if book else None
        self._nodes = 0
        self._exact: Deepening | None = None

    def steps(self) -> Iterator[None]:
        search, one_line = self._search, self._request.lines == 1
        while True:
            _, losers, settled, plies = search.verdict()
            if settled and self._exact is None:
                yield from self._shorten(self._proof(losers, settled, plies))
            left = _MOST_ITERATIONS if self._limit is None else self._limit - self._nodes
            decided = settled or (self._nodes > 0 and search.hopeful() == 1)
            if left <= 0 or search.exhausted() or (one_line and decided):
                return
            if settled and self._request.brief:
                return
            self._nodes += search.run(min(left, _MOST_ITERATIONS), STEP)
            yield

    def _shorten(self, proof: Proof | None) -> Iterator[None]:
        """The tree proves some win; look for the shortest, which also gives the longest defence."""
        if proof is None or proof.winner is None:
            return
        self._exact = Deepening(self._prover, self._kernel, [proof.winner])
        steps = _SHORTENING_STEPS
        if self._limit is not None:
            steps = min(steps, 1 + self._limit // 100)
        yield from islice(self._exact.search(min(proof.plies, MAX_PLIES)), steps)
        yield from islice(self._exact.complete_line(), steps)

    def answer(self, final: bool) -> Answer:
        values, losers, settled, plies = self._search.verdict()
        proof = self._proof(losers, settled, plies)
        wanted = self._request.lines
        untried = max(wanted, _UNTRIED_KEPT if final or self._verdict else 0)
        listed = list(map(Choice._make, self._search.choices(untried)))
        nodes = sum(choice.visits for choice in listed)
        searched = self._ranked(listed)
        choices = self._ranked(self._booked(searched, self._verdict)) if self._verdict else searched
        # Following the kernel's tactics warms its cache, which a repeatable search must not feel.
        to_the_end = final or self._limit is None
        lines = [self._line(choice, values, nodes, to_the_end) for choice in choices[:wanted]]
        by_book = False
        if self._exact and self._exact.proof:
            proof = self._exact.proof
            lines = self._headed(lines, Line(tuple(self._exact.line), tuple(values), 0, proof))
        elif proof is None and choices[0].move in self._book_lines:
            proof, by_book = lines[0].proof, True
        move = lines[0].moves[0]
        if not (settled or by_book or self._is_lost(choices[0])):
            move = self._draw([choice for choice in choices if not self._is_lost(choice)])
        progress = self._nodes / self._limit if self._limit else 0.0
        number, chances, agreed = self._request.number, lines[0].chances, self._agreed(lines)
        return Answer(number, final, move, agreed, chances, proof, self._nodes, progress)

    def _ranked(self, choices: list[Choice]) -> list[Choice]:
        """Sort by merit, and then put first the best of those that were searched about as much."""
        choices = sorted(choices, key=self._merit, reverse=True)
        first, seat = choices[0], self._kernel.seat
        if self._merit(first)[0] != 1 or first.visits < _RIVAL_VISITS:
            return choices
        rivals = [c for c in choices if c.settled or 3 * c.visits >= 2 * first.visits]
        best = max(rivals, key=lambda c: -1 if self._is_lost(c) else c.values[seat])
        return [best, *(choice for choice in choices if choice is not best)]

    def _booked(self, choices: list[Choice], verdict: Verdict) -> list[Choice]:
        """Add the book's proofs. Refutations are sought until enough moves are left standing."""
        seat, standing, booked = self._kernel.seat, len(verdict.wins), []
        self._book_lines = {}
        for choice in choices:
            line: tuple[int, ...] = (choice.move,)
            loser = None
            if choice.move in verdict.wins:
                loser = 1 - seat
            elif verdict.lost:
                loser = seat
            elif standing < self._request.lines:
                replies = verdict.refutations(choice.move)
                line, loser = line + replies[:1], seat if replies else None
                standing += not replies
            if loser is not None and not choice.settled:
                values = [float(each != loser) for each in range(2)]
                choice = Choice(*choice[:3], values, 1 << loser, True, verdict.plies)
                self._book_lines[choice.move] = line
            booked.append(choice)
        return booked

    def _agreed(self, lines: list[Line]) -> tuple[Line, ...]:
        """A move searched too little to rank above another is not shown as better than it."""
        seat, agreed = self._kernel.seat, lines[:1]
        searched = sorted(
            lines[1:], key=lambda x: -x.chances[seat] if x.visits or x.proof else -1e-9
        )
        for line in searched:
            above = agreed[-1].chances
            hasty = line.chances[seat] > above[seat] and line.proof is None
            agreed.append(replace(line, chances=above) if hasty else line)
        return tuple(agreed)

    def _headed(self, lines: list[Line], best: Line) -> list[Line]:
        others = [line for line in lines if line.moves[0] != best.moves[0]]
        visits = sum(line.visits for line in lines) - sum(line.visits for line in others)
        if best.proof and best.proof.winner != self._kernel.seat:  # no loss outlasts the longest
            longest = best.proof
            others = [
                replace(line, chances=best.chances, proof=longest)
                if line.proof is None or line.proof.plies > longest.plies
                else line
                for line in others
            ]
        return [replace(best, visits=visits), *others][: self._request.lines]

    def _merit(self, choice: Choice) -> tuple[float, ...]:
        seat = self._kernel.seat
        if self._is_lost(choice):
            return 0, choice.plies, choice.visits, choice.prior
        if choice.settled and choice.values[seat] == 1:
            return 3, -choice.plies, choice.move == self._book_move, choice.visits
        if choice.move == self._book_move:
            return (2,)
        return 1, choice.visits, choice.values[seat], choice.prior

    def _is_lost(self, choice: Choice) -> bool:
        return bool(choice.losers >> self._kernel.seat & 1)

    def _line(self, choice: Choice, fallback: list[float], nodes: int, to_the_end: bool) -> Line:
        proof = self._proof(choice.losers, choice.settled, choice.plies)
        if proof and choice.settled and choice.move in self._book_lines:
            booked = replace(proof, book=True)
            return Line(self._book_lines[choice.move], tuple(choice.values), choice.visits, booked)
        values = choice.values if choice.visits or choice.losers or choice.settled else fallback
        moves = self._search.line(choice.move, to_the_end and proof is not None)
        return Line(tuple(moves), shown(values, self._confidence, nodes), choice.visits, proof)

    def _proof(self, losers: int, settled: bool, plies: int) -> Proof | None:
        seats = range(self._kernel.seats)
        lost = tuple(seat for seat in seats if losers >> seat & 1)
        left = [seat for seat in seats if seat not in lost]
        if len(left) == 1:
            return Proof(left[0], lost, plies)
        if losers & ~self._kernel.out:
            return Proof(None, lost, plies)
        return Proof(None, (), plies) if settled else None

    def _draw(self, choices: list[Choice]) -> int:
        """Pick from the moves that are not proven lost, given best first."""
        best, seat = choices[0], self._kernel.seat
        if not self._temperature:
            least = best.values[seat] - self._slack
            near = [c for c in choices if 30 * c.visits > best.visits and c.values[seat] >= least]
            return self._dice().choice(near).move if self._slack and near else best.move
        most = max(choice.visits + choice.prior for choice in choices) or 1
        weights = [((c.visits + c.prior) / most) ** (1 / self._temperature) for c in choices]
        return (self._dice().choices(choices, weights) if any(weights) else choices)[0].move

    def _dice(self) -> random.Random:
        return random.Random(self._request.seed + self._kernel.key)
