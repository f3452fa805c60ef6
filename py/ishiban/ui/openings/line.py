"""A line of moves, and what is known of each position on it."""

from dataclasses import dataclass, replace
from typing import Self

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.games.refusal import BadMove, Refusal
from ishiban.study.openings import guide
from ishiban.study.openings.data import stored_entry
from ishiban.study.openings.repertoire import repertoire_of
from ishiban.study.openings.values import OPEN, Entry, Value
from ishiban.ui.common.exercise import Coached
from ishiban.ui.core.scene import Tint


@dataclass(frozen=True, slots=True)
class Stop:
    """A position on the line."""

    position: Position
    proven: Value
    """What the move that led here proves for the player on turn."""
    entry: Entry
    searched: bool = False
    tints: tuple[Tint, ...] = ()

    @staticmethod
    def of(game: Game, position: Position, proven: Value, found: Entry | None = None) -> "Stop":
        """Where moves are too many to be weighed, only the first ones have a map."""
        entry, repertoire = (
            guide.appraised(game, position, proven, found),
            repertoire_of(game.family),
        )
        values = {move: entry.values.get(move, OPEN) for move in game.legal_moves(position)}
        whole = position == game.start and OPEN not in values.values() and repertoire.maps(game)
        shown = values.items() if whole or repertoire.weighs_all else ()
        tints = (
            Tint(move, value.verdict.value, value.percent, value.label) for move, value in shown
        )
        return Stop(position, proven, entry, found is not None, tuple(tints))

    @property
    def value(self) -> Value:
        return self.proven if self.proven.is_proven else self.entry.value


@dataclass(frozen=True, slots=True)
class Line(Coached):
    game: Game
    moves: tuple[int, ...]
    stops: tuple[Stop, ...]
    """The start, and the position after each move."""
    ply: int
    """How many of the moves are on the board."""

    @classmethod
    def at(cls, game: Game, moves: tuple[int, ...]) -> Self:
        screen = cls(game, (), (Stop.of(game, game.start, OPEN),), 0)
        for move in moves:
            screen = screen.after(move)
        return screen

    @property
    def here(self) -> Stop:
        return self.stops[self.ply]

    @property
    def played(self) -> tuple[int, ...]:
        return self.moves[: self.ply]

    @property
    def weighs_all(self) -> bool:
        return repertoire_of(self.game.family).weighs_all

    @property
    def unmapped(self) -> bool:
        """Every first move has a stored value, but only the best is marked."""
        return not self.here.tints and stored_entry(self.game, self.here.position) is not None

    def after(self, move: int) -> Self:
        """Return the screen one move on. The rest of the line stays if the move is its next."""
        if self.moves[self.ply : self.ply + 1] == (move,):
            return replace(self, ply=self.ply + 1)
        proven = guide.proven_by(self.here.entry.values.get(move, OPEN))
        stop = Stop.of(self.game, followed(self.game, self.here.position, move), proven)
        stops = (*self.stops[: self.ply + 1], stop)
        return replace(self, moves=(*self.played, move), stops=stops, ply=self.ply + 1)

    @property
    def request(self) -> Request | None:
        here = self.here
        if here.searched:
            return None
        return guide.question(self.game, self.played, here.position, here.proven, here.entry)

    def knowing(self, answer: Answer) -> Self:
        game, here = self.game, self.here
        stop = Stop.of(
            game, here.position, here.proven, guide.searched(game, here.position, answer)
        )
        stops = (*self.stops[: self.ply], stop, *self.stops[self.ply + 1 :])
        return replace(self, stops=stops)


def followed(game: Game, position: Position, move: int) -> Position:
    """Play a move of a line, in which nobody resigns; or raise Refusal."""
    if move < 0:
        raise Refusal(BadMove.UNREADABLE_MOVE, text=move_name(game, move))
    return play(game, position, move)
