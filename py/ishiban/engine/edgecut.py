"""Edgecut in the engine: its kernel, its options and its levels."""

import struct
from dataclasses import replace
from pathlib import Path

from ishiban.engine.family import Family, Level, Options
from ishiban.engine.kernels.edgecut.baseline import Baseline
from ishiban.engine.kernels.edgecut.board import Board
from ishiban.engine.kernels.edgecut.kernel import EdgecutKernel
from ishiban.engine.kernels.edgecut.learned import Learned
from ishiban.engine.kernels.edgecut.novice import Novice
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.scale import _LARGE_BOARD
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game

WEIGHTS_FILE = Path(__file__).parent / "weights" / "edgecut.bin"
"""16-bit floats, which `python -m tools.training edgecut` writes."""
_NOVICE_FILE = WEIGHTS_FILE.with_name("edgecut-novice.bin")
_SMALL_BOARD_REGRET = 8
"""Where likely moves are proven to lose, the rest tend to be worse than the network thinks."""

OPTIONS = {
    "Baseline": 0,
    "Novice": 0,
    "Sight": 3,
    "Attention": 1.0,
    "Exploration": 0.6,
    "Caution": 0.03,
    "Widening": 0.5,
    "Softness": 1.0,
}


def shipped_weights() -> list[float]:
    return _unpacked(WEIGHTS_FILE.read_bytes())


def _unpacked(packed: bytes) -> list[float]:
    return list(struct.unpack_from(f"<{len(packed) // 2}e", packed))


def new_board(game: Game) -> Board:
    if not isinstance(game, Edgecut):
        raise ValueError(f"{game.name} is not Edgecut")
    return Board(game.size, [game.distance(block) for block in range(game.board.cells)])


def new_kernel(game: Game, options: Options, weights: list[float] | None = None) -> Kernel:
    """The baseline is a fixed mark, so it heeds no other option."""
    board = new_board(game)
    tactics = Tactics(board)
    if options["Baseline"]:
        kernel = EdgecutKernel(tactics, Baseline(board), 1, 1)
        kernel.exploration, kernel.caution, kernel.width, kernel.widening = 0.15, 0.1, 12, 0
        return kernel
    judge = (
        Novice(tactics, _unpacked(_NOVICE_FILE.read_bytes()))
        if options["Novice"]
        else Learned(tactics, weights or shipped_weights())
    )
    judge.softness = max(options["Softness"], 0.1)
    sight = round(min(max(options["Sight"], 1), 3))
    sight += sight == 3 and not options["Novice"]
    kernel = EdgecutKernel(tactics, judge, sight, max(options["Attention"], 0))
    kernel.exploration, kernel.caution = options["Exploration"], options["Caution"]
    if not options["Novice"]:
        # The larger the board, the less one swap moves the value, so the more a difference counts.
        kernel.exploration *= 20 / (board.size + 14)
        kernel.regret = 0 if board.size >= _LARGE_BOARD else _SMALL_BOARD_REGRET
    kernel.width, kernel.widening = 10, options["Widening"]
    return kernel


def _novice(*weak: Level) -> tuple[Level, ...]:
    """Levels 1 to 7 play with the frozen network, so training leaves them as they are."""
    return tuple(replace(level, options={**level.options, "Novice": 1}) for level in weak)


_SMALL_BOARD_LEVELS = _novice(
    Level(nodes=1, temperature=0.5, options={"Sight": 2, "Attention": 0.15}),
    Level(nodes=1, temperature=0.5, options={"Sight": 2, "Attention": 0.5}),
    Level(nodes=1, temperature=0.5, options={"Attention": 0.85}),
    Level(nodes=6, temperature=0.3),
    Level(nodes=25, temperature=0.3),
    Level(nodes=160),
    Level(nodes=1800),
)
_LARGE_BOARD_LEVELS = _novice(
    Level(nodes=1, temperature=0.5, options={"Sight": 2, "Attention": 0.22}),
    Level(nodes=1, temperature=0.5, options={"Sight": 2, "Attention": 0.47}),
    Level(nodes=1, temperature=0.5, options={"Attention": 0.85}),
    Level(nodes=8, temperature=0.3),
    Level(nodes=22),
    Level(nodes=64),
    Level(nodes=150),
)


def levels(game: Game) -> tuple[Level, ...]:
    """A long game adds up small differences, so the weak levels of a large board see more."""
    assert isinstance(game, Edgecut)
    large = game.size >= _LARGE_BOARD
    return *(_LARGE_BOARD_LEVELS if large else _SMALL_BOARD_LEVELS), Level(seconds=2.0)


def _rungs(game: Game) -> tuple[Level, ...]:
    """Above level 7 the full evaluation takes over, and then gets more nodes."""
    assert isinstance(game, Edgecut)
    large = game.size >= _LARGE_BOARD
    *nodes, most = (10, 40, 150, 400, 1500, 14_000) if large else (1800, 8000, 60_000)
    return *levels(game)[:-1], *map(Level, nodes), Level(most, seconds=2.0)


FAMILY = Family(kernel=new_kernel, options=OPTIONS, levels=levels, slack=0.02, rungs=_rungs)
