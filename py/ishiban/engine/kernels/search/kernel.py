"""What the search needs of a game. `kernel.pxd` gives the C types of the fields and methods."""

from __future__ import annotations

import cython

COMPILED = cython.compiled
MAX_MOVES = 2400
MAX_DEPTH = 250
"""Nothing plays further than this from the loaded position."""


class Kernel:
    """One changing position. A set of seats is a bit mask, and moves are the game's own codes.

    A subclass supplies `load`, `play`, `undo`, `legal` and `evaluate`, and may sharpen
    `contenders`. Any method that lists moves overwrites `moves`.
    """

    def __init__(self, seats: int, move_codes: int) -> None:
        if not (2 <= seats <= 3 and 0 < move_codes <= MAX_MOVES):
            raise ValueError(f"no kernel has {seats} seats and {move_codes} moves")
        self.seats = seats
        self.move_codes = move_codes

        # The position, which `load`, `play` and `undo` keep current.
        self.seat = -1
        """The seat on turn, or -1 once the game is over."""
        self.out = 0
        """The seats that have lost. At the end of a game, the others share the point."""
        self.key = 0
        """A 64-bit hash of the whole position. Equal keys share one node and one proof."""

        # How to search this game.
        self.exploration = 1.0
        """A move scores its value + exploration * prior * sqrt(node visits) / (1 + its visits)."""
        self.caution = 0.1
        """An untried move is taken to be this much worse than its node."""
        self.regret = 0.0
        """A move proven lost still counts in its node's value: as regret * prior visits.
        Above 0, it also leaves its prior to the other moves."""
        self.width = 12
        self.widening = 0.0
        """A node chooses among its first width + widening * sqrt(visits) moves not proven lost."""
        self.curiosity = 0
        """Above 0, a power of two: once in so many visits a node is probed, the first time with
        more of its moves ranked, and a well-visited one tries a new move, whatever its prior. So a
        long search reaches every legal move."""

        # What `evaluate` found.
        if not cython.compiled:  # compiled, arrays lie inside the object and start as zeros
            self.moves = [0] * MAX_MOVES
            self.priors = [0.0] * MAX_MOVES
            self.values = [0.0] * 3
        self.losers = 0
        self.plies = 0
        self.complete = False
        self.work = 0
        """Add about 1 for each microsecond spent: searches are cut into slices by this count."""

        self._random = 1

    def load(self, stones: bytes, seat: int, colours: tuple[int, ...], out: int) -> None:
        """Take on an unfinished position, or raise ValueError."""
        raise NotImplementedError

    @cython.exceptval(check=False)
    def play(self, move: cython.int) -> cython.void:
        """Make a legal move."""

    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        """Take back the last move."""

    @cython.exceptval(check=False)
    def legal(self) -> cython.int:
        """List every legal move of an unfinished game, and return their number."""
        return 0

    @cython.exceptval(check=False)
    def evaluate(self, wanted: cython.int) -> cython.int:
        """Judge an unfinished game; list at most `wanted` moves, best first, and count them.

        Set `priors` for the moves (on one scale whatever is wanted) and `values` for the seats
        (summing to 1). Set `complete` if every move left out is proven to lose for the mover,
        and `plies` to the longest such loss; with three live seats, only if none is left out. A
        node is proven lost only if it is complete; the search asks again, wanting more, when it
        needs to. A complete list of one move is played through, and its values are not read.

        Exact tactics add the seats that they prove lost to `losers`, and set `plies` to a bound
        on the rest of the game. If that leaves one seat, values and priors are not read, and a
        winning mover's move must be listed, first. On entry `losers` is `out`, `plies` is 0 and
        `complete` is false.
        """
        return 0

    @cython.exceptval(check=False)
    def probe(self, visits: cython.int) -> cython.bint:
        """Work a little more on proving a win for the mover, at a node with so many visits.

        On success list the winning move first, and set `losers` and `plies`.
        """
        return False

    @cython.exceptval(check=False)
    def contenders(self, attacker: cython.int, plies: cython.int) -> cython.int:
        """List the moves that bear on whether a seat forces a win within `plies`, likeliest first.

        Leave out only moves that surely fail their mover: so 0 says that the attacker on turn
        cannot win in time, or that a defender on turn cannot stop it. Return -1 if the mover
        surely succeeds, with a move that does so listed first.
        """
        return self.legal()

    @cython.exceptval(check=False)
    def below(self, bound: cython.int) -> cython.int:
        """Return a seeded random number from 0 up to the bound (xorshift64)."""
        state: cython.ulonglong = self._random
        full: cython.ulonglong = 0xFFFFFFFFFFFFFFFF
        state ^= (state << 13) & full
        state ^= state >> 7
        state ^= (state << 17) & full
        self._random = state
        return ((state >> 32) * bound) >> 32

    # Python's view, which checks what it is given.

    def reseed(self, seed: int) -> None:
        self._random = (seed + 1) * 0x9E3779B97F4A7C15 % (2**64 - 59) or 1

    def legal_moves(self) -> list[int]:
        count = self.legal() if self.seat >= 0 else 0
        return sorted([self.moves[index] for index in range(count)])

    def judge(self) -> tuple[dict[int, float], list[float], int, int]:
        """Return what `evaluate` finds: each move's prior, the values, `losers` and `plies`."""
        if self.seat < 0:
            raise ValueError("the game is over")
        self.losers, self.plies, self.complete = self.out, 0, False
        count = self.evaluate(self.move_codes)
        priors = {self.moves[index]: self.priors[index] for index in range(count)}
        return priors, [self.values[seat] for seat in range(self.seats)], self.losers, self.plies

    def perft(self, depth: int) -> int:
        """Count the sequences of exactly this many legal moves."""
        if not 0 <= depth <= MAX_DEPTH:
            raise ValueError(f"the depth must be from 0 to {MAX_DEPTH}")
        if depth == 0:
            return 1
        if depth == 1:
            return self.legal() if self.seat >= 0 else 0
        total = 0
        for move in self.legal_moves():
            self.play(move)
            total += self.perft(depth - 1)
            self.undo()
        return total

    def after(self, moves: list[int]) -> tuple[int, list[int]]:
        """Return the seat on turn and the legal moves as they would be after some moves."""
        played = 0
        try:
            for move in moves:
                if played == MAX_DEPTH or move not in self.legal_moves():
                    raise ValueError(f"{move} cannot be played")
                self.play(move)
                played += 1
            return self.seat, self.legal_moves()
        finally:
            for _ in range(played):
                self.undo()

    def peek(self, move: int) -> tuple[int, int, int]:
        """Return `seat`, `out` and `key` as they would be after a move."""
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not a legal move")
        self.play(move)
        after = self.seat, self.out, self.key
        self.undo()
        return after
