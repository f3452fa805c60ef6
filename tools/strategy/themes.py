"""What a swap does, read off the board with the plain rules."""

from collections.abc import Callable
from typing import NamedTuple

from ishiban.cli.match.playing import play_out
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import Position
from ishiban.study.games.edgecut.facts import steps_apart
from ishiban.study.teaching.strategy import Moves
from tools.puzzles.themes import gaps

_NEAR, _FAR = 2, 5


class Case(NamedTuple):
    game: Edgecut
    before: Position
    last: int
    """The opponent's move that led here."""
    line: Moves
    """The swap, and the play that is expected after it."""
    other: Moves
    """The same for the move that it is compared with."""

    @staticmethod
    def at(game: Edgecut, moves: Moves, line: Moves, other: Moves) -> "Case":
        return Case(game, play_out(game, (), moves).position, moves[-1], line, other)

    @property
    def after(self) -> Position:
        return play(self.game, self.before, self.line[0])

    def gained(self, own: bool) -> int:
        """Count the gaps that the swap takes off the mover's route, or off the opponent's."""
        colour = self.before.colours[(self.before.seat or 0) ^ (not own)]
        return gaps(self.game, self.before, colour) - gaps(self.game, self.after, colour)

    @property
    def from_last(self) -> int:
        """How many king's steps part the swap from the opponent's last."""
        return steps_apart(self.game, self.line[0], self.last)

    @property
    def forestalls(self) -> bool:
        """Say if the swap takes away the opponent's best reply to the other move."""
        legal = self.game.legal_moves
        return bool({*self.other[1:2]} & {*legal(self.before)} - {*legal(self.after)})


THEMES: dict[str, Callable[[Case], bool]] = {
    "point": lambda case: case.forestalls,
    "cut": lambda case: case.gained(own=True) > 0 > case.gained(own=False),
    "two": lambda case: case.gained(own=True) > 1,
    "elsewhere": lambda case: case.from_last >= _FAR,
    "quiet": lambda case: case.gained(own=True) <= 0 <= case.gained(own=False),
    "answer": lambda case: case.from_last <= _NEAR,
}
"""A problem's theme is the first that fits its answer."""
