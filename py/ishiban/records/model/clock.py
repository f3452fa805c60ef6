"""A game's clock. It keeps each move's time, so a move that is taken back takes its time along."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Clock:
    """All figures are seconds.

    >>> clock = Clock.wound(180, 2, seats=2).charged(0, 10.0, credited=True).started(now=60)
    >>> clock.left, clock.spent, clock.reading(1, now=65)
    ((172.0, 180), (10.0,), (172.0, 175.0))
    >>> clock.taken_back(0, credited=True).left
    (180.0, 180)
    """

    start: float
    increment: float
    left: tuple[float, ...]
    """What each seat had when the present turn began."""
    spent: tuple[float, ...] = ()
    """What each of the last moves of the main line took. Earlier ones' times are not known."""
    used: float = 0.0
    """What the present turn took before `since`, that is, before a pause."""
    since: float | None = None
    """The elapsed time at which the clock was last started, or None while it stands."""

    @staticmethod
    def wound(start: float, increment: float, seats: int) -> "Clock":
        return Clock(start, increment, (start,) * seats)

    def turn_time(self, now: float) -> float:
        return self.used + (0.0 if self.since is None else max(0.0, now - self.since))

    def reading(self, seat: int | None, now: float) -> tuple[float, ...]:
        """Return what each seat has left now, while `seat` is on turn."""
        return self.left if seat is None else self._with(seat, -self.turn_time(now))

    def started(self, now: float) -> "Clock":
        return self if self.since is not None else replace(self, since=now)

    def stopped(self, now: float) -> "Clock":
        return self if self.since is None else replace(self, used=self.turn_time(now), since=None)

    def charged(self, seat: int, seconds: float, credited: bool) -> "Clock":
        """Note a move that took so long. The clock then stands."""
        seconds = min(round(seconds, 2), self.left[seat])
        left = self._with(seat, credited * self.increment - seconds)
        return Clock(self.start, self.increment, left, (*self.spent, seconds))

    def forfeited(self, seat: int | None, now: float) -> "Clock":
        """Break off a seat's turn without a move. Its time stays used, and the clock stands."""
        return Clock(self.start, self.increment, self.reading(seat, now), self.spent)

    def taken_back(self, seat: int, credited: bool) -> "Clock":
        """Return to the start of the last move's turn, which was this seat's. The clock stands."""
        gain = self.spent[-1] - credited * self.increment if self.spent else 0.0
        return Clock(self.start, self.increment, self._with(seat, gain), self.spent[:-1])

    def _with(self, seat: int, gain: float) -> tuple[float, ...]:
        changed = max(0.0, round(self.left[seat] + gain, 2))
        return (*self.left[:seat], changed, *self.left[seat + 1 :])
