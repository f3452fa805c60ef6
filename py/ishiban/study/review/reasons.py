"""Why a move is good, and how a proven line wins: as data, for the page to word and to mark."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_cells, play
from ishiban.games.position import Position
from ishiban.study.descriptor import part_of, threats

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
    after, lore = play(game, position, move), lore_of(game)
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
    for crux in lore_of(game).cruxes(game, positions, tuple(line)):
        if crux.victim != winner and victim in (None, crux.victim):
            return crux
    return None


def _plain_look(game: Game, _: Position, move: int) -> tuple[int, ...]:
    cells = set(move_cells(game, move))
    return tuple(cell for row in game.rows if cells & set(row) for cell in row)


@dataclass(frozen=True, slots=True)
class Lore:
    """What can be said of one family's moves without a search."""

    look: Callable[[Any, Position, int], tuple[int, ...]] = _plain_look
    aim: Callable[[Any, Position, Position, Hint], Hint] = lambda _game, _before, _after, hint: hint
    cruxes: Callable[[Any, list[Position], tuple[int, ...]], Iterator[Crux]] = lambda *_: iter(())
    work: int = 2_000_000
    """A review's work for one position, in cells visited."""


def lore_of(game: Game) -> Lore:
    lore: Lore = part_of(game.family, "reasons", "LORE")
    return lore
