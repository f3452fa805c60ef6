"""The race over crosscuts: why a line wins in Edgecut."""

from collections.abc import Iterator
from dataclasses import replace

from ishiban.games.edgecut import Edgecut
from ishiban.games.position import Position
from ishiban.study.games.edgecut.facts import best_route
from ishiban.study.review.reasons import Crux, Hint, Lore, Motive, Way


def _to_cross(game: Edgecut, stones: bytes, colour: int) -> int:
    route = best_route(game, stones, colour)
    return route.crosscuts if route else len(stones)


def _crosscuts_of(game: Edgecut, stones: bytes, move: int) -> list[int]:
    first, second = game.cells_of(move)
    shared = game.blocks_at(first) & game.blocks_at(second)
    return [block for block in sorted(shared) if game.is_crosscut(stones, block)]


def _resolves(game: Edgecut, position: Position, block: int, seat: int) -> bool:
    """Say whether a crosscut has a legal swap that shortens a seat's route."""
    if position.over or not game.is_crosscut(position.stones, block):
        return False
    legal, colour = game.legal_bits(position), position.colours[seat]
    sides = (2 * block, 2 * block + 1, 2 * (block + 1) + 1, 2 * (block + game.size))
    left = _to_cross(game, position.stones, colour)
    return any(
        _to_cross(game, game.swapped(position.stones, move), colour) < left
        for move in sides
        if legal[move & 1] >> move // 2 & 1
    )


def _cruxes(game: Edgecut, positions: list[Position], line: tuple[int, ...]) -> Iterator[Crux]:
    """Of the crosscuts that the winner resolves, take the last, and rather one that was locked."""
    start, winner = positions[0], positions[-1].winner
    if winner is None:
        return
    left = [_to_cross(game, position.stones, start.colours[winner]) for position in positions]
    resolved = [
        block
        for done, move in enumerate(line)
        if positions[done].seat == winner and left[done + 1] < left[done]
        for block in _crosscuts_of(game, positions[done].stones, move)
    ]
    standing = [block for block in resolved if game.is_crosscut(start.stones, block)]
    locked = [block for block in standing if not _resolves(game, start, block, winner)]
    for block in (locked or standing)[-1:]:
        resolvers = tuple(seat for seat in start.live if _resolves(game, start, block, seat))
        steps = zip(line, positions[1:], strict=True)
        frees = (move for move, after in steps if locked and _resolves(game, after, block, winner))
        cells = game.block_cells(block)
        yield Crux(Way.CROSSCUT, 1 - winner, cells, line, (), resolvers, next(frees, None))


def _look(game: Edgecut, position: Position, move: int) -> tuple[int, ...]:
    return game.block_cells(_crosscuts_of(game, position.stones, move)[0])


def _aim(game: Edgecut, before: Position, after: Position, hint: Hint) -> Hint:
    seat = before.seat or 0
    for motive, side, sign in ((Motive.ADVANCES, seat, -1), (Motive.HINDERS, 1 - seat, 1)):
        old, new = (_to_cross(game, p.stones, p.colours[side]) for p in (before, after))
        if sign * (new - old) > 0 and new < len(after.stones):
            return replace(hint, motive=motive, count=new)
    return hint


LORE = Lore(_look, _aim, _cruxes)
