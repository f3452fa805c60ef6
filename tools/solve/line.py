"""A line of play that knows each of its positions under all twelve symmetries."""

from __future__ import annotations

import random

import cython

from ishiban.games.yavalath import Yavalath

if not cython.compiled:
    from ishiban.engine.kernels.yavalath.rules import YavalathRules


def cell_colours(game: Yavalath, attacker: int, defender: int) -> bytes:
    """Turn two sets of bits into a kernel's stones, where the attacker is seat 0."""
    cells = range(len(game.board.names))
    return bytes([(attacker >> cell & 1) + 2 * (defender >> cell & 1) for cell in cells])


@cython.final
@cython.cclass
class Line:
    """After `load` or `play`, `key` is the least hash of an image, and `turn` is its symmetry.

    `images[turn]` takes the cells to that image, and `sources[turn]` takes them back.
    """

    if not cython.compiled:
        stones: list[int]
        images: list[list[int]]
        sources: list[list[int]]
        _codes: list[list[list[int]]]
        _hashes: list[list[int]]

    def __init__(self, game: Yavalath, rules: YavalathRules) -> None:
        self.rules = rules
        chance = random.Random(0)
        for seat in range(2):
            codes = [chance.getrandbits(64) for _ in game.board.names]
            for turn, images in enumerate(game.board.symmetries()):
                for cell, image in enumerate(images):
                    self._codes[seat][cell][turn] = codes[image]
                    self.images[turn][cell], self.sources[turn][image] = image, cell

    def load(self, stones: bytes) -> None:
        """Start with the attacker on turn."""
        cell: cython.int
        turn: cython.int
        one: cython.ulonglong = 1
        self.rules.load(stones, 0, (1, 2), 0)
        self.ply = self.stones[0] = self.stones[1] = 0
        for turn in range(12):
            self._hashes[0][turn] = 0
        for cell in range(len(stones)):
            seat: cython.int = stones[cell] - 1
            if seat >= 0:
                self.stones[seat] |= one << cell
                for turn in range(12):
                    self._hashes[0][turn] ^= self._codes[seat][cell][turn]
        self._orient()

    def play(self, move: cython.int) -> cython.void:
        """The lowest bit of each hash flips with the side on turn."""
        turn: cython.int
        one: cython.ulonglong = 1
        ply: cython.int = self.ply
        for turn in range(12):
            code: cython.ulonglong = self._codes[ply & 1][move][turn]
            self._hashes[ply + 1][turn] = self._hashes[ply][turn] ^ code ^ 1
        self.stones[ply & 1] ^= one << move
        self.ply += 1
        self.rules.play(move)
        self._orient()

    def undo(self, move: cython.int) -> cython.void:
        one: cython.ulonglong = 1
        self.ply -= 1
        self.stones[self.ply & 1] ^= one << move
        self.rules.undo()

    def _orient(self) -> cython.void:
        turn: cython.int
        best: cython.int = 0
        for turn in range(1, 12):
            if self._hashes[self.ply][turn] < self._hashes[self.ply][best]:
                best = turn
        self.turn, self.key = best, self._hashes[self.ply][best]
