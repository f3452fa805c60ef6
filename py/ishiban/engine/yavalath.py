"""Yavalath's place in the engine: how its kernel is put together, and its levels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ishiban.engine.family import Family, Level, Options
from ishiban.engine.kernels.yavalath.kernel import YavalathKernel
from ishiban.engine.kernels.yavalath.patterns import Patterns
from ishiban.engine.kernels.yavalath.rows import Rows
from ishiban.games.game import Game
from ishiban.games.yavalath import Yavalath

_NOVICE = Path(__file__).parent / "weights" / "side6-novice.bin"
"""A frozen, little-trained network for Five-not-four, which keeps its levels 1 to 7 gentle."""


def _has_novice(game: Game) -> bool:
    return isinstance(game, Yavalath) and game.win == 5 and game.players == 2


def weights_file(side: int, seats: int = 2) -> Path:
    """Return where a board's network lies. `python -m tools.training` writes it."""
    return Path(__file__).parent / "weights" / f"side{side}{'-3p' if seats == 3 else ''}.bin"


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
    """Kernels that are given the same `rows` judge one board, each with its own network.

    With three seats, `weights` are those that serve while all three are in.
    """
    assert isinstance(game, Yavalath)
    board, rows = game.board, rows or make_rows(game)
    rings = [board.side - 1 - max(abs(q), abs(r), abs(q + r)) for q, r in board.axial]
    novice = options.get("Novice") and _has_novice(game)
    shipped = _NOVICE if novice else weights_file(board.side, game.players)
    weights = weights or shipped.read_bytes()
    trio = Patterns(rows, rings, weights, True) if game.players == 3 else None
    pair = Patterns(rows, rings, weights_file(board.side).read_bytes() if trio else weights)
    return YavalathKernel(pair, trio, game.pie, {"Instinct": 0, **options})


_WEAK_LEVELS = (
    Level(nodes=1, temperature=1.3, options={"Sight": 0, "Instinct": 0.88}),
    Level(nodes=3, temperature=1.0, options={"Sight": 0}),
    Level(nodes=1, temperature=0.7, options={"Sight": 1}),
    Level(nodes=7, temperature=0.55, options={"Sight": 1}),
    Level(nodes=16, temperature=0.4, options={"Sight": 2}),
    Level(nodes=42, temperature=0.35, options={"Sight": 3}),
    Level(nodes=270, temperature=0.25, options={"Sight": 4}),
)
_TRIO_LEVELS = (
    Level(nodes=1, temperature=1.6, options={"Sight": 0, "Instinct": 0.93}),
    Level(nodes=1, temperature=1.0, options={"Sight": 0, "Instinct": 0.7}),
    Level(nodes=1, temperature=0.9, options={"Sight": 1, "Instinct": 0.66}),
    Level(nodes=2, temperature=0.75, options={"Sight": 1, "Instinct": 0.5}),
    Level(nodes=4, temperature=0.65, options={"Sight": 2, "Instinct": 0.38}),
    Level(nodes=7, temperature=0.55, options={"Sight": 2, "Instinct": 0.27}),
    Level(nodes=15, temperature=0.45, options={"Sight": 3, "Instinct": 0.15}),
)
"""Matched to the levels of release 1.0. A stronger network for three needs weaker settings here."""
_ABOVE_LEVEL_SEVEN = (
    Level(nodes=800, temperature=0.15, options={"Sight": 5}),
    Level(nodes=5000),
    Level(nodes=250_000, seconds=2.0),
)


def _ladder(game: Game) -> tuple[Sequence[Level], Sequence[Level]]:
    """Return levels 1 to 7, and the rungs that lead from there to the usual ones above."""
    if _has_novice(game):  # the full network passes level 7 with level 5's nodes
        weak = [replace(level, options={**level.options, "Novice": 1}) for level in _WEAK_LEVELS]
        return weak, _WEAK_LEVELS[4:]
    if len(game.start.colours) == 3:
        return _TRIO_LEVELS, [Level(nodes=80, temperature=0.3, options={"Sight": 4})]
    return _WEAK_LEVELS, []


def _levels(game: Game) -> tuple[Level, ...]:
    return *_ladder(game)[0], Level(seconds=2.0)


def _rungs(game: Game) -> tuple[Level, ...]:
    return tuple(chain(*_ladder(game), _ABOVE_LEVEL_SEVEN))


FAMILY = Family(
    kernel=make_kernel,
    options={
        "Sight": 16,
        "Effort": 40,
        "Sharpness": 1.0,
        "Instinct": 0.0,
        "Novice": 0,
        "Exploration": 0.8,
        "Caution": 0.1,
        "Regret": 8,
    },
    levels=_levels,
    slack=0.025,
    rungs=_rungs,
)
