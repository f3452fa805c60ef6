"""An exercise with an answer to find: it has Try again, Hint and Solution, and steps back."""

from dataclasses import dataclass, replace
from typing import Self

from ishiban.games.refusal import Reason, Refusal
from ishiban.ui.common.exercise import TO_BOARD, Exercise
from ishiban.ui.core.actions import Action
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.narration import move_told
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import GOTO, HINT, RETRY
from ishiban.ui.core.scene import Mark, Scene
from ishiban.ui.core.state import State

SOLUTION = Action("solution", None)


class BadAttempt(Reason):
    ATTEMPT_OVER = "this attempt has ended"


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge(Exercise):
    right: bool | None = None
    """The verdict on this attempt, once there is one."""
    revealed: bool = False
    """The answer was asked for."""
    viewing: int | None = None
    """How many moves of the line are on the board, if not all."""

    def tried(self, state: State, move: int) -> State:
        """Take the user's move, or raise Refusal."""
        raise NotImplementedError

    def retried(self) -> Self:
        """Take back what went wrong, or else begin again."""
        raise NotImplementedError

    def revealing(self) -> Self:
        """Turn to the answer."""
        raise NotImplementedError

    def marks(self) -> tuple[Mark, ...]:
        raise NotImplementedError

    @property
    def failed(self) -> bool:
        return self.right is False

    @property
    def ended(self) -> bool:
        return self.revealed or self.right is True

    @property
    def open(self) -> bool:
        return self.right is None and not self.revealed

    @property
    def user_to_move(self) -> bool:
        return self.open and self.position.seat == self.seat

    @property
    def path(self) -> list[int]:
        """The nodes from the start to the latest."""
        return self.record.path_to(self.node)[self.record[self.start].ply :]

    @property
    def line(self) -> tuple[int, ...]:
        """The moves between them."""
        return tuple(self.record[node].move for node in self.path[1:])

    @property
    def shown_ply(self) -> int:
        return len(self.line) if self.viewing is None else self.viewing

    @property
    def shown_node(self) -> int:
        return self.path[self.shown_ply]

    def told(self, node: int) -> Phrase | None:
        """Say who made the move to a node of the line."""
        before = self.record[self.record[node].parent].position
        return None if node == self.start else move_told(self.game, before, self.record[node].move)

    def viewed(self, ply: int) -> Self:
        ply = max(0, ply)
        return replace(self, viewing=ply if ply < len(self.line) else None)

    def scene(self, state: State) -> Scene:
        node = self.shown_node
        return Scene(
            self.game,
            self.record[node].position,
            self.record.moves_to(node),
            playable=self.user_to_move and self.viewing is None,
            aids=state.settings.aids,
            marks=self.marks(),
        )

    def phase(self, state: State) -> str:
        if self.due is not None or (self.question(state) and state.engine != "failed"):
            return "thinking"
        return "over" if self.position.over else "human"

    def moved(self, state: State, move: int) -> State:
        if not self.open:
            raise Refusal(BadAttempt.ATTEMPT_OVER)
        if not self.user_to_move:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        if self.viewing is not None:
            raise Refusal(BadMoment.NOT_LATEST)
        return self.tried(state, move)

    def stepped(self, state: State, steps: int) -> State:
        screen = self.viewed(self.shown_ply + steps)
        return state.showing(screen).saying(self.told(screen.shown_node) or phrase("told.start"))

    def shown(self, state: State) -> State:
        return Exercise.shown(replace(self, helped=self.helped or self.failed), state)


def _afresh(screen: Challenge) -> Challenge:
    """What was found once is not found for the first time again."""
    helped = screen.helped or screen.ended
    return replace(
        screen.retried(), right=None, revealed=False, viewing=None, hinting=False, helped=helped
    )


@RETRY.on(Challenge)
def _retry(state: State, screen: Challenge, _: None) -> State:
    return _afresh(screen).shown(state).asking(TO_BOARD)


@HINT.on(Challenge)
def _hint(state: State, screen: Challenge, _: None) -> State:
    screen = _afresh(screen) if screen.failed else screen
    if not screen.user_to_move:
        return state
    return replace(screen, hinting=True, helped=True, viewing=None).shown(state)


@SOLUTION.on(Challenge)
def _solution(state: State, screen: Challenge, _: None) -> State:
    if screen.ended:
        return state
    screen = replace(screen, viewing=None).revealing()
    return replace(screen, right=None, revealed=True, helped=True, hinting=False).shown(state)


@GOTO.on(Challenge)
def _goto(state: State, screen: Challenge, ply: int) -> State:
    return screen.stepped(state, ply - screen.shown_ply)
