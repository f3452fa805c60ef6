"""A finished review's findings as plain JSON data."""

import json
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from ishiban.engine.messages import Proof
from ishiban.study.review.findings import Finding

_VERSION = 2
_STEPS = 10_000
"""Chances are kept in whole parts of this, which no JSON writer alters."""


def packed(game: object, findings: Sequence[Finding]) -> dict[str, Any]:
    """`game` is JSON data that tells which game was reviewed."""
    rows = [_row(found) for found in findings]
    return {"version": _VERSION, "check": _check(game, rows), "findings": rows}


def unpacked(game: object, data: Any) -> tuple[Finding, ...] | None:
    """Return None for data that is damaged, of another version or of another game."""
    try:
        if data["version"] == _VERSION and data["check"] == _check(game, data["findings"]):
            return tuple(_finding(*row) for row in data["findings"])
    except (KeyError, IndexError, TypeError, ValueError, RecursionError):
        pass
    return None


def rounded(found: Finding) -> Finding:
    """Return a finding as it will be when read back."""
    return _finding(*_row(found))


def _check(game: object, rows: object) -> int:
    return crc32(json.dumps([game, rows]).encode())


def _row(found: Finding) -> list[Any]:
    chances, seen = ([round(c * _STEPS) for c in each] for each in (found.chances, found.seen))
    proof = found.proof and [found.proof.winner, list(found.proof.losers), found.proof.plies]
    flags = found.unguided + 2 * found.unchecked + 4 * found.forced
    return [chances, proof, list(found.line), flags, seen]


def _finding(
    chances: list[int], proof: list[Any] | None, line: list[int], flags: int, seen: list[int]
) -> Finding:
    return Finding(
        tuple(chance / _STEPS for chance in chances),
        Proof(proof[0], tuple(proof[1]), proof[2]) if proof else None,
        tuple(line),
        unguided=bool(flags & 1),
        unchecked=bool(flags & 2),
        forced=bool(flags & 4),
        seen=tuple(chance / _STEPS for chance in seen),
    )
