"""A challenge of one move, which is answered with the line that follows from it."""

from dataclasses import dataclass, replace
from typing import Self

from ishiban.ui.common.challenge import Challenge
from ishiban.ui.core.scene import Mark, MarkKind

_MARKED_PLIES = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial(Challenge):
    """One supplies `answer`, `coaching`, and a `tried` that ends in `along(…).shown(state)`.

    A verdict that needs the engine is None at first, and is given in `answered`.
    """

    @property
    def answer(self) -> tuple[int, ...]:
        """The best move, and how play goes on."""
        raise NotImplementedError

    @property
    def user_to_move(self) -> bool:
        return self.node == self.start

    @property
    def page_to_move(self) -> bool:
        return bool(self.plan)

    def along(self, line: tuple[int, ...], ply: int = 1, right: bool | None = None) -> Self:
        """Show a line after so many of its moves, with the verdict on the first; or refuse it."""
        record, node = self.record.extended(self.start, line)
        screen = replace(self, record=record, node=node, plan=(), right=right, hinting=False)
        return screen.viewed(ply)

    def retried(self) -> Self:
        return self.along(())

    def revealing(self) -> Self:
        return self.along(self.answer)

    def marks(self) -> tuple[Mark, ...]:
        if self.hinting:
            return (Mark(MarkKind.BEST, self.answer[0]),)
        if self.open or self.shown_ply > _MARKED_PLIES:
            return ()
        return (Mark(MarkKind.MISTAKE if self.failed else MarkKind.BEST, self.line[0]),)
