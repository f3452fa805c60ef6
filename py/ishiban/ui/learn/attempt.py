"""An attempt at a win: which moves are accepted, and what the opponent answers.

While the user follows a known winning line, its replies are played and the engine is not needed.
Any other move goes to the engine's exact search, whose proof becomes the new line.
"""

from dataclasses import dataclass, replace
from typing import Self

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import play
from ishiban.study.teaching.puzzles import Puzzle
from ishiban.ui.common.challenge import Challenge
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.state import State

EXACT_SECONDS = 4.0
_ESTIMATE_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class Foothold:
    """A node with the user on turn that is known to be won in time, and how, if that is known."""

    node: int
    plan: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Challenge):
    puzzle: Puzzle | None = None
    """None for one that someone composed."""
    solution: tuple[int, ...]
    foothold: Foothold
    proven: bool = True
    """The win is known to hold. Where the search runs out of time, play goes on without this."""
    estimating: bool = False
    """The exact search settled nothing, so the ordinary one is asked."""

    @property
    def plies(self) -> int:
        return len(self.solution)

    @property
    def left(self) -> int:
        return self.plies - len(self.line)

    @property
    def page_to_move(self) -> bool:
        """A move that fails gets one defence."""
        if self.position.over:
            return False
        if self.failed:
            return self.node == self.last_try and self.seat not in self.position.out
        return self.left > 0 if self.revealed else not self.user_to_move

    @property
    def needs_engine(self) -> bool:
        return not self.plan and (self.page_to_move or self.hinting)

    @property
    def last_try(self) -> int:
        return next(
            node
            for node in reversed(self.path)
            if self.record[self.record[node].parent].position.seat == self.seat
        )

    def tried(self, state: State, move: int) -> State:
        after = play(self.game, self.position, move)
        screen = replace(self, estimating=False)
        if self.proven:
            screen = replace(screen, foothold=Foothold(self.node, self.plan))
        if after.winner != self.seat and self.plan[:1] != (move,):
            known = self.left <= 1 or (self.puzzle and self.node == self.start)
            right = False if known or self.seat in after.out else None
            screen = replace(screen, proven=False, right=right)
        return screen.played(state, move)

    def shown(self, state: State) -> State:
        decided = self.open and self.position.over
        screen = replace(self, right=self.position.winner == self.seat) if decided else self
        return Challenge.shown(screen, state)

    def question(self, state: State) -> Request | None:
        if not self.needs_engine:
            return None
        record = self.record
        request = Request(0, self.game.name, record.setup, record.moves_to(self.node), book=False)
        if self.estimating:
            return replace(request, seconds=_ESTIMATE_SECONDS)
        within = max(0, self.left)
        return replace(request, within=within, attacker=self.seat, seconds=EXACT_SECONDS)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final or answer.move is None:
            return state
        proof = answer.proof
        wins = proof is not None and proof.winner == self.seat and proof.plies <= self.left
        holds = answer.cleared >= self.left and self.position.seat != self.seat
        if not (wins or holds or self.failed or self.estimating):
            return state.showing(replace(self, estimating=True))
        # Only the exact search vouches for its whole line.
        plan = answer.lines[0].moves if wins and not self.estimating else (answer.move,)
        self.record.extended(self.node, plan)  # so that the rules refuse a bad line now
        screen = replace(self, plan=plan, proven=self.proven or wins, estimating=False)
        return (replace(screen, right=False) if holds and self.open else screen).shown(state)

    @property
    def _in_doubt(self) -> bool:
        return not self.ended and (self.failed or not self.proven)

    def _at(self, foothold: Foothold) -> Self:
        screen = replace(self, foothold=foothold, node=foothold.node, plan=foothold.plan)
        return replace(screen, proven=True, estimating=False)

    def retried(self) -> Self:
        return self._at(self.foothold if self._in_doubt else Foothold(self.start, self.solution))

    def revealing(self) -> Self:
        return self._at(self.foothold) if self._in_doubt else self
