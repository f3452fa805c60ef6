"""A game as the library keeps it: its record, who sits where, and its name and dates."""

from dataclasses import dataclass

from ishiban.games.position import Position
from ishiban.records.record import Record

HUMAN = 0
"""A seat holds this or a level, 1 to 8."""


@dataclass(frozen=True, slots=True)
class Clock:
    start: float
    increment: float
    left: tuple[float, ...]
    """Each seat's seconds, as they stood when the clock last stopped."""


@dataclass(frozen=True, slots=True)
class Match:
    """Play stands at the end of the record's main line. Times are seconds since 1970."""

    id: str
    record: Record
    seats: tuple[int, ...]
    created: float
    updated: float
    name: str = ""
    clock: Clock | None = None
    study: bool = False
    """A study belongs to the analysis board and counts in no results."""

    @property
    def position(self) -> Position:
        return self.record[self.record.end()].position
