"""What reading a record or a link gives."""

from dataclasses import dataclass

from ishiban.records.match import HUMAN
from ishiban.records.record import Record


@dataclass(frozen=True, slots=True)
class Opened:
    record: Record
    node: int
    """The move to show."""
    seats: tuple[int, ...]

    @staticmethod
    def of(record: Record, node: int | None = None, seats: tuple[int, ...] = ()) -> "Opened":
        """Open a record, by default at its last move and with a human in every seat."""
        humans = (HUMAN,) * len(record.game.start.colours)
        return Opened(record, record.end() if node is None else node, seats or humans)
