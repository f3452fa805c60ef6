"""Check a strategy against every defence, using nothing but the plain rules module.

A strategy wins, or else it holds: it never loses, and a full board is good enough. Its side is
called the winner either way. A position is a draw if both sides hold.

A certificate is the winner's moves, one byte each, in the order in which this walk asks for
them. Blocks and fours are not asked for, nor is a position that was already checked.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import itemgetter

from ishiban.games.position import WHITE
from ishiban.games.yavalath import Yavalath

Strategy = Callable[[int, int], int]
"""Gives the winner's move, from the winner's stones and the loser's as sets of bits."""

_Player = tuple[int, int, int]
"""A player's stones, then the cells where one more would make a winning row and a losing row."""


class BadProofError(Exception):
    """The strategy does not do what is claimed."""


class Checker:
    def __init__(self, game: Yavalath, strategy: Strategy, holds: bool = False) -> None:
        self._game = game
        self._holds = holds
        self._strategy = strategy
        self._cells = range(len(game.board.names))
        self._board = _bits(*self._cells)
        self._lines = [
            [_bits(cell, *behind, *ahead) for behind, ahead in rays]
            for cell, rays in enumerate(game.board.rays)
        ]
        self._turns = [itemgetter(*images) for images in game.board.symmetries()]
        self._rows = cache(self._ask_rules)
        self.checked: dict[str, int] = {}
        """The weight of each position where the loser had a free choice, once under symmetry."""
        self.choices: list[tuple[int, int, int, int]] = []
        """The winner's stones, the loser's, the move and its weight, for all but forcing wins."""

    def check(
        self, first_move: int, winner: int, spared: Iterable[int] = (), then: Sequence[int] = ()
    ) -> int:
        """Return the weight of the proof for a colour, after White's first move and those `then`.

        Nothing is claimed of the `spared` replies. A weight counts the loser's free choices, over
        all lines. Raise BadProofError if one of the lines ends badly.
        """
        mover, other = (0, 0, 0), (0, 0, 0)
        for cell in (first_move, *then):
            if cell not in self._cells or (mover[0] | mover[1] | mover[2] | other[0]) >> cell & 1:
                raise BadProofError("a move of the opening is not free, or ends the game")
            mover, other = other, self._add(mover, cell)
        if (winner == WHITE) == (len(then) % 2 == 1):
            return self._attack(mover, other)
        free = self._board & ~(mover[0] | other[0])
        if not free:
            return self._filled()
        if mover[1] & free:
            raise BadProofError("the loser makes a winning row")
        return 1 + self._replies(other, mover, free & ~_bits(*spared))

    def _attack(self, winner: _Player, loser: _Player) -> int:
        empty = self._board & ~(winner[0] | loser[0])
        if winner[1] & empty:
            return 0
        if not empty:
            return self._filled()
        threats = loser[1] & empty
        move = threats.bit_length() - 1 if threats else self._strategy(winner[0], loser[0])
        if move not in self._cells or not (empty & ~winner[2]) >> move & 1:
            raise BadProofError("the winner's move is not free, or makes a losing row")
        weight = self._defend(self._add(winner, move), loser)
        if weight and not threats:
            self.choices.append((winner[0], loser[0], move, weight))
        return weight

    def _defend(self, winner: _Player, loser: _Player) -> int:
        empty = self._board & ~(winner[0] | loser[0])
        if not empty:
            return self._filled()
        if loser[1] & empty:
            raise BadProofError("the loser makes a winning row")
        if threats := winner[1] & empty:
            return self._replies(winner, loser, threats)
        key = self._key(winner[0], loser[0])
        if key not in self.checked:
            self.checked[key] = 1 + self._replies(winner, loser, empty)
        return self.checked[key]

    def _filled(self) -> int:
        if not self._holds:
            raise BadProofError("the board fills")
        return 0

    def _replies(self, winner: _Player, loser: _Player, cells: int) -> int:
        """Answer each of these cells, except those on which the loser makes a losing row."""
        weight = 0
        cells &= ~loser[2]
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            weight += self._attack(winner, self._add(loser, cell))
        return weight

    def _add(self, player: _Player, cell: int) -> _Player:
        stones, winning, losing = player
        stones |= 1 << cell
        for line in self._lines[cell]:
            wins, loses = self._rows(stones & line)
            winning |= wins
            losing |= loses
        return stones, winning, losing

    def _ask_rules(self, line_stones: int) -> tuple[int, int]:
        """A row lies on one line and is of one colour, so the rules are asked once a pattern."""
        game = self._game
        stones = bytes(WHITE * (line_stones >> cell & 1) for cell in self._cells)
        return _bits(*game.winning_cells(stones, WHITE)), _bits(*game.losing_cells(stones, WHITE))

    def _key(self, winner: int, loser: int) -> str:
        """Return the least image of a position, written with one digit a cell."""
        digits = str(int(f"{winner:b}") + 2 * int(f"{loser:b}")).zfill(len(self._cells))[::-1]
        return min("".join(turn(digits)) for turn in self._turns)


def _bits(*cells: int) -> int:
    return sum(1 << cell for cell in set(cells))
