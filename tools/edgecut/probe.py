"""Copies what the learned evaluation saw into arrays, so that training sees exactly the same.

It reads the kernel's C fields, so it must be compiled: `train` does that.
"""

from __future__ import annotations

from typing import Any

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.learned import Learned
    from ishiban.engine.kernels.edgecut.tactics import Tactics

    Ints = Any
    Floats = Any
    Moves = list[int]
    Priors = list[float]
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.learned import Learned
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics

    Ints = cython.typedef(cython.int[::1])
    Floats = cython.typedef(cython.float[::1])
    Moves = cython.typedef(cython.int[2400])
    Priors = cython.typedef(cython.float[2400])


def read_moves(
    tactics: Tactics, judge: Learned, side: cython.int, candidates: Ints, features: Floats
) -> tuple[int, float]:
    """Assess the loaded board. Return the number of candidates, and the balance."""
    index: cython.int
    count: cython.int
    moves: Moves
    priors: Priors
    if not cython.compiled:
        moves, priors = [0] * 2400, [0.0] * 2400
    if tactics.win_in_one(1 - side) >= 0:
        count = tactics.safe_moves(side, moves, 2400)
    else:
        count = tactics.board.list_moves(moves)
    judge.assess(side, moves, priors, count, 1)
    count = min(count, judge.shortlist)
    for index in range(count):
        candidates[index] = judge.candidates[index]
    for index in range(56 * count):
        features[index] = judge.features[index]
    return count, judge.balance


def read_links(judge: Learned, side: cython.int, patterns: Ints, slopes: Floats) -> int:
    """List the warm links, each with d balance / d ln(conductance), and count them."""
    link: cython.int
    count: cython.int = 0
    circuit: Circuit = judge.circuit
    for link in range(circuit.links):
        if circuit.shares[link] > 1e-4:
            waits: cython.int = (link >= circuit.first_link[1]) != side
            patterns[count] = circuit.patterns[link] | waits << 22
            slopes[count] = circuit.shares[link] * (1 - 2 * waits)
            count += 1
    return count
