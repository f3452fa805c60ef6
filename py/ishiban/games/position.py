"""A position of any game, and the turn order that all games share."""

from dataclasses import dataclass, replace
from enum import Enum

EMPTY, WHITE, BLACK, RED = range(4)
COLOUR_NAMES = ("empty", "white", "black", "red")

# A game numbers its own moves from 0. These two end a seat's play in any game.
RESIGN = -1
TIMEOUT = -2
RESIGNATIONS = {-3: WHITE, -4: BLACK, -5: RED}
"""The moves by which a colour resigns out of turn."""
CONCESSIONS = {
    "resign": RESIGN,
    "timeout": TIMEOUT,
    **{f"resign-{COLOUR_NAMES[colour]}": move for move, colour in RESIGNATIONS.items()},
}


class Cause(Enum):
    ROW = "row"
    LOSING_ROW = "losing_row"
    FULL = "full"
    PATH = "path"
    RESIGN = "resign"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a move decided: the cause, the seat it befell, and the row or path that shows it."""

    cause: Cause
    seat: int | None = None
    cells: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Position:
    stones: bytes
    """The colour on each cell."""
    seat: int | None
    """The seat on turn, or None once the game is over."""
    colours: tuple[int, ...]
    """Each seat's colour."""
    out: tuple[int, ...] = ()
    """The seats that put themselves out, in that order."""
    winner: int | None = None
    verdict: Verdict | None = None
    """Set if the last move ended the game or put a seat out."""

    @property
    def over(self) -> bool:
        return self.seat is None

    @property
    def live(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.colours)) if seat not in self.out)

    def seat_after(self, seat: int) -> int:
        """Return the next live seat in playing order."""
        live = self.live
        return next((other for other in live if other > seat), live[0])

    def scores(self) -> tuple[float, ...] | None:
        """Return each seat's share of the one point, or None while play continues."""
        if not self.over:
            return None
        sharing = self.live if self.winner is None else (self.winner,)
        return tuple((seat in sharing) / len(sharing) for seat in range(len(self.colours)))

    def without(self, seat: int, cause: Cause, cells: tuple[int, ...] = ()) -> "Position":
        """Put a seat out. The turn passes on if it was that seat's, or the last seat left wins."""
        after = replace(self, out=(*self.out, seat), verdict=Verdict(cause, seat, cells))
        if len(after.live) == 1:
            return replace(after, seat=None, winner=after.live[0])
        return replace(after, seat=after.seat_after(seat)) if seat == self.seat else after
