"""Edgecut for the search: exact tactics first, then a judge's value and ranking."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp

    from ishiban.engine.kernels.edgecut.board import Board
    from ishiban.engine.kernels.edgecut.judge import Judge
    from ishiban.engine.kernels.edgecut.tactics import Tactics
    from ishiban.engine.kernels.edgecut.threats import Threats
    from ishiban.engine.kernels.search.kernel import Kernel

    History = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board
    from cython.cimports.ishiban.engine.kernels.edgecut.judge import Judge
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics
    from cython.cimports.ishiban.engine.kernels.edgecut.threats import Threats
    from cython.cimports.ishiban.engine.kernels.search.kernel import Kernel
    from cython.cimports.libc.math import exp

    History = cython.typedef(cython.int[256])

_WHITE, _BLACK = 1, 2


@cython.final
@cython.cclass
class EdgecutKernel(Kernel):
    """`sight` is how many plies the tactics see at the loaded position: 1, 2 or 3.

    With 1 they only take wins, and with 2 they also stop every win that can be stopped. Deeper in
    a search they answer threats. With 4 they take wins in three there too, and seek
    longer ones at well-visited nodes.

    `attention` is the share of the swaps that is noticed. The others get no prior, but a proof
    still answers for them.
    """

    _board: Board
    _tactics: Tactics
    _threats: Threats
    _judge: Judge
    _sight: cython.int
    _attention: cython.float
    _depth: cython.int
    _history: History
    _refutation: cython.int

    def __init__(self, tactics: Tactics, judge: Judge, sight: int, attention: float) -> None:
        if tactics is None or judge is None or judge.circuit.board is not tactics.board:
            raise ValueError("the tactics and the judge must share a board")
        super().__init__(2, 2 * tactics.board.size**2)
        self._board = tactics.board
        self._tactics = tactics
        self._threats = Threats(tactics)
        self._judge = judge
        self._sight = sight
        self._attention = attention
        self._depth = self._refutation = 0
        self.curiosity = 32 * (sight > 3)
        if not cython.compiled:
            self._history = [0] * 256

    def load(self, stones: bytes, seat: int, colours: tuple[int, ...], out: int) -> None:
        self.seat = -1
        if seat not in (0, 1) or out or colours != (_BLACK, _WHITE):
            raise ValueError("Black has seat 0 and White seat 1, and one of them is on turn")
        self._board.load(stones)
        if self._tactics.connected(0) or self._tactics.connected(1):
            raise ValueError("the game is over")
        self.seat, self.out, self._depth = seat, 0, 0
        self.key = self._board.key ^ (self._board.keys[1156] if seat else 0)
        self._refutation = 0
        self._threats.forget()

    @cython.cfunc
    @cython.exceptval(check=False)
    def play(self, move: cython.int) -> cython.void:
        self._history[self._depth] = 2 * move + self.seat
        self._depth += 1
        self._swap(move)
        self.out = 2 if self._tactics.connected(0) else 1 if self._tactics.connected(1) else 0
        self.seat = -1 if self.out else 1 - self.seat
        self.work += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        self._depth -= 1
        self._swap(self._history[self._depth] >> 1)
        self.seat, self.out = self._history[self._depth] & 1, 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _swap(self, move: cython.int) -> cython.void:
        self.key ^= self._board.key
        self._board.swap(move)
        self.key ^= self._board.key ^ self._board.keys[1156]

    @cython.cfunc
    @cython.exceptval(check=False)
    def legal(self) -> cython.int:
        return self._board.list_moves(self.moves)

    @cython.cfunc
    @cython.exceptval(check=False)
    def evaluate(self, wanted: cython.int) -> cython.int:
        count: cython.int = self._sift()
        self._count_floods()
        if self.losers:
            return count
        noticed: cython.int = self._notice(count)
        odds: cython.double = exp(min(max(self._rank(noticed, wanted), -8.0), 8.0))
        self.values[self.seat] = odds / (1 + odds)
        self.values[1 - self.seat] = 1 / (1 + odds)
        self.complete = count <= wanted
        return min(count, wanted)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _sift(self) -> cython.int:
        """List the moves that are not seen to lose, or prove the position won or lost."""
        tactics: Tactics = self._tactics
        side: cython.int = self.seat
        self.plies = 1
        win: cython.int = tactics.win_in_one(side)
        if win < 0 and self._sight >= 3 + (self._depth > 0):
            self.plies = 3
            win = self._win_in_three(side, self._depth == 0)
        if win >= 0:
            self.moves[0], self.losers = win, 2 - side
            return 1
        if self._sight < 2 or not (
            tactics.win_in_one(1 - side) >= 0
            if self._depth
            else tactics.stones_needed(1 - side, 2) <= 2
        ):
            self.plies = 0
            return self.legal()
        count: cython.int = tactics.safe_moves(side, self.moves, self.move_codes)
        self.plies = 2
        if not count:
            self.losers = 1 + side
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _win_in_three(self, side: cython.int, exactly: cython.bint) -> cython.int:
        """Only the slow, exact way finds a win that threatens nothing."""
        if self._threats.win(side, 3, False, 0) > 0:
            return self._threats.move
        return self._tactics.win_in_three(side) if exactly else -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def probe(self, visits: cython.int) -> cython.bint:
        """Spend most near the root, and most on wins in five."""
        floods: cython.int = 4000 if self._depth == 0 else 2400 if self._depth == 1 else 600
        length: cython.int = self._threats.win(self.seat, 5, False, floods)
        if not length and visits >= 128 * self._depth:
            length = self._threats.win(self.seat, 5, True, floods)
        if not length and visits >= 1024:
            few: cython.bint = self.legal() <= 24
            length = self._threats.win(self.seat, 7 if visits < 8192 else 9, few, floods // 4)
        self._count_floods()
        self.moves[0], self.losers, self.plies = self._threats.move, 2 - self.seat, length
        return length > 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _notice(self, count: cython.int) -> cython.int:
        """Bring a random share of the moves to the front, at least three, and count them."""
        index: cython.int
        if self._attention >= 1:
            return count
        noticed: cython.int = min(count, max(3, cython.cast(cython.int, self._attention * count)))
        for index in range(noticed):
            other: cython.int = index + self.below(count - index)
            self.moves[index], self.moves[other] = self.moves[other], self.moves[index]
        for index in range(noticed, count):
            self.priors[index] = 0.0
        return noticed

    @cython.cfunc
    @cython.exceptval(check=False)
    def _rank(self, count: cython.int, wanted: cython.int) -> cython.float:
        self.work += 12 + self.move_codes // 28
        return self._judge.assess(self.seat, self.moves, self.priors, count, max(wanted, 1))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _count_floods(self) -> cython.void:
        self.work += 1 + self._tactics.work * self._board.size // 130
        self._tactics.work = 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def contenders(self, attacker: cython.int, plies: cython.int) -> cython.int:
        tactics: Tactics = self._tactics
        side: cython.int = self.seat
        self._count_floods()
        if tactics.stones_needed(attacker, plies) > plies:
            if side == attacker:
                return 0
            self.legal()
            return -1
        self.moves[0] = tactics.win_in_one(side)
        if self.moves[0] >= 0:
            return -1
        if plies == 1:
            return 0 if side == attacker else self.legal()
        if side == attacker and plies == 2 and tactics.has_spare_moves(side):
            return 0
        if side == attacker and plies == 3:
            self.moves[0] = self._win_in_three(side, True)
            return -1 if self.moves[0] >= 0 else 0
        if side == attacker and plies >= 5:
            if self._threats.win(side, min(plies - 1 | 1, 9), False, 1000) > 0:
                self.moves[0] = self._threats.move
                return -1
        elif side != attacker and plies == 2:
            return -tactics.safe_moves(side, self.moves, 1)
        elif side != attacker and plies <= 4 and self._holds_easily(side, plies):
            return -1
        count: cython.int = tactics.safe_moves(side, self.moves, self.move_codes)
        if count > 1 and plies > 3:
            self._rank(count, min(count, 16))
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _holds_easily(self, side: cython.int, plies: cython.int) -> cython.bint:
        """Try two moves for one that lasts 3 or 4 plies: the last that did, and any safe one."""
        attempt: cython.int
        self.moves[0] = self._refutation
        for attempt in range(2):
            if (
                self._tactics.safe_moves(side, self.moves, 1) > 0
                if attempt
                else self._board.is_legal(self._refutation)
                and self._tactics.is_safe(side, self._refutation)
            ):
                self._board.swap(self.moves[0])
                holds: cython.bint = plies == 3 and self._tactics.has_spare_moves(1 - side)
                holds = holds or self._win_in_three(1 - side, True) < 0
                self._board.swap(self.moves[0])
                if holds:
                    self._refutation = self.moves[0]
                    return True
        return False
