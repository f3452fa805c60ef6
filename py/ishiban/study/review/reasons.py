"""Why a move is good, and how a proven line wins: as data, for the page to word and to mark."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from ishiban.engine.messages import Answer, Request
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game, move_cells, play
from ishiban.games.position import EMPTY, Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.aids import best_route, threats

_HINT_SECONDS = 1.0


class Way(Enum):
    TRAP = "trap"
    """The one block, `cells[0]`, makes a losing row with the other `cells`."""
    FORK = "fork"
    """Two or more `cells` must be blocked at once."""
    SQUEEZE = "squeeze"
    """Every free cell makes a losing row."""
    SWAP = "swap"
    """The pie rule's swap takes over a winning first move, on `cells`."""
    CROSSCUT = "crosscut"
    """The crosscut on `cells` decides the race."""


@dataclass(frozen=True, slots=True)
class Crux:
    """The point of a proven line."""

    way: Way
    victim: int
    """The seat that it defeats."""
    cells: tuple[int, ...]
    line: tuple[int, ...]
    """The moves that lead up to it."""
    blocks: tuple[int, ...] = ()
    """Those of them that are forced."""
    resolvers: tuple[int, ...] = ()
    """For a crosscut, the seats whose route a legal swap there shortens, before the line."""
    freed_by: int | None = None
    """If the winner is not among them, the move of the line that changes this."""

    @property
    def forcing(self) -> bool:
        """Whether the line leaves the victim no choice. Otherwise it is one of several."""
        return len(self.blocks) >= len(self.line) // 2


class Motive(Enum):
    WINS = "wins"
    """At once."""
    FORCES = "forces"
    """It is proven to win within `count` plies."""
    BOOK = "book"
    SWAPS = "swaps"
    BLOCKS = "blocks"
    """It stops a win in one."""
    ONLY = "only"
    """Every other move is proven to lose."""
    DELAYS = "delays"
    """The game is lost, and this holds out longest."""
    THREATENS = "threatens"
    """It threatens to win on `cells`."""
    ADVANCES = "advances"
    """It leaves the mover `count` crosscuts to cross, which is fewer."""
    HINDERS = "hinders"
    """It leaves the other side `count` crosscuts to cross, which is more."""
    BEST = "best"
    """Nothing plainer can be said than that the search likes it most."""


@dataclass(frozen=True, slots=True)
class Hint:
    move: int
    motive: Motive
    look: tuple[int, ...]
    """Where to look: a few cells that hold the move, without singling it out."""
    count: int = 0
    cells: tuple[int, ...] = ()
    crux: Crux | None = None
    """The point of a forced win, if it is near enough to show on this position."""


def hint_request(rules: str, setup: str, moves: tuple[int, ...]) -> Request:
    return Request(0, rules, setup, moves, seconds=_HINT_SECONDS, lines=2, brief=True)


def hint_of(game: Game, position: Position, answer: Answer) -> Hint:
    """Explain the best move of a final answer. `ONLY` needs two lines, as `hint_request` asks."""
    line, others = answer.lines[0].moves if answer.lines else (answer.move or 0,), answer.lines[1:]
    move, seat, proof = line[0], position.seat or 0, answer.proof
    after, lore = play(game, position, move), _LORE.get(game.family, _PLAIN)
    hint = Hint(move, Motive.BEST, lore.look(game, position, move))
    if after.winner == seat:
        return replace(hint, motive=Motive.WINS)
    if proof and proof.winner == seat and not proof.book:
        crux = crux_of(game, position, line, seat)
        plain = crux and (crux.way is Way.CROSSCUT or (crux.forcing and len(crux.line) <= 3))
        return replace(hint, motive=Motive.FORCES, count=proof.plies, crux=crux if plain else None)
    if after.colours != position.colours:
        return replace(hint, motive=Motive.SWAPS)
    if proof and proof.winner == seat:
        return replace(hint, motive=Motive.BOOK)
    if move in threats(game, position) and seat in after.live:
        return replace(hint, motive=Motive.BLOCKS)
    if proof and seat in proof.losers and not proof.book:
        return replace(hint, motive=Motive.DELAYS)
    if not proof and others and others[0].proof and seat in others[0].proof.losers:
        return replace(hint, motive=Motive.BLOCKS if others[0].proof.plies == 2 else Motive.ONLY)
    return lore.aim(game, position, after, hint)


def crux_of(
    game: Game,
    position: Position,
    line: Sequence[int],
    winner: int | None,
    victim: int | None = None,
) -> Crux | None:
    """Find the point of a proven line: how `winner` wins, or how `victim` falls.

    None if the line is too short to show it, or the game has no such words.
    """
    positions = [position]
    for move in line:
        positions.append(play(game, positions[-1], move))
    for crux in _LORE.get(game.family, _PLAIN).cruxes(game, positions, tuple(line)):
        if crux.victim != winner and victim in (None, crux.victim):
            return crux
    return None


def _row_cruxes(game: Yavalath, positions: list[Position], line: tuple[int, ...]) -> Iterator[Crux]:
    if line[:1] == (game.swap,):
        yield Crux(Way.SWAP, 0, tuple(c for c, s in enumerate(positions[0].stones) if s), line[:1])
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


def _row_look(game: Yavalath, position: Position, move: int) -> tuple[int, ...]:
    """Return the free cells around one of the move's neighbours."""
    if move == game.swap:
        return tuple(cell for cell, stone in enumerate(position.stones) if stone)

    def around(cell: int) -> list[int]:
        return [ray[0] for rays in game.board.rays[cell] for ray in rays if ray]

    centres = around(move)
    centre = centres[(move + position.stones.count(EMPTY)) % len(centres)]
    return tuple(sorted(cell for cell in (centre, *around(centre)) if not position.stones[cell]))


def _row_aim(game: Yavalath, before: Position, after: Position, hint: Hint) -> Hint:
    cells = game.winning_cells(after.stones, before.colours[before.seat or 0])
    return replace(hint, motive=Motive.THREATENS, cells=tuple(cells)) if cells else hint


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


def _race_cruxes(game: Edgecut, positions: list[Position], line: tuple[int, ...]) -> Iterator[Crux]:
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


def _race_look(game: Edgecut, position: Position, move: int) -> tuple[int, ...]:
    return game.block_cells(_crosscuts_of(game, position.stones, move)[0])


def _race_aim(game: Edgecut, before: Position, after: Position, hint: Hint) -> Hint:
    seat = before.seat or 0
    for motive, side, sign in ((Motive.ADVANCES, seat, -1), (Motive.HINDERS, 1 - seat, 1)):
        old, new = (_to_cross(game, p.stones, p.colours[side]) for p in (before, after))
        if sign * (new - old) > 0 and new < len(after.stones):
            return replace(hint, motive=motive, count=new)
    return hint


def _plain_look(game: Game, _: Position, move: int) -> tuple[int, ...]:
    cells = set(move_cells(game, move))
    return tuple(cell for row in game.rows if cells & set(row) for cell in row)


@dataclass(frozen=True, slots=True)
class _Lore:
    """What can be said of one family's moves without a search."""

    look: Callable[[Any, Position, int], tuple[int, ...]] = _plain_look
    aim: Callable[[Any, Position, Position, Hint], Hint] = lambda _game, _before, _after, hint: hint
    cruxes: Callable[[Any, list[Position], tuple[int, ...]], Iterator[Crux]] = lambda *_: iter(())


_PLAIN = _Lore()
_LORE = {
    "yavalath": _Lore(_row_look, _row_aim, _row_cruxes),
    "edgecut": _Lore(_race_look, _race_aim, _race_cruxes),
}
