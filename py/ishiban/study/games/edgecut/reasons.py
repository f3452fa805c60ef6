"""The race over crosscuts: what a move does in Edgecut, and which fight it loses."""

from dataclasses import replace
from functools import partial
from itertools import combinations, product

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import Position
from ishiban.study.games.edgecut.facts import best_route, steps_apart
from ishiban.study.review.reasons import Crux, Hint, Lore, Motive, Way

_NEAR, _FAR = 3, 5
"""In cells: swaps this near each other are in one fight, and swaps this far apart are not."""


def _to_cross(game: Edgecut, stones: bytes, colour: int) -> int:
    route = best_route(game, stones, colour)
    return route.crosscuts if route else len(stones)


def _crosscuts_of(game: Edgecut, stones: bytes, move: int) -> list[int]:
    first, second = game.cells_of(move)
    shared = game.blocks_at(first) & game.blocks_at(second)
    return [block for block in sorted(shared) if game.is_crosscut(stones, block)]


def _fight(game: Edgecut, before: Position, played: int, answer: int, better: int) -> Crux | None:
    """Name a place only where the better move takes the answer away, or stands right beside it."""
    seat, stones = before.seat or 0, before.stones
    gap = partial(steps_apart, game)

    def place(cell: int) -> tuple[int, int]:
        return divmod(cell, game.size)

    def around(*moves: int) -> tuple[int, ...]:
        rows, columns = zip(*(place(c) for move in moves for c in game.cells_of(move)), strict=True)
        spans = (range(min(each), max(each) + 1) for each in (rows, columns))
        return tuple(row * game.size + column for row, column in product(*spans))

    taken = _crosscuts_of(game, game.swapped(stones, played), answer)
    shared = [block for block in _crosscuts_of(game, stones, better) if block in taken]
    if shared and answer not in game.legal_moves(play(game, before, better)):
        return Crux(Way.CROSSCUT, seat, game.block_cells(shared[0]), (answer,))
    away = min(gap(played, answer), gap(played, better))
    if gap(answer, better) <= _NEAR and away >= _FAR:
        return Crux(Way.FIGHT_LEFT, seat, around(answer, better), (answer,))
    if max(gap(*pair) for pair in combinations((played, answer, better), 2)) < _FAR:
        return Crux(Way.FIGHT_LOST, seat, around(played, answer, better), (answer,))
    return None


def _look(game: Edgecut, position: Position, move: int) -> tuple[int, ...]:
    return game.block_cells(_crosscuts_of(game, position.stones, move)[0])


def _aim(game: Edgecut, before: Position, after: Position, hint: Hint) -> Hint:
    seat = before.seat or 0
    for motive, side, sign in ((Motive.ADVANCES, seat, -1), (Motive.HINDERS, 1 - seat, 1)):
        old, new = (_to_cross(game, p.stones, p.colours[side]) for p in (before, after))
        if sign * (new - old) > 0 and new < len(after.stones):
            return replace(hint, motive=motive, count=new)
    return hint


LORE = Lore(_look, _aim, fight=_fight, work=500_000)
