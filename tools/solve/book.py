"""Write the engine's opening book from certificates, checking each on the way."""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial

from ishiban.engine.book import PIE, book_key, spelled
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.position import WHITE
from ishiban.games.square import from_bits
from ishiban.games.yavalath import Yavalath
from tools.solve.certificates import Claim
from tools.solve.checker import Checker

MOST_BYTES = 295_000
_PIE_OPENINGS = 3
_JUDGING_NODES = 1_000_000


def compose_book(proofs: Iterable[tuple[Claim, Checker]]) -> tuple[bytes, int, int]:
    """Return the book, the count of its positions, and the least weight that had room."""
    moves: dict[str, set[int]] = {}
    weights: dict[str, int] = {}
    claims: list[Claim] = []
    for claim, checker in proofs:
        claims.append(claim)
        for winner, loser, move, weight in checker.choices:
            key, turns = book_key(claim.game, from_bits(winner), from_bits(loser))
            if key not in weights or weight < weights[key]:
                moves[key], weights[key] = {turns[0][move]}, weight
    for game in {claim.game for claim in claims}:
        for key, move in _first_turns(game, [c for c in claims if c.game is game]):
            moves.setdefault(key, set()).add(move)
    least = 1
    while True:
        lines = sorted(
            f"\n{k} {spelled(moves[k])}" for k in moves if weights.get(k, least) >= least
        )
        book = zlib.compress(("".join(lines) + "\n").encode("ascii"), 9)
        if len(book) <= MOST_BYTES:
            return book, len(lines), least
        least += 1 + least // 10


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
