"""Grow a Yavalath board's tree down its sound lines, and carry values and proofs back up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ishiban.games.game import play
from ishiban.games.position import WHITE, Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.openings.data import joined, opening_key, twins
from ishiban.study.openings.values import LOSS, OPEN, SOUND_POINTS, WIN, Entry, Value
from tools.openings.searches import Searches
from tools.puzzles.proof import positions
from tools.solve.certificates import Claim, images


@dataclass(frozen=True, slots=True)
class Plan:
    """Both lists go by the stones on the board."""

    nodes: Sequence[int] = (1000, 300_000, 60_000, 40_000, 25_000, 15_000, 8000)
    widths: Sequence[int] = (99, 3, 2, 2, 2, 1, 2)
    """The most main moves. Each is followed, except at the last depth."""
    glance: int = 6000
    """The nodes for the position after a second move that is not a main one."""


_MOST_NODES = 200_000


class Tree:
    def __init__(
        self,
        game: Yavalath,
        claims: Iterable[Claim],
        winning: Mapping[str, int],
        searches: Searches,
        plan: Plan,
    ) -> None:
        self._game, self._searches, self._plan = game, searches, plan
        self._winning = winning
        self.entries: dict[str, Entry] = {}
        self._followed: set[str] = set()
        self._grown_as: dict[str, Value | None] = {}
        self._proven: dict[str, Value] = {}
        """Positions' values to the player on turn, by a certificate or by a proven parent."""
        for claim in claims:
            self._believe(claim)

    def _believe(self, claim: Claim) -> None:
        game, first = self._game, claim.first_move
        after = play(game, game.start, first)
        if not claim.unless:
            self._proven[opening_key(game, after)[0]] = LOSS if claim.winner == WHITE else WIN
        spared = {cell for reply in claim.unless for cell in images(game, reply, [first])}
        for reply in set(game.legal_moves(after)) - spared if claim.unless else ():
            self._proven[opening_key(game, play(game, after, reply))[0]] = WIN

    def grow(self, moves: tuple[int, ...] = (), follow: bool = True) -> Value:
        """Give a position its entry, and return its value to the player on turn."""
        game, plan, depth = self._game, self._plan, len(moves)
        position = positions(game, moves)[-1]
        if position.over:
            return WIN if position.winner == depth % 2 else LOSS
        key, turns = opening_key(game, position)
        entry, proven = self.entries.get(key), self._proven.get(key)
        if entry and (key in self._followed or not follow) and self._grown_as[key] == proven:
            return proven or entry.value
        self._grown_as[key] = proven
        moves = _ordered(tuple(turns[0][move] for move in moves))
        position = positions(game, moves)[-1]
        values = self._searched(moves, position, plan.nodes[depth] if follow else plan.glance)
        onward = follow and depth + 1 < len(plan.nodes)
        if depth < 2:
            for move in _distinct(game, position, game.legal_moves(position)):
                self._descend(moves, position, values, move, follow=depth == 0)
        grown: set[int] = set()
        while onward and (fresh := [m for m in self._main(position, values) if m not in grown]):
            self._descend(moves, position, values, fresh[0], follow=True)
            grown.add(fresh[0])
        entry = self.entries[key] = Entry(values, self._main(position, values))
        if entry.value == LOSS and any(values.get(m) != LOSS for m in _safe(game, position)):
            # Every move that the search looked at loses, but it did not look at them all.
            entry = self.entries[key] = Entry(values)
        if follow:
            self._followed.add(key)
        if proven and entry.value == proven.opposite:
            raise ValueError(f"two proofs disagree after {' '.join(map(game.format, moves))}")
        return proven or entry.value

    def _descend(
        self,
        moves: tuple[int, ...],
        position: Position,
        values: dict[int, Value],
        move: int,
        follow: bool,
    ) -> None:
        game, known = self._game, values.get(move, OPEN)
        after = play(game, position, move)
        if known in (WIN, LOSS) and not after.over:
            self._proven[opening_key(game, after)[0]] = known.opposite
        value = self.grow((*moves, move), follow).opposite
        values.update(dict.fromkeys(twins(game, position, move), value))

    def _searched(self, moves: tuple[int, ...], position: Position, nodes: int) -> dict[int, Value]:
        """Return the values in the engine's order. A known win is sought harder."""
        game = self._game
        key = opening_key(game, position)[0]
        proven = self._proven.get(key)
        book = twins(game, position, self._winning[key]) if key in self._winning else set()
        if proven == WIN and len(safe := _safe(game, position)) == 1:
            book = safe  # a certificate leaves out forced blocks
        found = self._searches.entry(moves, nodes)
        if proven == WIN and not book and found.value != WIN:
            found = self._searches.entry(moves, _MOST_NODES)
        values = joined(game, position, dict.fromkeys(sorted(book), WIN), found)
        if proven == LOSS and WIN in values.values():
            raise ValueError(f"two proofs disagree after {' '.join(map(game.format, moves))}")
        if proven == LOSS or found.value == LOSS:
            return dict.fromkeys([*values, *game.legal_moves(position)], LOSS)
        return values

    def _main(self, position: Position, values: dict[int, Value]) -> tuple[int, ...]:
        """Of equal values the engine's order decides. One proven win is enough."""
        stones = sum(map(bool, position.stones))
        ranked = sorted(_distinct(self._game, position, values), key=lambda m: -values[m].worth)
        if not stones:
            return tuple(ranked)
        best = values[ranked[0]]
        least = 0 if best == LOSS else max(best.worth - SOUND_POINTS, 1)
        sound = [move for move in ranked if values[move].worth >= least]
        return tuple(sound[: 1 if best == WIN else self._plan.widths[stones]])


def _ordered(moves: tuple[int, ...]) -> tuple[int, ...]:
    """Put each colour's stones in order, so that transpositions share a search."""
    sides = sorted(moves[::2]), sorted(moves[1::2])
    return tuple(sides[turn % 2][turn // 2] for turn in range(len(moves)))


def _distinct(game: Yavalath, position: Position, moves: Iterable[int]) -> list[int]:
    turns = opening_key(game, position)[1]
    return list(dict.fromkeys(min(turn[move] for turn in turns) for move in moves))


def _safe(game: Yavalath, position: Position) -> set[int]:
    """Return the moves that lose neither by a three nor to a four on the next move."""
    seat = position.seat or 0
    own, other = position.colours[seat], position.colours[1 - seat]
    moves = game.winning_cells(position.stones, other) or game.legal_moves(position)
    return set(moves) - set(game.losing_cells(position.stones, own))
