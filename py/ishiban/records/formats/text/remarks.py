"""Marks that part the moves in one writer's record, and start a remark in another's."""

import re
from itertools import pairwise, takewhile

from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.tokens import COLOURS, Token, is_move

_REMARK = r"//|(?<![^\s])#(?! ?[0-9])"


def check_remarks(tokens: list[Token], players: int) -> None:
    """Raise Refusal if a move may be one that the writer only mentions."""
    tokens = list(takewhile(lambda token: token.lastgroup != "other", tokens))
    moves = [token for token in tokens if is_move(token)]
    gaps = [one.string[one.end() : other.start()] for one, other in pairwise(moves)]
    listed = moves and "[" in moves[0].string[: moves[0].start()]
    marks = _REMARK + "|;" * (not _parted(gaps, players)) + r"|\[" * (not listed)
    # A lone `c3/c4` gives a choice.
    lone = [mark for mark in "/=" if gaps.count(mark) == 1 and len(gaps) > 2]
    for gap, move in zip(gaps, moves[1:], strict=True):
        # Only a mark on its own line can reach a move.
        if found := re.search("." if gap in lone else marks, gap.rpartition("\n")[2]):
            text = excerpt(found.string[found.start() :] + move[0])
            raise Refusal(Doubt.MOVE_OR_REMARK, text=text)
        if unknown := re.fullmatch(r"\s*+\.{3}\s++([0-9]{1,5})\.\s*+", gap):
            raise Refusal(Doubt.NUMBER_WRONG, number=int(unknown[1]))
    # In `White: e5 c3` above `Black: d4`, a colour heads all its moves.
    kinds = " ".join(str(token.lastgroup) for token in tokens if token.lastgroup != "comment")
    heads = {COLOURS.get(a[0]) for a, b in pairwise(tokens) if b.lastgroup == "cells"} - {None}
    plain = not re.search("number|digits|open", kinds)
    if plain and len(heads) > 1 and re.search("colour cells (?:word )*+cells", kinds):
        raise Refusal(Doubt.COLOUR_LISTS)


def _parted(gaps: list[str], players: int) -> bool:
    """Say whether semicolons part every move from the next, or every round."""
    marked = [gap for gap in gaps if ";" in gap]
    tight = not any(re.search(r"\s;|;\s", gap) for gap in marked)
    if len(marked) in (0, len(gaps)) or (tight and all(re.search("[,;/|]", gap) for gap in gaps)):
        return True
    ends = [at + 1 for at, gap in enumerate(gaps) if ";" in gap or "\n" in gap]
    *sizes, last = (end - start for start, end in pairwise([0, *ends, len(gaps) + 1]))
    if set(sizes) == {1} == {last}:
        # No line but the last holds a single move, as it would if the others held a remark.
        alone = any("\n" in a and "\n" in b and ";" not in b for a, b in pairwise(["\n", *gaps]))
        return len(marked) > 1 and not alone
    numbered = re.search(r"; ?[0-9]" if last == players else r"^; ?[0-9]", marked[0])
    return set(sizes) == {players} and last <= players and bool(len(marked) > 1 or numbered)
