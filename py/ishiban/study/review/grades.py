"""Judging a game's moves from its findings: the mistakes, and the move that lost the game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import fmean

from ishiban.games.game import mover
from ishiban.games.position import CONCESSIONS, Position
from ishiban.study.review.findings import Finding

HOPELESS = 0.15
"""Below this chance, giving up is the end of a lost game and not its cause."""
_LEAST_DROP = 0.05
"""A move that gives away less than this, and nothing proven, did not lose the game."""
_HALVING = 0.15
"""A move's accuracy halves with each such part of the chance that it gives away."""


class Grade(Enum):
    """A member's value is the least chance of winning that such a move gives away."""

    BLUNDER = 0.3
    MISTAKE = 0.2
    INACCURACY = 0.1


class Lapse(Enum):
    """The kinds of mistake. The values are fit for storing."""

    OWN_GOAL = "own_goal"
    """The move itself loses: a losing row, or a swap that joins the other side's edges."""
    MISSED_WIN = "missed_win"
    MISSED_THREAT = "missed_threat"
    """It allows a win in one."""
    ALLOWED_WIN = "allowed_win"
    """It allows a longer forced win."""
    DRIFT = "drift"
    """It lowers the estimate, and nothing is proven."""
    GAVE_UP = "gave_up"
    """A resignation or timeout in a game that was not lost."""


@dataclass(frozen=True, slots=True)
class Judgement:
    ply: int
    """The move's number, counted from 1."""
    seat: int
    move: int
    before: Finding
    after: Finding
    off_turn: bool = False
    """It is a resignation on another seat's turn."""
    fatal: bool = False
    """It puts its maker out, or ends the game against them."""

    @property
    def chances(self) -> tuple[float, float]:
        """The mover's, before and after. A win that the search cannot find may well have survived
        the move unseen, so there the estimates are compared.
        """
        unseen = self.before.estimate if self.after.proof is None else ()
        return (unseen or self.before.chances)[self.seat], self.after.chances[self.seat]

    @property
    def drop(self) -> float:
        before, after = self.chances
        return before - after

    @property
    def blameless(self) -> bool:
        """Whether the game was lost anyway, or no other move has been shown to be better."""
        before = self.before
        if before.lost(self.seat) or self.concedes:
            return before.lost(self.seat)
        return before.line[:1] == (self.move,) or before.unchecked

    @property
    def concedes(self) -> bool:
        return self.move in CONCESSIONS.values()

    @property
    def loses(self) -> bool:
        """Whether it leads from a position not known to be lost into one proven lost."""
        return self.after.lost(self.seat) and not self.before.lost(self.seat)

    @property
    def misses_win(self) -> bool:
        """Whether it lets go a win that the search could have shown, move by move."""
        seen = not (self.before.unguided or self.before.by_book)
        return seen and self.before.won(self.seat) and not self.after.won(self.seat)

    @property
    def better(self) -> tuple[int, ...]:
        """The line that should have been played, or nothing if this move starts it."""
        same = self.before.line[:1] == (self.move,)
        return (
            ()
            if same or self.off_turn or (self.concedes and self.before.unchecked)
            else self.before.line
        )

    @property
    def grade(self) -> Grade | None:
        """A move that changes what is proven is at least an inaccuracy, whatever the estimates."""
        if self.blameless:
            return None
        grade = next((grade for grade in Grade if self.drop >= grade.value), None)
        if self.concedes:
            return grade if self.drop >= HOPELESS else None
        return grade or (Grade.INACCURACY if self.loses or self.misses_win else None)

    @property
    def lapse(self) -> Lapse:
        """The kind of mistake, for a move that is one of a report's `faults`."""
        if self.concedes or self.fatal:
            return Lapse.GAVE_UP if self.concedes else Lapse.OWN_GOAL
        if self.misses_win:
            return Lapse.MISSED_WIN
        if self.loses and self.after.proof:
            return Lapse.MISSED_THREAT if self.after.proof.plies == 1 else Lapse.ALLOWED_WIN
        return Lapse.DRIFT


@dataclass(frozen=True, slots=True)
class Report:
    judgements: tuple[Judgement, ...]
    defeats: tuple[tuple[int, Judgement | None], ...]
    """Each losing seat and its decisive move, or None if no single move lost the game."""

    @property
    def decisive(self) -> list[Judgement]:
        return [judgement for _, judgement in self.defeats if judgement]

    @property
    def faults(self) -> list[Judgement]:
        """The moves worth a look, in the order of the game."""
        decisive = {judgement.ply for judgement in self.decisive}
        return [j for j in self.judgements if j.grade or j.ply in decisive]

    def lost_from_start(self, seat: int) -> bool:
        """Say whether a loser never had a turn that was not already lost."""
        free = any(j.seat == seat and not j.before.lost(seat) for j in self.judgements)
        return seat in dict(self.defeats) and not free

    def accuracy(self, seat: int) -> float | None:
        """Return the mean, from 0 to 1, over the moves where the seat had a real choice."""
        marks = [
            0.5 ** (max(j.drop, 0) / _HALVING)
            for j in self.judgements
            if j.seat == seat and not (j.concedes or j.before.lost(seat))
            if j.better or not j.before.forced
        ]
        return fmean(marks) if marks else None

    def lapses(self, seat: int) -> Counter[Lapse]:
        return Counter(fault.lapse for fault in self.faults if fault.seat == seat)


def report_of(
    positions: Sequence[Position], moves: Sequence[int], findings: Sequence[Finding]
) -> Report:
    judgements = tuple(
        Judgement(
            ply + 1,
            seat,
            move,
            findings[ply],
            findings[ply + 1],
            off_turn=seat != positions[ply].seat,
            fatal=seat in _losers(positions[ply], positions[ply + 1]),
        )
        for ply, move in enumerate(moves)
        if (seat := mover(positions[ply], move)) is not None
    )
    losers = _losers(positions[0], positions[-1])
    return Report(judgements, tuple((seat, _decisive(seat, judgements)) for seat in losers))


def _losers(start: Position, end: Position) -> list[int]:
    """A draw has none, and a game still going on has only those who were put out."""
    if not end.over:
        return [seat for seat in start.live if seat in end.out]
    return [] if end.winner is None else [seat for seat in start.live if seat != end.winner]


def _decisive(seat: int, judgements: Sequence[Judgement]) -> Judgement | None:
    """Return the seat's last move into a proven loss, else its largest drop, if that is real."""
    free = [j for j in judgements if j.seat == seat and not j.before.lost(seat)]
    free = [j for j in free if not j.concedes or j.before.chances[seat] >= HOPELESS]
    for judgement in reversed(free):
        if judgement.loses and not judgement.blameless:
            return judgement
        if judgement.before.chances[seat] >= HOPELESS:
            break
    drops = [
        (drop, j.ply, j)
        for j in free
        if not j.blameless and (not j.before.line or j.drop >= _LEAST_DROP)
        if (drop := _drop_in_round(j, judgements)) >= _LEAST_DROP
    ]
    return max(drops)[2] if drops else None


def _drop_in_round(judgement: Judgement, judgements: Sequence[Judgement]) -> float:
    """With three seats, what a move allowed may show only once both others have answered it."""
    seat = judgement.seat
    lowest = judgement.after.chances[seat]
    for reply in judgements[judgement.ply : judgement.ply + len(judgement.after.chances) - 1]:
        if reply.seat == seat:
            break
        lowest = min(lowest, reply.after.chances[seat])
    return judgement.chances[0] - lowest
