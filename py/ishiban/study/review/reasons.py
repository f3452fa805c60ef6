"""Why a move is good or bad: as data, for the page to word and to mark."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING, Any

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_cells, play
from ishiban.games.position import Position
from ishiban.study.descriptor import part_of, threats

if TYPE_CHECKING:  # The play screen's hints need no more of the review than this module.
    from ishiban.study.review.grades import Judgement

_HINT_SECONDS = 1.0


class Way(Enum):
    TRAP = "trap"
    """The one block, `cells[0]`, makes a losing row with the other `cells`."""
    FORK = "fork"
    """Two or more `cells` must be blocked at once."""
    SQUEEZE = "squeeze"
    """Every free cell makes a losing row."""
    SWAP = "swap"
    """The pie rule's swap takes over a first move that is too good, on `cells`."""
    CROSSCUT = "crosscut"
    """The answer takes the crosscut on `cells`, which the better move would have taken first."""
    FIGHT_LEFT = "fight_left"
    """The answer and the better move both lie on `cells`, and the move played is far from them."""
    FIGHT_LOST = "fight_lost"
    """The move played, the answer and the better move all lie on `cells`."""


@dataclass(frozen=True, slots=True)
class Crux:
    """The point of a proven line, or of the answer to a mistake."""

    way: Way
    victim: int
    """The seat that it defeats."""
    cells: tuple[int, ...]
    line: tuple[int, ...]
    """The moves that lead up to it."""
    blocks: tuple[int, ...] = ()
    """Those of them that are forced."""
    forcing: bool = False
    """The line leaves the others no choice. Otherwise it is one of several."""
    missed: bool = False
    """The line is one that the mover missed, rather than one that they allowed."""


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
        plain = crux and crux.forcing and len(crux.line) <= 3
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
            steps = zip(positions, crux.line, strict=False)
            replies = {move for before, move in steps if before.seat != position.seat}
            return replace(crux, forcing=replies <= {*crux.blocks})
    return None


def reason_for(game: Game, before: Position, fault: "Judgement") -> Crux | None:
    """Explain a fault by the shorter of the win that it allowed and the one that it missed; or
    else by the place where it is answered. The better move must have been shown to change that.
    """
    if fault.concedes or not fault.better:
        return None
    after, answer, proven = play(game, before, fault.move), fault.after.line, []
    if fault.loses and not (fault.fatal or fault.after.unguided):
        proven.append(crux_of(game, after, answer, None, fault.seat))
    if fault.misses_win and (missed := crux_of(game, before, fault.better, fault.seat)):
        proven.append(replace(missed, missed=True))
    if crux := min(filter(None, proven), key=lambda crux: len(crux.line), default=None):
        return crux
    if fault.is_answered:
        return lore_of(game).fight(game, before, fault.move, answer[0], fault.better[0])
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
    fight: Callable[[Any, Position, int, int, int], Crux | None] = lambda *_: None
    """Given the move played in a position, its answer, and the better move."""
    work: int = 1_000_000
    """A review's work for one position, in cells visited."""


def lore_of(game: Game) -> Lore:
    lore: Lore = part_of(game.family, "reasons", "LORE")
    return lore
