"""Judging a game's moves from its findings: the mistakes, and the move that lost the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from ishiban.games.position import CONCESSIONS, Position
from ishiban.study.findings import Finding

HOPELESS = 0.15
"""Below this chance, giving up is the end of a lost game and not its cause."""


class Grade(Enum):
    """A member's value is the least chance of winning that such a move gives away."""

    BLUNDER = 0.3
    MISTAKE = 0.2
    INACCURACY = 0.1


@dataclass(frozen=True, slots=True)
class Judgement:
    ply: int
    """The move's number, counted from 1."""
    seat: int
    move: int
    before: Finding
    after: Finding

    @property
    def drop(self) -> float:
        return self.before.chances[self.seat] - self.after.chances[self.seat]

    @property
    def concedes(self) -> bool:
        return self.move in CONCESSIONS.values()

    @property
    def loses(self) -> bool:
        """Whether it leads from a position not known to be lost into one proven lost."""
        return self.after.lost(self.seat) and not self.before.lost(self.seat)

    @property
    def misses_win(self) -> bool:
        return self.before.won(self.seat) and not self.after.won(self.seat)

    @property
    def better(self) -> tuple[int, ...]:
        """The line that should have been played, or nothing if this move starts it."""
        return () if self.before.line[:1] == (self.move,) else self.before.line

    @property
    def grade(self) -> Grade | None:
        """A move that changes what is proven is at least an inaccuracy, whatever the estimates."""
        if self.before.line[:1] == (self.move,) or self.before.lost(self.seat):
            return None
        grade = next((grade for grade in Grade if self.drop >= grade.value), None)
        if self.concedes:
            return grade if self.drop >= HOPELESS else None
        return grade or (Grade.INACCURACY if self.loses or self.misses_win else None)


@dataclass(frozen=True, slots=True)
class Report:
    judgements: tuple[Judgement, ...]
    defeats: tuple[tuple[int, Judgement | None], ...]
    """Each losing seat and its decisive move, or None if it was lost from the start."""

    @property
    def decisive(self) -> list[Judgement]:
        return [judgement for _, judgement in self.defeats if judgement]

    @property
    def faults(self) -> list[Judgement]:
        """The moves worth a look, in the order of the game."""
        decisive = {judgement.ply for judgement in self.decisive}
        return [j for j in self.judgements if j.grade or j.ply in decisive]


def report_of(
    positions: Sequence[Position], moves: Sequence[int], findings: Sequence[Finding]
) -> Report:
    judgements = tuple(
        Judgement(ply + 1, seat, move, findings[ply], findings[ply + 1])
        for ply, move in enumerate(moves)
        if (seat := positions[ply].seat) is not None
    )
    losers = _losers(positions[0], positions[-1])
    return Report(judgements, tuple((seat, _decisive(seat, judgements)) for seat in losers))


def _losers(start: Position, end: Position) -> list[int]:
    """A draw has none, and a game still going on has only those who were put out."""
    if not end.over:
        return [seat for seat in start.live if seat in end.out]
    return [] if end.winner is None else [seat for seat in start.live if seat != end.winner]


def _decisive(seat: int, judgements: Sequence[Judgement]) -> Judgement | None:
    """Return the seat's last move into a proven loss, else its largest drop."""
    free = [j for j in judgements if j.seat == seat and not j.before.lost(seat)]
    for judgement in reversed(free):
        hopeless = judgement.before.chances[seat] < HOPELESS
        if judgement.loses and not (judgement.concedes and hopeless):
            return judgement
        if not hopeless:
            break
    return max(reversed(free), key=lambda j: _drop_in_round(j, judgements), default=None)


def _drop_in_round(judgement: Judgement, judgements: Sequence[Judgement]) -> float:
    """With three seats, what a move allowed may show only once both others have answered it."""
    seat = judgement.seat
    lowest = judgement.after.chances[seat]
    for reply in judgements[judgement.ply : judgement.ply + len(judgement.after.chances) - 1]:
        if reply.seat == seat:
            break
        lowest = min(lowest, reply.after.chances[seat])
    return judgement.before.chances[seat] - lowest
