"""Write the engine's opening book from certificates, checking each on the way."""

import zlib
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import nlargest
from operator import itemgetter

from ishiban.engine.book import PIE, book_key, spelled
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.position import WHITE
from ishiban.games.square import from_bits
from ishiban.games.yavalath import Yavalath
from tools.solve.certificates import Claim
from tools.solve.checker import Checker

_ROOM = {"yavalath": 105_000, "yavalath-compact": 190_000}
"""Each board's share of the book's 300 KB."""
_MOST_POSITIONS = 60_000
"""More than a board's room can hold."""
_PARTIAL_SHARE = 6
"""A whole win gets this many times the positions of a claim with open replies."""
_PIE_OPENINGS = 3
_JUDGING_NODES = 1_000_000

_Choice = tuple[int, int, int, int]
"""A place in the queue for the book, the winner's stones, the loser's, and the move."""


def compose_book(proofs: Iterable[tuple[Claim, Checker]]) -> bytes:
    """Keep, of each claim, the moves with the largest proofs: the engine finds the others."""
    claims: dict[Yavalath, list[Claim]] = defaultdict(list)
    choices: dict[Yavalath, list[_Choice]] = defaultdict(list)
    for claim, checker in proofs:
        if claim.holds:  # the book has only wins
            continue
        claims[claim.game] += [] if claim.then else [claim]
        largest = nlargest(_MOST_POSITIONS, checker.choices, key=itemgetter(3))
        step = _PARTIAL_SHARE if claim.unless else 1
        choices[claim.game] += [(step * rank, *each[:3]) for rank, each in enumerate(largest)]
    return _packed(line for game in claims for line in _lines(game, claims[game], choices[game]))


def _lines(game: Yavalath, claims: list[Claim], choices: list[_Choice]) -> list[str]:
    moves: dict[str, set[int]] = defaultdict(set)
    for key, move in _first_turns(game, claims):
        moves[key].add(move)
    for _, winner, loser, move in sorted(choices)[:_MOST_POSITIONS]:
        key, turns = book_key(game, from_bits(winner), from_bits(loser))
        moves.setdefault(key, {turns[0][move]})
    lines = [f"\n{key} {spelled(moves[key])}" for key in moves]
    room = _ROOM[game.name]
    count = bisect(range(1, len(lines) + 1), room, key=lambda n: len(_packed(lines[:n])))
    print(f"{game.name}: {count:,} positions in the book")
    return lines[:count]


def _packed(lines: Iterable[str]) -> bytes:
    return zlib.compress(("".join(sorted(lines)) + "\n").encode("ascii"), 9)


def _first_turns(game: Yavalath, claims: list[Claim]) -> Iterator[tuple[str, int]]:
    """Give the winning first moves, the swaps that follow, and the pie rule's first moves."""
    start, _ = book_key(game, [], [])
    for claim in claims:
        if claim.winner == WHITE and not claim.unless:
            yield start, claim.first_move
            yield book_key(game, [], [claim.first_move])[0] + PIE, game.swap
    # Under the pie rule a decided first move loses. Of the others, the most even are the best bet.
    undecided = [claim.first_move for claim in claims if claim.unless]
    for move in sorted(undecided, key=partial(_imbalance, game))[:_PIE_OPENINGS]:
        yield start + PIE, move


def _imbalance(game: Yavalath, first_move: int) -> float:
    request = Request(0, game.name, moves=(first_move,), nodes=_JUDGING_NODES, book=False)
    return abs(Engine().solve(request).chances[0] - 0.5)
