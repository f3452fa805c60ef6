"""Yavalath's place in the engine: how its kernel is put together, and its levels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, slots=True)
class YavalathOptions(Options):
    """The first four are described in `YavalathKernel`, and the last three in `Kernel`."""

    sight: int = 16
    effort: int = 40
    sharpness: float = 1.0
    instinct: float = 0.0
    novice: int = 0
    """1 is the frozen network, where the rules have one."""
    exploration: float = 0.8
    caution: float = 0.1
    regret: float = 8


def _has_novice(game: Game) -> bool:
    return isinstance(game, Yavalath) and game.win == 5 and game.players == 2


def weights_file(side: int, seats: int = 2) -> Path:
    """Return where a board's network lies. `python -m tools training` writes it."""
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
    game: Game, options: YavalathOptions, weights: bytes | None = None, rows: Rows | None = None
) -> YavalathKernel:
    """Kernels that are given the same `rows` judge one board, each with its own network.

    With three seats, `weights` are those that serve while all three are in.
    """
    assert isinstance(game, Yavalath)
    board, rows = game.board, rows or make_rows(game)
    rings = [board.side - 1 - max(abs(q), abs(r), abs(q + r)) for q, r in board.axial]
    novice = options.novice and _has_novice(game)
    shipped = _NOVICE if novice else weights_file(board.side, game.players)
    weights = weights or shipped.read_bytes()
    trio = Patterns(rows, rings, weights, True) if game.players == 3 else None
    pair = Patterns(rows, rings, weights_file(board.side).read_bytes() if trio else weights)
    kernel = YavalathKernel(
        pair, trio, game.pie, options.sight, options.effort, options.sharpness, options.instinct
    )
    kernel.exploration, kernel.caution = options.exploration, options.caution
    kernel.regret = options.regret
    return kernel


_WEAK_LEVELS = (
    Level(nodes=1, temperature=1.3, options=YavalathOptions(sight=0, instinct=0.88)),
    Level(nodes=3, temperature=1.0, options=YavalathOptions(sight=0)),
    Level(nodes=1, temperature=0.7, options=YavalathOptions(sight=1)),
    Level(nodes=7, temperature=0.55, options=YavalathOptions(sight=1)),
    Level(nodes=16, temperature=0.4, options=YavalathOptions(sight=2)),
    Level(nodes=42, temperature=0.35, options=YavalathOptions(sight=3)),
    Level(nodes=270, temperature=0.25, options=YavalathOptions(sight=4)),
)
_TRIO_LEVELS = (
    Level(nodes=1, temperature=1.6, options=YavalathOptions(sight=0, instinct=0.93)),
    Level(nodes=1, temperature=1.0, options=YavalathOptions(sight=0, instinct=0.7)),
    Level(nodes=1, temperature=0.9, options=YavalathOptions(sight=1, instinct=0.66)),
    Level(nodes=2, temperature=0.75, options=YavalathOptions(sight=1, instinct=0.5)),
    Level(nodes=4, temperature=0.65, options=YavalathOptions(sight=2, instinct=0.38)),
    Level(nodes=7, temperature=0.55, options=YavalathOptions(sight=2, instinct=0.27)),
    Level(nodes=15, temperature=0.45, options=YavalathOptions(sight=3, instinct=0.15)),
)
"""Matched to the levels of release 1.0. A stronger network for three needs weaker settings here."""
_ABOVE_LEVEL_SEVEN = (
    Level(nodes=800, temperature=0.15, options=YavalathOptions(sight=5)),
    Level(nodes=5000),
    Level(nodes=250_000, seconds=2.0),
)


def _as_novice(level: Level) -> Level:
    assert isinstance(level.options, YavalathOptions)
    return replace(level, options=replace(level.options, novice=1))


def _ladder(game: Game) -> tuple[Sequence[Level], Sequence[Level]]:
    """Return levels 1 to 7, and the rungs that lead from there to the usual ones above."""
    if _has_novice(game):  # the full network passes level 7 with level 5's nodes
        return [_as_novice(level) for level in _WEAK_LEVELS], _WEAK_LEVELS[4:]
    if len(game.start.colours) == 3:
        return _TRIO_LEVELS, [Level(nodes=80, temperature=0.3, options=YavalathOptions(sight=4))]
    return _WEAK_LEVELS, []


def _levels(game: Game) -> tuple[Level, ...]:
    return *_ladder(game)[0], Level(seconds=2.0)


def _rungs(game: Game) -> tuple[Level, ...]:
    return tuple(chain(*_ladder(game), _ABOVE_LEVEL_SEVEN))


FAMILY = Family(make_kernel, YavalathOptions(), _levels, slack=0.025, rungs=_rungs)
