"""The engine's view of a board."""

from dataclasses import dataclass
from functools import cache
from threading import Lock

from ishiban.door.board import Board, checked
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine
from ishiban.games.game import move_name

_ONE_AT_A_TIME = Lock()
_engine = cache(Engine)


@dataclass(frozen=True, slots=True)
class Candidate:
    move: str
    chance: float
    """The mover's expected share of the point after this move, from 0 to 1."""
    line: tuple[str, ...]
    """The expected play, from this move on."""
    proven: bool


def solve(request: Request) -> Answer:
    """Search with the one engine that a process keeps."""
    with _ONE_AT_A_TIME:
        return _engine().solve(request)


def analyse(board: Board, nodes: int = 2000, lines: int = 1) -> list[Candidate]:
    """Return up to `lines` moves, the best first. The same call always gives the same answer."""
    seat = checked("the board", board, Board).to_move
    for name, count in (("nodes", nodes), ("lines", lines)):
        if checked(name, count, int) < 1:
            raise ValueError(f"{name} must be at least 1, not {count}")
    if seat is None:
        raise ValueError("the game is over, so there is no move to analyse")
    # With one line, the engine would play a book move or a lone move and not judge it.
    moves, wanted = tuple(board.codes), max(lines, 2)
    answer = solve(Request(0, board.rules, board.setup, moves, nodes=nodes, lines=wanted))
    found = []
    for line in answer.lines[:lines]:
        names = tuple(move_name(board.game, move) for move in line.moves)
        found.append(Candidate(names[0], line.chances[seat], names, line.proof is not None))
    return found
