"""Finds the places that the lines of a log name, however the site spells them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ishiban.records.formats.text.tokens import COLOUR, NUMBER

Place = tuple[int, int]
"""A letter and a number, or two numbers, as written. The letter `a` is 1."""
Move = tuple[Place, ...]
"""With no place, it is a swap."""

NUMBERED = rf"(?<![a-z0-9])(?:{NUMBER}|^[0-9]{{1,3}}(?= ))"
# Past Z, columns go on as AA, or through ASCII.
_LETTER, _DIGITS = r"(?P<a>a[a-h]|[a-z\[-`])", r"(?P<b>[0-9]{1,2})"
_LETTERED = tuple(
    rf"(?<![a-z0-9_])(?<!\w'){spelling}(?![a-z0-9_])"
    for spelling in (_LETTER + _DIGITS, rf"\(?{_LETTER}(?:[- ]|, ?){_DIGITS}\)?", _DIGITS + _LETTER)
)
_OF_NUMBERS = (
    r"\(?(?<![0-9a-z,-])(?P<a>-?[0-9]{1,2}) ?, ?(?P<b>-?[0-9]{1,2})(?![0-9a-z]|,[0-9])\)?",
    r"^\W*+(?P<a>[0-9]) ?(?P<b>[0-9])\W*+$",
)
_BETWEEN = rf"(?:{NUMBERED}|{COLOUR}|swap|スワップ|/(?!/)|[^\w(#/])*+"


class Hit(NamedTuple):
    start: int
    end: int
    move: Move


def runs_in(lines: list[str], written: list[str], width: int) -> tuple[list[list[Hit]], bool]:
    """Return each line's move, or its plain list of moves, and whether places have letters."""
    ascii_order = re.search(r"[A-Z\[-`][0-9]+-", text := "\n".join(written)) and width > 1
    cased = bool(ascii_order and not re.search(r"\b[c-z][0-9]+-", text))
    spellings = {
        spelling: [
            _cells(spelling, *pair, width, cased) for pair in zip(lines, written, strict=True)
        ]
        for spelling in (*_LETTERED, *_OF_NUMBERS)
    }
    usual = max(spellings, key=lambda it: len({h.move for hits in spellings[it] for h in hits}))
    others = [spellings[spelling] for spelling in _LETTERED if usual in _LETTERED]
    cells = [max(each, key=bool) for each in zip(spellings[usual], *others, strict=True)]
    # A name such as `R2` looks like a cell, but stands before the move on many lines.
    firsts = Counter(hits[0].move for hits in cells if len(hits) > width)
    names = {move for move, n in firsts.items() if n > 1 and 4 * n >= sum(map(bool, cells))}
    moves = [_moves(hits[hits[0].move in names :], width) if hits else [] for hits in cells]
    chosen = [_run(line, hits) for line, hits in zip(lines, moves, strict=True)]
    # Two moves are a list only if no word follows, and if lists are the rule in this log.
    lists = 2 * sum(len(run) for run in chosen if len(run) > 1) > sum(map(len, chosen))
    for line, run in zip(lines, chosen, strict=True):
        if len(run) == 2 and not re.search(NUMBERED, line[run[0].end : run[1].start]):
            del run[1 + (lists and not re.match(r" ?[^\W\d]", line[run[1].end :])) :]
    return chosen, usual in _LETTERED


def _cells(spelling: str, line: str, written: str, width: int, cased: bool) -> list[Hit]:
    hits = []
    for found in re.finditer(spelling, line):
        first = found["a"]
        if first[-1].isdigit():
            column = int(first)
        elif cased and written[found.start("a")] in "ab":
            column = ord(first[-1]) - ord("@")
        else:
            column = 26 * (len(first) - 1) + ord(first[-1].upper()) - ord("@")
        if first[-1].isalnum() or width > 1:
            hits.append(Hit(*found.span(), ((column, int(found["b"])),)))
    return hits


def _moves(cells: list[Hit], width: int) -> list[Hit]:
    """A move of two cells names them one after the other, and they lie side by side."""
    pairs: list[Hit] = []
    for one, other in pairwise(cells):
        (a, b), (c, d) = move = one.move + other.move
        if abs(a - c) + abs(b - d) == 1 and not (pairs and pairs[-1].end > one.start):
            pairs.append(Hit(one.start, other.end, move))
    return pairs if width > 1 else cells


def _run(line: str, hits: list[Hit]) -> list[Hit]:
    """Return a line's list of moves, or else its first. Only a number carries a list past words."""
    runs: list[list[Hit]] = []
    numbered = 0
    for hit in hits:
        gap = line[runs[-1][-1].end if runs else 0 : hit.start]
        has_number = re.search(rf"{NUMBERED}\W*+$", gap[-40:])
        if has_number and numbered:
            del runs[numbered:]
        elif not (runs and re.fullmatch(_BETWEEN, gap)):
            runs.append([])
        swaps = bool(runs[-1] and re.search("swap|スワップ", gap))
        runs[-1] += [hit._replace(move=())] * swaps + [hit]
        numbered = len(runs) if has_number else numbered
    return max(runs, key=lambda run: len(run) > 2, default=[])
