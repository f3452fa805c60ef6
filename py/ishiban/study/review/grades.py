"""Judging a game's moves from its findings: the mistakes, key moments and turning points."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import accumulate, takewhile
from statistics import fmean

from ishiban.games.game import mover
from ishiban.games.position import CONCESSIONS, Position
from ishiban.study.review.findings import Finding

HOPELESS = 0.2
"""Below this chance a game is no longer playable, so no move can give it up."""
KEY_DROP = 0.15
"""The least that a key moment gives away."""
_EVEN = 0.5
"""What is lost above this chance was a lead, and not yet the game."""
_LEAST_DROP, _LEAST_LASTING = 0.06, 0.03
"""A turning point gives away this much, and this much of it is never won back."""
_PLAIN_DROP = 0.08
"""A smaller difference between two estimates bears out no blame, and no explanation."""
_SHORTFALL = 0.05
"""A move that gains this much less than its position promised was not understood."""
_MOMENTS = 3
"""For each player, the turning point included."""
_SHORT_WIN = 7
_RESISTANCE = 5
"""A loss this many plies off still asks something of the winner."""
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
        """The mover's, before and after."""
        return self.before.chances[self.seat], self.after.chances[self.seat]

    @property
    def drop(self) -> float:
        before, after = self.chances
        return before - after

    @property
    def cost(self) -> float:
        """The drop; but to give in is a mistake, however little was left to lose."""
        return max(self.drop, Grade.MISTAKE.value if self.gives_in else 0)

    @property
    def blameless(self) -> bool:
        """Whether the game was lost anyway, or no other move has been shown to be better."""
        before = self.before
        if self.concedes:
            return before.lost(self.seat)
        if before.line[:1] == (self.move,) or before.unchecked:
            return True
        return before.lost(self.seat) and not self.gives_in

    @property
    def drops_plainly(self) -> bool:
        """Whether a search shows the drop by itself, without the rest of the game to go by."""
        return self.chances[0] - self.after.at_best(self.seat) >= _PLAIN_DROP

    @property
    def is_answered(self) -> bool:
        """Whether the reply that starts `after.line` has been shown to be what punishes it."""
        before, after, seat = self.before, self.after, self.seat
        short = before.overrated(seat) > _SHORTFALL or after.overrated(seat) < -_SHORTFALL
        doubtful = after.unguided or after.unchecked or short
        return bool(after.line) and self.drops_plainly and not doubtful

    @property
    def is_plain(self) -> bool:
        return self.drops_plainly or self.misses_win or self.gives_in or self.concedes

    @property
    def concedes(self) -> bool:
        return self.move in CONCESSIONS.values()

    @property
    def loses(self) -> bool:
        """Whether it leads from a position not known to be lost into one proven lost."""
        return self.after.lost(self.seat) and not self.before.lost(self.seat)

    @property
    def gives_in(self) -> bool:
        """Whether it loses at once, where another move would have left a win to be found."""
        before, after = self.before.proof, self.after.proof
        if self.concedes or self.before.unguided or not (after and self.after.lost(self.seat)):
            return False
        soon = before and self.before.lost(self.seat) and before.plies < _RESISTANCE
        return (self.fatal or after.plies == 1) and not soon

    @property
    def misses_win(self) -> bool:
        """Whether it lets go a win that the search could have shown, move by move."""
        won = self.before.won(self.seat) and not self.before.unguided
        return won and not self.after.won(self.seat)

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
        """A missed win is at least an inaccuracy, whatever the estimates."""
        if self.blameless or (self.concedes and self.drop < HOPELESS):
            return None
        grade = next((grade for grade in Grade if self.cost >= grade.value), None)
        return grade or (Grade.INACCURACY if self.misses_win else None)

    @property
    def weight(self) -> float:
        """How much there is to learn from it. A short win that is missed counts for more."""
        missed = self.misses_win and self.before.proof and self.before.proof.plies <= _SHORT_WIN
        return self.cost + (KEY_DROP if missed else 0)

    @property
    def lapse(self) -> Lapse:
        """The kind of mistake, for a move that is one of a report's `faults`."""
        if self.concedes or self.fatal:
            return Lapse.GAVE_UP if self.concedes else Lapse.OWN_GOAL
        if self.misses_win:
            return Lapse.MISSED_WIN
        if self.after.proof and self.after.lost(self.seat):
            return Lapse.MISSED_THREAT if self.after.proof.plies == 1 else Lapse.ALLOWED_WIN
        return Lapse.DRIFT


@dataclass(frozen=True)
class Report:
    judgements: tuple[Judgement, ...]
    losers: tuple[int, ...]

    @cached_property
    def defeats(self) -> dict[int, Judgement | None]:
        """Each losing seat's turning point, or None if no move gave up a playable game."""
        return {seat: self._turning_point(seat) for seat in self.losers}

    @property
    def decisive(self) -> list[Judgement]:
        return [judgement for judgement in self.defeats.values() if judgement]

    @cached_property
    def moments(self) -> list[Judgement]:
        """The turning points and the other key moments, in the order of the game."""
        seats = {judgement.seat for judgement in self.judgements}
        return sorted((j for seat in seats for j in self._moments(seat)), key=lambda j: j.ply)

    @cached_property
    def faults(self) -> list[Judgement]:
        """The moves worth a look, in the order of the game."""
        return [j for j in self.judgements if self.grade_of(j)]

    def lessons(self, seat: int) -> list[Judgement]:
        """Return a seat's key moments that have a better move to find."""
        return [j for j in self.moments if j.seat == seat and j.better and not j.concedes]

    def is_decisive(self, judgement: Judgement) -> bool:
        return self.defeats.get(judgement.seat) is judgement

    def grade_of(self, judgement: Judgement) -> Grade | None:
        """A turning point is at least an inaccuracy."""
        return judgement.grade or (Grade.INACCURACY if self.is_decisive(judgement) else None)

    def by_degrees(self, turning_point: Judgement) -> bool:
        """Say whether the game was still playable afterwards, so that this was only a step."""
        return self._peaks(turning_point.seat)[turning_point.ply - 1] >= HOPELESS

    def rallies(self, fault: Judgement) -> list[int]:
        """Return the later moves after which a search by itself had a fault made good, the best
        last.
        """
        level, later = min(fault.chances[0], _EVEN), self.judgements[fault.ply :]
        hopes = sorted((j.after.at_best(fault.seat), j.ply) for j in later)
        return [ply for hope, ply in hopes if hope >= level]

    def was_playable(self, seat: int) -> bool:
        """Say whether a seat had a playable game on any turn of its own."""
        return any(j.seat == seat and j.chances[0] >= HOPELESS for j in self.judgements)

    def proven_from(self, seat: int) -> int | None:
        """Return the number of the move from which on a seat's loss is proven. 0 is the start."""
        lost = list(takewhile(lambda j: j.after.lost(seat), reversed(self.judgements)))
        return lost[-1].ply - lost[-1].before.lost(seat) if lost else None

    def accuracy(self, seat: int) -> float | None:
        """Return the mean, from 0 to 1, over the moves where the seat had a real choice."""
        marks = [
            0.5 ** (j.cost / _HALVING) if j.better else 1
            for j in self.judgements
            if j.seat == seat and not j.concedes and (j.grade or not j.before.lost(seat))
            if j.better or not j.before.forced
        ]
        return fmean(marks) if marks else None

    def _peaks(self, seat: int) -> list[float]:
        """For each move, the best chance that a seat ever had after it."""
        chances = (j.after.chances[seat] for j in reversed(self.judgements))
        return list(accumulate(chances, max))[::-1]

    def _turning_point(self, seat: int) -> Judgement | None:
        """Of the moves made in a playable game and never made good, take the largest step: what it
        gave away at once, and what stayed lost. One that is beyond doubt comes before any other.
        """
        steps = []
        for j, peak in zip(self.judgements, self._peaks(seat), strict=True):
            before, after = j.chances
            level = min(before, _EVEN)
            fault = j.seat == seat and j.drop >= _LEAST_DROP and not j.blameless
            if fault and before >= HOPELESS and level - peak >= _LEAST_LASTING:
                regained = peak >= HOPELESS and (j.loses or peak - after > level - peak)
                stands = not (regained or self.rallies(j))
                steps.append((stands, j.is_plain, (level - after) + (level - peak), j.ply, j))
        return max(steps)[-1] if steps else None

    def _moments(self, seat: int) -> list[Judgement]:
        """The turning point comes first, then a loser's last missed win, then the heaviest faults.

        The same good move, overlooked turn after turn, is one moment. Giving in from a hopeless
        position is one only where there is no turning point to learn from, and a lesser fault
        only where a loser has nothing else.
        """
        turning_point = self.defeats.get(seat)
        faults = [j for j in self.faults if j.seat == seat and j.better]
        missed = [j for j in faults if j.misses_win and seat in self.losers]
        heavy = [
            j
            for j in sorted(faults, key=lambda j: -j.weight)
            if j.weight >= KEY_DROP and j.is_plain
            if not (turning_point and j.gives_in and j.drop < KEY_DROP)
        ]
        if seat in self.losers and not (turning_point or missed or heavy):
            heavy = sorted(faults, key=lambda j: -j.weight)[:1]
        chosen: dict[tuple[int, ...], Judgement] = {}
        for moment in filter(None, (turning_point, *missed[-1:], *heavy)):
            chosen.setdefault(moment.better[:1], moment)
        return list(chosen.values())[:_MOMENTS]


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
    return Report(judgements, _losers(positions[0], positions[-1]))


def _losers(start: Position, end: Position) -> tuple[int, ...]:
    """A draw has none, and a game still going on has only those who were put out."""
    if not end.over:
        return tuple(seat for seat in start.live if seat in end.out)
    return () if end.winner is None else tuple(seat for seat in start.live if seat != end.winner)
