"""An attempt at a puzzle: which moves are accepted, and what the opponent answers.

While the user follows a known winning line, its replies are played and the engine is not needed.
Any other move goes to the engine's exact search, whose proof becomes the new line.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import play
from ishiban.games.refusal import Reason, Refusal
from ishiban.study.teaching.practice import Merit, daily_pin, progress_key
from ishiban.study.teaching.puzzles import Puzzle
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.state import State
from ishiban.ui.learn.exercise import Exercise

_EXACT_SECONDS = 4.0
_ESTIMATE_SECONDS = 1.5


class BadAttempt(Reason):
    ATTEMPT_OVER = "this attempt has ended"


class Stage(Enum):
    SOLVING = auto()
    REFUTING = auto()
    """The last move fails, and the defence has yet to be shown."""
    REFUTED = auto()
    SHOWING = auto()
    """The page plays both sides."""


@dataclass(frozen=True, slots=True)
class Foothold:
    """A node with the user on turn that is known to be won in time, and how, if that is known."""

    node: int
    plan: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Exercise):
    puzzle: Puzzle | None
    """None for a position from the user's own game."""
    plies: int
    foothold: Foothold
    stage: Stage = Stage.SOLVING
    proven: bool = True
    """The win is known to hold. Where the search runs out of time, play goes on without this."""
    helped: bool = False
    hinting: bool = False
    estimating: bool = False
    """The exact search settled nothing, so the ordinary one is asked."""
    thought: float = 0.0
    """How much of its time the engine has spent."""
    viewing: int | None = None
    """An earlier node that is shown."""

    @property
    def left(self) -> int:
        return self.plies - (self.record[self.node].ply - self.record[self.start].ply)

    @property
    def line(self) -> list[int]:
        """The nodes from the puzzle's position to the latest."""
        return self.record.path_to(self.node)[self.record[self.start].ply :]

    @property
    def solved(self) -> bool:
        return self.position.winner == self.seat and self.stage is Stage.SOLVING

    @property
    def failed(self) -> bool:
        return self.stage in (Stage.REFUTING, Stage.REFUTED)

    @property
    def user_to_move(self) -> bool:
        return self.stage is Stage.SOLVING and self.position.seat == self.seat

    @property
    def page_to_move(self) -> bool:
        if self.position.over or self.stage is Stage.REFUTED:
            return False
        return self.left > 0 if self.stage is Stage.SHOWING else not self.user_to_move

    @property
    def needs_engine(self) -> bool:
        return not self.plan and (self.page_to_move or self.hinting)

    def merits(self) -> dict[str, int]:
        earned = Merit.TRIED if self.helped else Merit.NONE
        if self.solved:
            earned = Merit.SOLVED if self.helped else Merit.FIRST_TRY
        return {progress_key(self.puzzle): int(earned)} if self.puzzle else {}

    def credited(self, state: State) -> State:
        after = Exercise.credited(self, state)
        if after is state:
            return state
        pin = daily_pin(state.progress, self.game.family, state.today)
        return replace(after, progress={**after.progress, **pin})

    @property
    def last_try(self) -> int:
        line = self.line
        return next(
            node
            for parent, node in zip(line[-2::-1], line[::-1], strict=False)
            if self.record[parent].position.seat == self.seat
        )

    def moved(self, state: State, move: int) -> State:
        if self.stage is not Stage.SOLVING or self.position.over or self.solved:
            raise Refusal(BadAttempt.ATTEMPT_OVER)
        if not self.user_to_move:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        if self.viewing is not None:
            raise Refusal(BadMoment.NOT_LATEST)
        after = play(self.game, self.position, move)
        screen = replace(self, hinting=False, estimating=False)
        if self.proven:
            screen = replace(screen, foothold=Foothold(self.node, self.plan))
        if after.winner == self.seat or self.plan[:1] == (move,):
            return screen.played(state, move)
        screen = replace(screen, proven=False)
        if after.over or self.seat in after.out:
            screen = replace(screen, stage=Stage.REFUTED, helped=True)
        elif self.left <= 1 or (self.puzzle and self.node == self.start):
            screen = replace(screen, stage=Stage.REFUTING, helped=True)
        return screen.played(state, move)

    def shown(self, state: State) -> State:
        """An attempt fails once its defence is on the board, or once the game is lost."""
        defended = self.stage is Stage.REFUTING and self.node != self.last_try
        lost = self.stage is Stage.SOLVING and self.position.over and not self.solved
        screen = replace(self, stage=Stage.REFUTED, helped=True) if defended or lost else self
        return Exercise.shown(screen, state)

    def question(self, state: State) -> Request | None:
        if not self.needs_engine:
            return None
        record = self.record
        request = Request(0, self.game.name, record.setup, record.moves_to(self.node), book=False)
        if self.estimating:
            return replace(request, seconds=_ESTIMATE_SECONDS)
        within = max(0, self.left)
        return replace(request, within=within, attacker=self.seat, seconds=_EXACT_SECONDS)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final or answer.move is None:
            return state.showing(replace(self, thought=answer.progress))
        proof, refuting = answer.proof, self.stage is Stage.REFUTING
        wins = proof is not None and proof.winner == self.seat and proof.plies <= self.left
        holds = answer.cleared >= self.left and self.position.seat != self.seat
        if not (wins or holds or refuting or self.estimating):
            return state.showing(replace(self, estimating=True, thought=0.0))
        # Only the exact search vouches for its whole line.
        plan = answer.lines[0].moves if wins and not self.estimating else (answer.move,)
        self.record.extended(self.node, plan)  # so that the rules refuse a bad line now
        screen = replace(self, plan=plan, proven=self.proven or wins, estimating=False, thought=0.0)
        if holds and self.stage is Stage.SOLVING:
            screen = replace(screen, stage=Stage.REFUTING, helped=True)
        return screen.shown(state)

    def retried(self) -> Self:
        """Go back to the last position that is known to be won."""
        return replace(
            self,
            node=self.foothold.node,
            plan=self.foothold.plan,
            stage=Stage.SOLVING,
            proven=True,
            hinting=False,
            estimating=False,
            thought=0.0,
            viewing=None,
        )
