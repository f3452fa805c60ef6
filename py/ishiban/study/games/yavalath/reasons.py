"""Traps, forks and squeezes: why a line wins in Yavalath."""

from collections.abc import Iterator
from dataclasses import replace

from ishiban.games.position import EMPTY, Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.descriptor import threats
from ishiban.study.review.reasons import Crux, Hint, Lore, Motive, Way


def _cruxes(game: Yavalath, positions: list[Position], line: tuple[int, ...]) -> Iterator[Crux]:
    if game.swap in line:  # The players change colours, so the swap is reason enough.
        return
    blocks: tuple[int, ...] = ()
    for done, position in enumerate(positions):
        if (seat := position.seat) is None:
            return
        stones, colour, cells = position.stones, position.colours[seat], threats(game, position)
        mines = game.losing_cells(stones, colour)
        if len(cells) > 1:
            yield Crux(Way.FORK, seat, cells, line[:done], blocks)
        elif cells and cells[0] in mines:
            row = [cell for cell in game.longest_row(stones, cells[0], colour) if cell != cells[0]]
            yield Crux(Way.TRAP, seat, (*cells, *row), line[:done], blocks)
        elif len(mines) == stones.count(EMPTY):
            yield Crux(Way.SQUEEZE, seat, tuple(mines), line[:done], blocks)
        blocks += tuple(move for move in line[done : done + 1] if move in cells)


def _swapped(game: Yavalath, _: Position, played: int, answer: int, better: int) -> Crux | None:
    return Crux(Way.SWAP, 0, (played,), (answer,)) if answer == game.swap else None


def _look(game: Yavalath, position: Position, move: int) -> tuple[int, ...]:
    """Return the free cells around one of the move's neighbours."""
    if move == game.swap:
        return tuple(cell for cell, stone in enumerate(position.stones) if stone)

    def around(cell: int) -> list[int]:
        return [ray[0] for rays in game.board.rays[cell] for ray in rays if ray]

    centres = around(move)
    centre = centres[(move + position.stones.count(EMPTY)) % len(centres)]
    return tuple(sorted(cell for cell in (centre, *around(centre)) if not position.stones[cell]))


def _aim(game: Yavalath, before: Position, after: Position, hint: Hint) -> Hint:
    cells = game.winning_cells(after.stones, before.colours[before.seat or 0])
    return replace(hint, motive=Motive.THREATENS, cells=tuple(cells)) if cells else hint


LORE = Lore(_look, _aim, _cruxes, _swapped, work=1_600_000)
