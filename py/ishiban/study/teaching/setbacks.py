"""Why a move fails, where two plies of the plain rules show it."""

from dataclasses import dataclass, replace
from enum import Enum

from ishiban.games.game import Game, play
from ishiban.games.position import Position


class Fault(Enum):
    LOSES = "loses"
    """The move itself ends the game against its maker."""
    ALLOWS = "allows"
    """The opponent wins at once."""
    PARRIED = "parried"
    """The move threatens to win, and the opponent has an answer."""


@dataclass(frozen=True, slots=True)
class Setback:
    fault: Fault
    replies: tuple[int, ...] = ()
    """What the opponent plays to show it."""


def winning_moves(game: Game, position: Position) -> list[int]:
    """Return the moves that win at once for the seat on turn."""
    return [move for move in game.legal_moves(position) if _wins(game, position, move)]


def _wins(game: Game, position: Position, move: int) -> bool:
    return play(game, position, move).winner == position.seat


def setback(game: Game, before: Position, move: int) -> Setback | None:
    """Find what is wrong with a legal move in a game of two. None if nothing shows at once."""
    after = play(game, before, move)
    if after.over:
        return None if after.winner == before.seat else Setback(Fault.LOSES)
    if wins := winning_moves(game, after):
        return Setback(Fault.ALLOWS, (wins[0],))
    threats = winning_moves(game, replace(after, seat=before.seat))
    for reply in game.legal_moves(after) if threats else ():
        if _parries(game, play(game, after, reply), threats):
            return Setback(Fault.PARRIED, (reply,))
    return None


def _parries(game: Game, position: Position, threats: list[int]) -> bool:
    """The known threats are tried first, since most replies leave one of them standing."""
    legal = game.legal_moves(position)
    if position.over or any(move in legal and _wins(game, position, move) for move in threats):
        return False
    return not winning_moves(game, position)
