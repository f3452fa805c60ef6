"""Move counts on a kernel, which hold its rules to the published vectors."""

from collections.abc import Iterator

from ishiban.engine.family import load
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.games.game import Game, play
from ishiban.games.position import Position

_LARGEST_PART = 10_000_000


def perft_parts(kernel: Kernel, game: Game, position: Position, depth: int) -> Iterator[int]:
    """Count the sequences of exactly `depth` moves, in parts small enough to stop between."""
    if position.over:
        yield int(depth == 0)
    elif game.move_codes**depth <= _LARGEST_PART:
        load(kernel, position)
        yield kernel.perft(depth)
    else:
        for move in game.legal_moves(position):
            yield from perft_parts(kernel, game, play(game, position, move), depth - 1)
