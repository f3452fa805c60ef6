"""A game that another program wrote, played move by move and held against what the file states."""

from collections.abc import Iterator
from contextlib import contextmanager

from ishiban.games.catalogue import game_named
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.model import limits
from ishiban.records.model.draft import Draft, Partial
from ishiban.records.model.reasons import BadRecord, OverLimit
from ishiban.records.model.record import ROOT


class Replayed:
    def __init__(self, rules: str, moves: int) -> None:
        if moves > limits.MOVES:
            raise Refusal(OverLimit.TOO_MANY_MOVES)
        self.draft = Draft(game_named(rules))
        self.game = self.draft.game
        self._node = ROOT

    @property
    def position(self) -> Position:
        return self.draft.positions[self._node]

    def play(self, move: int) -> None:
        self._node = self.draft.add(self._node, move)

    @contextmanager
    def reading(self, text: str) -> Iterator[None]:
        """Name the move in whose reading or playing a refusal is raised."""
        try:
            yield
        except Refusal as why:
            number, text = self._node + 1, excerpt(text)
            bad = Refusal(BadRecord.BAD_MOVE, because=why, number=number, text=text)
            raise self.stopped(bad) from None

    def stopped(self, refusal: Refusal) -> Refusal:
        """Return the refusal with the moves so far on offer."""
        return Partial(refusal, self.draft.record()) if self._node else refusal
