"""Yavalath's place in the engine: how its kernel is put together, and its levels."""

from pathlib import Path

from ishiban.engine.family import Family, Level, Options
from ishiban.engine.kernels.yavalath.kernel import YavalathKernel
from ishiban.engine.kernels.yavalath.patterns import Patterns
from ishiban.engine.kernels.yavalath.rows import Rows
from ishiban.games.game import Game
from ishiban.games.yavalath import Yavalath


def weights_file(side: int) -> Path:
    """Return where a board's network lies. `python -m tools.training` writes it."""
    return Path(__file__).parent / "weights" / f"side{side}.bin"


def make_rows(game: Yavalath) -> Rows:
    lines = [
        [cell, *ahead]
        for cell, rays in enumerate(game.board.rays)
        for behind, ahead in rays
        if not behind
    ]
    return Rows(lines, game.win)


def make_kernel(
    game: Game, options: Options, weights: bytes | None = None, rows: Rows | None = None
) -> YavalathKernel:
    """Kernels that are given the same `rows` judge one board, each with its own network."""
    assert isinstance(game, Yavalath)
    board, rows = game.board, rows or make_rows(game)
    rings = [board.side - 1 - max(abs(q), abs(r), abs(q + r)) for q, r in board.axial]
    patterns = Patterns(rows, rings, weights or weights_file(board.side).read_bytes())
    return YavalathKernel(patterns, game.players, game.pie, dict(options))


_LEVELS = (
    Level(nodes=1, temperature=6.0, options={"Sight": 0}),
    Level(nodes=3, temperature=1.0, options={"Sight": 0}),
    Level(nodes=1, temperature=0.7, options={"Sight": 1}),
    Level(nodes=7, temperature=0.55, options={"Sight": 1}),
    Level(nodes=16, temperature=0.4, options={"Sight": 2}),
    Level(nodes=42, temperature=0.35, options={"Sight": 3}),
    Level(nodes=270, temperature=0.25, options={"Sight": 4}),
    Level(seconds=2.0),
)

FAMILY = Family(
    kernel=make_kernel,
    options={
        "Sight": 16,
        "Effort": 40,
        "Sharpness": 1.0,
        "Exploration": 0.8,
        "Caution": 0.1,
        "Regret": 8,
    },
    levels=lambda _game: _LEVELS,
    slack=0.025,
)
