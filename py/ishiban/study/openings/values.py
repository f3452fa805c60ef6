"""What a move is worth: a proof, or an estimate."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from ishiban.engine.messages import Answer

SOUND_POINTS = 12
"""A move is sound if it is estimated at most this much worse than the best."""
ESTIMATES = range(5, 96)
"""An estimate never claims more certainty than this."""

_FEWEST_VISITS = 12


class Verdict(Enum):
    """What is proven for the player who makes a move."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    OPEN = "open"


@dataclass(frozen=True, slots=True)
class Value:
    verdict: Verdict = Verdict.OPEN
    percent: int | None = None
    """The mover's estimated share of the point, if the move is open and was searched."""

    @staticmethod
    def estimated(chance: float) -> "Value":
        return Value(percent=min(max(round(100 * chance), ESTIMATES[0]), ESTIMATES[-1]))

    @property
    def is_proven(self) -> bool:
        return self.verdict is not Verdict.OPEN

    @property
    def label(self) -> str:
        """A few characters for the board."""
        return _LABELS.get(self.verdict, "" if self.percent is None else f"{self.percent}%")

    @property
    def worth(self) -> int:
        """Orders values from the worst. A move that was not searched comes just above a loss."""
        return _WORTH.get(self.verdict, self.percent or 1)

    @property
    def opposite(self) -> "Value":
        if self.percent is not None:
            return Value(percent=100 - self.percent)
        return {WIN: LOSS, LOSS: WIN}.get(self, self)


WIN, LOSS, DRAW, OPEN = map(Value, Verdict)
_WORTH = {Verdict.WIN: 100, Verdict.LOSS: 0, Verdict.DRAW: 50}
_LABELS = {Verdict.WIN: "★", Verdict.LOSS: "×", Verdict.DRAW: "="}


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known of a position's moves."""

    values: Mapping[int, Value]
    main: tuple[int, ...] = ()
    """The sound moves, best first and with no twins. In a lost position, the most stubborn."""

    @property
    def value(self) -> Value:
        """The value of the position to the player on turn."""
        return self.values[self.main[0]] if self.main else OPEN

    @staticmethod
    def found(answer: Answer, seat: int) -> "Entry":
        """Read a search that reported several lines."""
        values = {}
        for line in answer.lines:
            proof = line.proof
            if proof and (proof.winner == seat or seat in proof.losers):
                values[line.moves[0]] = WIN if proof.winner == seat else LOSS
            elif proof and not proof.losers:
                values[line.moves[0]] = DRAW
            elif line.visits >= _FEWEST_VISITS or not values:
                values[line.moves[0]] = Value.estimated(line.chances[seat])
        return Entry(values, tuple(values))
