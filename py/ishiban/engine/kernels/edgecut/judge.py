"""What the Edgecut kernel asks of an evaluation, and the ranking that evaluations share."""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.circuit import Circuit
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit


class Judge:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        if not cython.compiled:
            self.scores = [0.0] * 2400

    @cython.exceptval(check=False)
    def assess(
        self,
        side: cython.int,
        moves: cython.p_int,
        priors: cython.p_float,
        count: cython.int,
        wanted: cython.int,
    ) -> cython.float:
        """Return the log odds that the side on turn wins.

        Also reorder its `count` moves, best first, and set the priors of the first `wanted`.
        """
        return 0.0

    @cython.exceptval(check=False)
    def pick_best(self, moves: cython.p_int, count: cython.int, wanted: cython.int) -> cython.void:
        """Bring the `wanted` moves with the highest `scores` to the front, in any order.

        This is quickselect with no branch in its inner loop. Its pivot is the best of a sample,
        which aims at the few that are wanted.
        """
        index: cython.int
        low: cython.int = 0
        high: cython.int = count
        while low < wanted < high:
            samples: cython.int = min(1 + (high - low) // (3 * (wanted - low)), 12)
            stride: cython.int = (high - low) // samples
            chosen: cython.int = low + stride // 2
            for index in range(1, samples):
                other: cython.int = low + stride // 2 + stride * index
                chosen = other if self.scores[other] > self.scores[chosen] else chosen
            pivot: cython.float = self.scores[chosen]
            _exchange(moves, self.scores, chosen, high - 1)
            split: cython.int = low
            for index in range(low, high - 1):
                score: cython.float = self.scores[index]
                _exchange(moves, self.scores, index, split)
                split += (score > pivot) | ((score == pivot) & index)  # ties go both ways
            _exchange(moves, self.scores, split, high - 1)
            if split < wanted:
                low = split + 1
            else:
                high = split

    @cython.exceptval(check=False)
    def sort_best(self, moves: cython.p_int, count: cython.int, wanted: cython.int) -> cython.void:
        """Bring the `wanted` moves with the highest `scores` to the front, in order."""
        index: cython.int
        self.pick_best(moves, count, wanted)
        for index in range(1, min(count, wanted)):
            score: cython.float = self.scores[index]
            move: cython.int = moves[index]
            place: cython.int = index
            while place and self.scores[place - 1] < score:
                moves[place], self.scores[place] = moves[place - 1], self.scores[place - 1]
                place -= 1
            moves[place], self.scores[place] = move, score


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _exchange(
    moves: cython.p_int, scores: cython.p_float, one: cython.int, other: cython.int
) -> cython.void:
    moves[one], moves[other] = moves[other], moves[one]
    scores[one], scores[other] = scores[other], scores[one]
