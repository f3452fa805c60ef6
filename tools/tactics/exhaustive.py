"""Wins in five plies by trying every move in board order: no network, no gaps and no threats.

It reads the kernel's C fields, so it must be compiled: `wins` does that.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.tactics import Tactics

    Moves = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics

    Moves = cython.typedef(cython.int[2400])


def first_win(tactics: Tactics, side: cython.int, moves: list[int]) -> int | None:
    """Return the first of some legal moves that wins within five plies on the loaded board."""
    replies: Moves
    if not cython.compiled:
        replies = [0] * 2400
    index: cython.int
    refutation: cython.int = 0
    if tactics.stones_needed(side, 5) > 5:
        return None
    for move in moves:
        tactics.board.swap(move)
        wins: cython.bint = tactics.connected(side)
        if not (wins or tactics.connected(1 - side) or tactics.win_in_one(1 - side) >= 0):
            wins = not tactics.board.is_legal(refutation) or _fails(tactics, side, refutation)
            for index in range(tactics.board.list_moves(replies) if wins else 0):
                if not _fails(tactics, side, replies[index]):
                    wins, refutation = False, replies[index]
                    break
        tactics.board.swap(move)
        if wins:
            return move
    return None


@cython.cfunc
def _fails(tactics: Tactics, side: cython.int, reply: cython.int) -> cython.bint:
    tactics.board.swap(reply)
    fails: cython.bint = tactics.connected(side) or tactics.win_in_one(side) >= 0
    fails = fails or tactics.win_in_three(side) >= 0
    tactics.board.swap(reply)
    return fails
