"""A review's searches: how each is asked, which checks are wanted, and what the answers show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_cells, play
from ishiban.games.position import Position
from ishiban.study.review.findings import Finding, ended, option_of, weighed, worth_of
from ishiban.study.review.grades import Judgement

_LEAST_TRIED = 5
"""A move that wins in three may have won in this many earlier on."""
_EXACT_PLIES = 7
"""Up to this length an exact search is the surer way to a proof."""
_KEY_MOVES = 3
"""The start of a winning line, which a defence is likely to touch."""
_EXACT_NODES = 6
"""How many times the usual nodes an exact search gets, as each costs less."""

Moves = tuple[int, ...]


@dataclass(frozen=True)
class Checks:
    game: Game
    positions: tuple[Position, ...]
    moves: Moves
    usual: Request
    """The search that each position gets, here for the first. `moves` follow its own."""
    done: Mapping[Request, Answer]

    def search(self, moves: Moves, times: float = 1) -> Request:
        nodes = ceil(times * (self.usual.nodes or 1))
        return replace(self.usual, moves=self.usual.moves + moves, nodes=nodes)

    # What is wanted. Some of it may be done already.

    def earlier_wins(self, findings: Sequence[Finding]) -> Iterator[Request]:
        """Try the first move of each proven win on the winner's turn before."""
        for ply, found in enumerate(findings[: len(self.moves)]):
            seat = self.positions[ply].seat
            later = (p for p in range(ply + 1, len(findings)) if self.positions[p].seat == seat)
            if found.proof is None and (turn := next(later, None)) is not None:
                for trial in self._trial(self.moves[:ply], self.positions[ply], findings[turn]):
                    if trial.moves != self.usual.moves + self.moves[: ply + 1]:
                        yield trial

    def of_better(
        self, fault: Judgement, findings: Sequence[Finding], times: int
    ) -> Iterator[Request]:
        """Check the move offered in a fault's place, unless it is proven."""
        if fault.better and (fault.before.unguided or not fault.before.proof):
            yield self._check(fault.ply - 1, fault.better[0], findings, times)

    def defences(self, findings: Sequence[Finding]) -> Iterator[Request]:
        """Where every move that was tried loses, try those on the cells that the winner needs.
        Failing them, ask for a proof or for a defence that holds.
        """
        for ply, move in enumerate(self.moves):
            before, after, position = findings[ply], findings[ply + 1], self.positions[ply]
            if before.proof or not after.proof or before.line[:1] != (move,):
                continue
            if (winner := after.proof.winner) is None or winner == position.seat:
                continue
            needed = {
                cell for key in after.line[:_KEY_MOVES] for cell in move_cells(self.game, key)
            }
            known = [move, *(found.line[0] for found in self.tried.get(ply, ()))]
            legal = self.game.legal_moves(position)
            spoilers = [m for m in legal if m not in known and needed & {*self.game.cells_of(m)}]
            if spoilers:
                yield self._check(ply, spoilers[0], findings, 1)
            elif after.proof.plies < _EXACT_PLIES:
                yield self._exact(self.moves[:ply], winner, _EXACT_PLIES - 1)

    def _check(self, ply: int, move: int, findings: Sequence[Finding], times: int) -> Request:
        """First try on a move the win that came next in the game, which is quick; then search."""
        moves, after = (*self.moves[:ply], move), play(self.game, self.positions[ply], move)
        if (seat := after.seat) is not None:
            turns = (p for p in range(ply + 1, len(findings)) if self.positions[p].seat == seat)
            win = next((findings[p] for p in turns if findings[p].won(seat)), None)
            for trial in self._trial(moves, after, win) if win else ():
                if trial not in self.done:
                    return trial
        return self.search(moves, times)

    def _trial(self, moves: Moves, position: Position, win: Finding) -> Iterator[Request]:
        proof, seat = win.proof, position.seat
        if not proof or seat is None or proof.winner != seat or win.unguided:
            return
        if proof.plies > 1 and win.line[0] in self.game.legal_moves(position):
            moves = (*moves, win.line[0])
            plies = max(proof.plies, _LEAST_TRIED)
            yield (
                self._exact(moves, seat, plies - 1) if plies <= _EXACT_PLIES else self.search(moves)
            )

    def _exact(self, moves: Moves, attacker: int, plies: int) -> Request:
        return replace(self.search(moves, _EXACT_NODES), lines=1, within=plies, attacker=attacker)

    # What is known.

    def answer_at(self, ply: int) -> Answer:
        """Return the deepest search of a position of the game, with what an exact one found."""
        searches = self._at[self.moves[:ply]]
        answer = _deepest(searches)
        for exact in (exact for request, exact in searches if request.within):
            if exact.proof and not answer.proof:
                lost = [replace(exact.lines[0], moves=line.moves[:1]) for line in answer.lines]
                lines = (exact.lines[0], *lost[1:])
                return replace(answer, lines=lines, chances=exact.chances, proof=exact.proof)
            listed = [line.moves[0] for line in answer.lines]
            if exact.cleared >= 2 and exact.move not in listed:
                defence = replace(exact.lines[0], moves=exact.lines[0].moves[:1])
                return replace(answer, lines=(defence, *answer.lines))
        return answer

    @cached_property
    def tried(self) -> dict[int, list[Finding]]:
        """By ply, the worth of each move that was searched and not played."""
        return {
            ply: found
            for ply, position in enumerate(self.positions)
            if (found := self._branches(self.moves[:ply], position))
        }

    @cached_property
    def _at(self) -> dict[Moves, list[tuple[Request, Answer]]]:
        at = defaultdict(list)
        for request, answer in self.done.items():
            at[request.moves[len(self.usual.moves) :]].append((request, answer))
        return at

    @cached_property
    def _forks(self) -> dict[Moves, list[int]]:
        forks = defaultdict[Moves, list[int]](list)
        for moves in self._at:
            while moves != self.moves[: len(moves)]:
                moves, last = moves[:-1], moves[-1]
                forks[moves] += [] if last in forks[moves] else [last]
        return forks

    def _branches(self, moves: Moves, position: Position) -> list[Finding]:
        worths = (
            (move, self._worth((*moves, move), play(self.game, position, move)))
            for move in self._forks.get(moves, ())
        )
        return [worth_of(move, after) for move, after in worths if after]

    def _worth(self, moves: Moves, position: Position) -> Finding | None:
        """An exact search that proves nothing shows nothing."""
        if position.over:
            return ended(position)
        searches = self._at.get(moves, [])
        if proven := [answer for request, answer in searches if request.within and answer.proof]:
            return option_of(proven[0].lines[0])
        wins = [f for f in self._branches(moves, position) if f.won(position.seat or 0)]
        if all(request.within for request, _ in searches):
            return wins[0] if wins else None
        return weighed(self.game, position, _deepest(searches), None, wins)


def _deepest(searches: Sequence[tuple[Request, Answer]]) -> Answer:
    estimates = [answer for request, answer in searches if not request.within]
    return max(estimates, key=lambda answer: (answer.proof is not None, answer.nodes))
