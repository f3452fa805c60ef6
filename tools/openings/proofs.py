"""The winners' moves from the certificates, as many as there is room for."""

import hashlib
import json
import zlib
from bisect import bisect
from heapq import nlargest
from operator import itemgetter
from pathlib import Path

from ishiban.games.square import from_bits
from ishiban.games.yavalath import Yavalath
from ishiban.study.games.yavalath.repertoire import stones_key
from ishiban.study.openings.data import spelled
from tools.solve.certificates import Claim, check_certificate

ROOM = {"yavalath": 60_000, "yavalath-compact": 500_000}
"""The bytes that each board's proofs may take."""
_MOST_CHOICES, _TOP_CHOICES = 130_000, 8000
_SMALL_PROOF = 20
"""The engine nearly always finds a proof again if it has no more free choices than this."""
_OPENING_STONES = 3
_SIZE = itemgetter(3)

_Choice = tuple[int, int, int, int]
"""The winner's stones, the loser's, the move, and the size of the proof below it."""


def read_proofs(game: Yavalath, folder: Path, work: Path) -> tuple[list[Claim], dict[str, int]]:
    """Return the checked claims, and a winning move for each key, the most needed first.

    A proof that could never fit keeps only its top, so that it does not crowd out those that can.
    """
    claims, tops, others, openings = [], [], [], []
    for path in sorted(folder.glob(f"{game.name}.*.xz")):
        claim, largest = _checked(path, work)
        if claim.holds:  # its moves need not win
            continue
        claims += [] if claim.then else [claim]
        if len(largest) == _MOST_CHOICES and largest[-1][3] > _SMALL_PROOF:
            tops += largest[:_TOP_CHOICES]
            openings += [each for each in largest if each[0].bit_count() <= _OPENING_STONES]
        else:
            others += largest
    moves: dict[str, int] = {}
    for winner, loser, move, _ in tops + nlargest(2 * _MOST_CHOICES, others, key=_SIZE) + openings:
        key, turns = stones_key(game, from_bits(winner), from_bits(loser))
        moves.setdefault(key, turns[0][move])
    return claims, moves


def packed_proofs(game: Yavalath, moves: dict[str, int]) -> bytes:
    """Leave out the smallest proofs, which a search finds again most easily."""
    lines = [f"\n{key}\t{spelled([move])}" for key, move in moves.items()]

    def packed(count: int) -> bytes:
        return zlib.compress("".join(sorted(lines[:count])).encode("ascii"), 9)

    counts = [*range(0, len(lines), 4000), len(lines)]
    return packed(counts[bisect(counts, ROOM[game.name], key=lambda n: len(packed(n))) - 1])


def _checked(path: Path, work: Path) -> tuple[Claim, list[_Choice]]:
    """Run the checker, unless it has accepted these very bytes before."""
    kept = work / f"{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}.json"
    if not kept.exists():
        claim, checker = check_certificate(path)
        largest = nlargest(_MOST_CHOICES, checker.choices, key=_SIZE)
        draft = kept.with_suffix(".draft")
        draft.write_text(json.dumps([str(claim), largest]))
        draft.replace(kept)
    text, largest = json.loads(kept.read_text())
    return Claim.read(text), largest
