"""What the rest of the program knows about a game, and the one checked way to make a move."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from ishiban.games.position import CONCESSIONS, RESIGN, RESIGNATIONS, TIMEOUT, Cause, Position
from ishiban.games.refusal import BadMove, Refusal

LEVELS = range(1, 9)
"""The strengths at which the computer plays any game."""

_CONCESSION_NAMES = {move: name for name, move in CONCESSIONS.items()}


class Game(Protocol):
    """One rules name. Use `play`, `read_move` and `move_name` below, which add the concessions."""

    name: str
    family: str
    """The game that the rules name is a form of: `yavalath` or `edgecut`."""
    start: Position
    rows: tuple[range, ...]
    """The cells of each row, from the top of the board."""
    move_codes: int
    """Every move is below this number."""

    def __hash__(self) -> int: ...

    def legal_moves(self, position: Position) -> Sequence[int]:
        """Return the moves in rising order, none once the game is over."""

    def declarations(self, position: Position) -> Sequence[int]:
        """Return the legal moves that touch no cell, and so need a button."""

    def apply(self, position: Position, seat: int, move: int) -> Position:
        """Make a move, in range, for the seat on turn, or raise Refusal."""

    def parse(self, text: str) -> int:
        """Read lower-case notation, or raise Refusal."""

    def format(self, move: int) -> str: ...

    def cell_name(self, cell: int) -> str: ...

    def cells_of(self, move: int) -> tuple[int, ...]:
        """Return the cells that a move changes."""

    def check_setup(self, position: Position) -> None:
        """Raise Refusal if play cannot go on from this position."""


def play(game: Game, position: Position, move: int) -> Position:
    """Return the position after a move or concession, or raise Refusal."""
    if position.seat is None:
        raise Refusal(BadMove.GAME_OVER)
    if move in _CONCESSION_NAMES:
        seat = mover(position, move)
        if seat is None or seat in position.out:
            raise Refusal(BadMove.NOT_PLAYING)
        return position.without(seat, Cause.TIMEOUT if move == TIMEOUT else Cause.RESIGN)
    if not 0 <= move < game.move_codes:
        raise Refusal(BadMove.UNREADABLE_MOVE, text=move)
    return game.apply(position, position.seat, move)


def mover(position: Position, move: int) -> int | None:
    """Return the seat that makes a move: the one on turn, unless another resigns out of turn."""
    if move not in RESIGNATIONS:
        return position.seat
    colour = RESIGNATIONS[move]
    return position.colours.index(colour) if colour in position.colours else None


def resignation(position: Position, seat: int) -> int:
    """Return the move by which a seat resigns: `resign` on its turn, else such as `resign-red`."""
    if seat == position.seat:
        return RESIGN
    return next(move for move, colour in RESIGNATIONS.items() if colour == position.colours[seat])


def read_move(game: Game, text: str) -> int:
    """Read one move in ASCII notation of either case, or raise Refusal."""
    text = text.lower()
    return CONCESSIONS[text] if text in CONCESSIONS else game.parse(text)


@cache
def move_name(game: Game, move: int) -> str:
    """Names are kept, as a game is saved and listed again at every move."""
    return _CONCESSION_NAMES.get(move) or game.format(move)


def move_cells(game: Game, move: int) -> tuple[int, ...]:
    return () if move in _CONCESSION_NAMES else game.cells_of(move)
