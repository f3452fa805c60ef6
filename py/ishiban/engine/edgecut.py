"""Edgecut in the engine: its kernel, its options and its levels."""

import struct
from dataclasses import dataclass, replace
from pathlib import Path

from ishiban.engine.family import Family, Level, Options
from ishiban.engine.kernels.edgecut.baseline import Baseline
from ishiban.engine.kernels.edgecut.board import Board
from ishiban.engine.kernels.edgecut.kernel import EdgecutKernel
from ishiban.engine.kernels.edgecut.learned import Learned
from ishiban.engine.kernels.edgecut.novice import Novice
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.scale import model_board
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game

WEIGHTS_FILE = Path(__file__).parent / "weights" / "edgecut.bin"
"""16-bit floats, which `python -m tools training edgecut` writes."""
_NOVICE_FILE = WEIGHTS_FILE.with_name("edgecut-novice.bin")


@dataclass(frozen=True, slots=True)
class EdgecutOptions(Options):
    baseline: int = 0
    """1 is the resistance baseline. It is a fixed mark, so it heeds no other option."""
    novice: int = 0
    """1 is the frozen network of levels 1 to 7, which training leaves as they are."""
    sight: int = 3
    attention: float = 1.0
    exploration: float = 0.6
    caution: float = 0.03
    widening: float = 0.5
    softness: float = 1.0


@dataclass(frozen=True, slots=True)
class _BoardClass:
    regret: float
    """Where likely moves are proven to lose, the rest tend to be worse than the network thinks."""
    levels: tuple[Level, ...]
    """Levels 1 to 7. A long game adds up small differences, so those of a large board see more."""
    nodes: tuple[int, ...]
    """The rungs above level 7, which have the full network. Level 8 reaches the last."""


_NOVICE = EdgecutOptions(novice=1)
_BOARD_CLASSES = {
    "edgecut-10": _BoardClass(
        regret=8,
        levels=(
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, sight=2, attention=0.15)),
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, sight=2, attention=0.5)),
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, attention=0.85)),
            Level(nodes=6, temperature=0.3, options=_NOVICE),
            Level(nodes=25, temperature=0.3, options=_NOVICE),
            Level(nodes=160, options=_NOVICE),
            Level(nodes=1800, options=_NOVICE),
        ),
        nodes=(1800, 8000, 60_000),
    ),
    "edgecut-26": _BoardClass(
        regret=0,
        levels=(
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, sight=2, attention=0.22)),
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, sight=2, attention=0.47)),
            Level(nodes=1, temperature=0.5, options=replace(_NOVICE, attention=0.85)),
            Level(nodes=8, temperature=0.3, options=_NOVICE),
            Level(nodes=22, options=_NOVICE),
            Level(nodes=64, options=_NOVICE),
            Level(nodes=150, options=_NOVICE),
        ),
        nodes=(10, 40, 150, 400, 1500, 14_000),
    ),
}


def _unpacked(packed: bytes) -> list[float]:
    return list(struct.unpack_from(f"<{len(packed) // 2}e", packed))


def new_board(game: Game) -> Board:
    if not isinstance(game, Edgecut):
        raise ValueError(f"{game.name} is not Edgecut")
    return Board(game.size, [game.distance(block) for block in range(game.board.cells)])


def new_kernel(game: Game, options: EdgecutOptions, weights: bytes | None = None) -> Kernel:
    board = new_board(game)
    tactics = Tactics(board)
    if options.baseline:
        kernel = EdgecutKernel(tactics, Baseline(board), 1, 1)
        kernel.exploration, kernel.caution, kernel.width, kernel.widening = 0.15, 0.1, 12, 0
        return kernel
    judge = (
        Novice(tactics, _unpacked(_NOVICE_FILE.read_bytes()))
        if options.novice
        else Learned(tactics, _unpacked(weights or WEIGHTS_FILE.read_bytes()))
    )
    judge.softness = max(options.softness, 0.1)
    sight = round(min(max(options.sight, 1), 3))
    sight += sight == 3 and not options.novice
    kernel = EdgecutKernel(tactics, judge, sight, max(options.attention, 0))
    kernel.exploration, kernel.caution = options.exploration, options.caution
    if not options.novice:
        # The larger the board, the less one swap moves the value, so the more a difference counts.
        kernel.exploration *= 20 / (board.size + 14)
        kernel.regret = _class_of(game).regret
    kernel.width, kernel.widening = 10, options.widening
    return kernel


def _class_of(game: Game) -> _BoardClass:
    return _BOARD_CLASSES[model_board(game.name)]


def _levels(game: Game) -> tuple[Level, ...]:
    return *_class_of(game).levels, Level(seconds=2.0)


def _rungs(game: Game) -> tuple[Level, ...]:
    *nodes, most = _class_of(game).nodes
    return *_class_of(game).levels, *map(Level, nodes), Level(most, seconds=2.0)


FAMILY = Family(new_kernel, EdgecutOptions(), _levels, slack=0.02, rungs=_rungs)
