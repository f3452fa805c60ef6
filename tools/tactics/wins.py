"""Edgecut wins in five, by the search that tries everything."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ishiban.engine.edgecut import new_board
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.games.game import Game
from ishiban.games.position import Position
from tools.toolchain.compiler import build_native


@cache
def _exhaustive() -> Any:
    build_native(Path(__file__).with_name("exhaustive.py"))
    return import_module("tools.tactics.exhaustive")


def first_win(game: Game, position: Position, moves: list[int]) -> int | None:
    board = new_board(game)
    board.load(position.stones)
    win: int | None = _exhaustive().first_win(Tactics(board), position.seat, moves)
    return win
