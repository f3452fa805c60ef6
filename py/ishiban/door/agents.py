"""A board as the libraries for game agents see it: numbered actions, planes and rewards."""

from functools import cache
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ishiban.door.analysing import solve
from ishiban.door.board import Board, checked
from ishiban.engine.messages import Request
from ishiban.games.game import LEVELS, Game, move_name
from ishiban.games.position import EMPTY, WHITE

_OFF_BOARD = 4
"""It follows the colours' numbers."""


def action_name(game: Game, action: Any) -> str:
    """An action is the game's own number for a move."""
    try:
        if 0 <= index(action) < game.move_codes:
            return move_name(game, index(action))
    except (TypeError, IndexError):
        pass
    raise ValueError(f"{action!r} is not an action of {game.name}")


def engine_action(board: Board, level: int, seed: int) -> int:
    if checked("the level", level, int) not in LEVELS:
        raise ValueError(f"the level goes from {LEVELS[0]} to {LEVELS[-1]}, not {level}")
    move = solve(Request(0, board.rules, board.setup, tuple(board.codes), level, seed=seed)).move
    if move is None:
        raise ValueError("the game is over")
    return move


def rewards(board: Board) -> list[float]:
    """Stretch the shares of the point so that a win is 1 and they add up to 0."""
    seats = len(board.position.colours)
    return [(seats * share - 1) / (seats - 1) for share in board.scores or [1 / seats] * seats]


def observation(board: Board, seat: int) -> NDArray[np.int8]:
    """Return rows × columns × planes, as one seat sees the board."""
    game, position = board.game, board.position
    swap = bool(game.declarations(position))
    planes = _planes(seat, position.colours, position.seat, position.out, swap)
    kinds = np.frombuffer(position.stones + bytes([_OFF_BOARD]), np.uint8)
    return planes.take(kinds.take(_grid(game)), axis=0)


def as_text(board: Board) -> str:
    """Draw each row between the names of its first and last cells."""
    game, lines = board.game, []
    widest = max(map(len, game.rows))
    for row in game.rows:
        stones = " ".join(".WBR"[board.position.stones[cell]] for cell in row)
        first, last = game.cell_name(row[0]), game.cell_name(row[-1])
        lines.append(f"{' ' * (widest - len(row))}{first:>3} {stones} {last}")
    return "\n".join(lines)


def as_pixels(board: Board) -> NDArray[np.uint8]:
    """Draw a disc for each cell, in RGB."""
    palette = np.array([[190, 160, 110], [250] * 3, [30] * 3, [200, 50, 40], [225, 200, 150]], "u1")
    rows, side = board.game.rows, 16
    disc = np.hypot(*np.indices((side, side)) - (side - 1) / 2) < side / 2 - 0.5
    widest = max(map(len, rows))
    picture = np.full((side * len(rows), side * widest), _OFF_BOARD)
    for top, row in enumerate(rows):
        for place, cell in enumerate(row):
            left = side * (2 * place + widest - len(row)) // 2
            patch = picture[side * top : side * (top + 1), left : left + side]
            patch[disc] = board.position.stones[cell]
    return palette.take(picture, axis=0)


@cache
def _grid(game: Game) -> NDArray[np.intp]:
    """Lay the cells out in their order. A hexagon is sheared, so that its lines stay straight."""
    rows = sorted(game.rows, key=min)
    widest = max(map(len, rows))
    grid = np.full((len(rows), widest), len(game.start.stones), np.intp)
    for number, row in enumerate(rows):
        left = widest - len(row) if 2 * number < len(rows) else 0
        grid[number, left : left + len(row)] = row
    return grid


@cache
def _planes(
    seat: int, colours: tuple[int, ...], turn: int | None, out: tuple[int, ...], swap: bool
) -> NDArray[np.int8]:
    """Return what the planes hold for each kind of cell. Off the board they hold nothing."""
    order = [(seat + step) % len(colours) for step in range(len(colours))]
    facts = [each == turn for each in order] + [each in out for each in order]
    facts += [colours[seat] == WHITE, swap]
    kinds = [*(colours[each] for each in order), EMPTY]
    table = [[kind == each for each in kinds] + facts for kind in range(_OFF_BOARD)]
    return np.array([*table, [False] * len(table[0])], np.int8)
