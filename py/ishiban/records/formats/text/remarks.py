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
    if not moves:
        return
    body = moves[0].string
    gaps = [body[one.end() : other.start()] for one, other in pairwise(moves)]
    # Only a mark on its own line can reach a move.
    leads = [gap.rpartition("\n")[2] for gap in gaps]
    listed = "[" in body[: moves[0].start()]
    stray = any(";" in lead for lead in leads) and not _parted(gaps, players)
    for lead, move in zip(leads, moves[1:], strict=True):
        if found := re.search(_REMARK + "|;" * stray + r"|\[" * (not listed), lead):
            text = excerpt(lead[found.start() :] + move[0])
            raise Refusal(Doubt.MOVE_OR_REMARK, text=text)
    for gap, move in zip(gaps, moves[1:], strict=True):
        # A lone `c3/c4` gives a choice, and `e5 ... 2. c3` stands for a move that is not known.
        if gap in ("/", "=") and len(gaps) > 2 and gaps.count(gap) == 1:
            raise Refusal(Doubt.MOVE_OR_REMARK, text=gap + move[0])
        if unknown := re.fullmatch(r"\s*+\.{3}\s++([0-9]{1,5})\.\s*+", gap):
            raise Refusal(Doubt.NUMBER_WRONG, number=int(unknown[1]))
    _check_colour_lists(tokens)


def _parted(gaps: list[str], players: int) -> bool:
    """Say whether semicolons part every move from the next, or every round."""
    marked = [gap for gap in gaps if ";" in gap]
    if len(marked) == len(gaps):
        return True
    if not any(re.search(r"\s;|;\s", gap) for gap in marked) and all(
        re.search("[,;/|]", gap) for gap in gaps
    ):
        return True
    ends = [at + 1 for at, gap in enumerate(gaps) if ";" in gap or "\n" in gap]
    *sizes, last = (end - start for start, end in pairwise([0, *ends, len(gaps) + 1]))
    if set(sizes) == {1} == {last}:
        # No line but the last holds a single move, as it would if the others held a remark.
        alone = any("\n" in a and "\n" in b and ";" not in b for a, b in pairwise(["\n", *gaps]))
        return len(marked) > 1 and not alone
    numbered = re.search(r"; ?[0-9]" if last == players else r"^; ?[0-9]", marked[0])
    return set(sizes) == {players} and last <= players and bool(len(marked) > 1 or numbered)


def _check_colour_lists(tokens: list[Token]) -> None:
    """Refuse `White: e5 c3` above `Black: d4`, where a colour heads all its moves."""
    runs: list[tuple[int, int]] = []
    for token in tokens:
        if token.lastgroup in ("number", "digits", "open"):
            return
        if token.lastgroup == "colour":
            runs.append((COLOURS[token[0]], 0))
        elif token.lastgroup == "cells" and runs:
            runs[-1] = (runs[-1][0], runs[-1][1] + 1)
    placing = {colour for colour, cells in runs if cells}
    if len(placing) > 1 and any(cells > 1 for _, cells in runs):
        raise Refusal(Doubt.COLOUR_LISTS)
