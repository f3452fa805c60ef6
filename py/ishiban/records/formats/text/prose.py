"""Tells a title above the moves, and a result below them, from a mistyped move."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ishiban.games.game import Game
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.claims import clauses, is_decisive
from ishiban.records.formats.text.markup import BOARD, HEADER, MARKS
from ishiban.records.formats.text.tokens import (
    CELL,
    COLOUR,
    MOVE_LINE,
    NUMBER,
    WORD,
    Token,
    token_move,
    tokens,
)
from ishiban.records.model.reasons import BadRecord

# Too long to be a slip of the hand in a cell's name: a word, a kanji or a year.
PROSE = r"[a-z]{4,}|[a-z]{3}(?![0-9])|\bvs\b|[^\W\x00-\x7f]{2,}|[一-鿿]|[0-9]{4}"
_MOST_LINES, _LONGEST_LINE = 40, 500
_FROM_ONE = rf"(?m)^[^\w\n(]*+(?=\(?第?0*1(?![0-9]|\.\.)){MOVE_LINE}"
_NUMBERED = rf"[^\w(]*+(?:{NUMBER}|[0-9]{{1,3}} .*\n(?!1 )[0-9]{{1,3}} )"


def titled(game: Game, body: str) -> tuple[list[str], str]:
    """Return the lines of the title and what is left without them, or raise Refusal."""
    lines = re.split(r"\n\s*", body.lstrip(), maxsplit=_MOST_LINES)
    titles, kept = [], []
    for index, line in enumerate(lines[:-1]):
        words = re.sub(f"[{MARKS}]", " ", line).strip()
        if re.search(r"[^\W_]|[()]", words):
            below = "\n".join(line[:_LONGEST_LINE] for line in lines[index + 1 :])
            if len(line) > _LONGEST_LINE or not _is_title(game, words, below):
                break
            titles.append(words)
        kept.append(re.sub(f"[^{MARKS}]", "", line))
    return titles, "\n".join(kept + lines[len(kept) :])


def has_words(text: str) -> bool:
    """Say whether folded text has words other than those of a list of moves."""
    return bool(re.search(PROSE, re.sub(f"{COLOUR}|{WORD}|手目|move", "", text)))


def states_result(line: str) -> bool:
    said, whole = clauses(line, {})
    return whole and is_decisive(said)


def _is_title(game: Game, line: str, below: str) -> bool:
    if not (HEADER in below or re.search(CELL, below)) or re.match(_NUMBERED, f"{line}\n{below}"):
        return False
    if re.search(BOARD, line):
        raise Refusal(Doubt.SETUP_UNCLEAR, text=excerpt(line))
    moves, words = _count_moves(game, line), len(re.findall(PROSE, line))
    # What follows shows where the moves start, so this line cannot be the first of them.
    clear = re.search(_FROM_ONE, below) or re.search(CELL, below.partition(HEADER)[2])
    # Above the newest move, a word such as `resigned` tells of the end.
    first = re.search(f"(?m)^(?={MOVE_LINE}){_NUMBERED}", below)
    newest = first and not re.match(_FROM_ONE, first[0].lstrip() + below[first.end() :])
    if re.match(MOVE_LINE, line) or (newest and re.search(WORD, line)):
        return bool(clear) and len(game.start.colours) == 2 and states_result(line)
    if clear or moves > words or re.match(r"\W*+[a-z][0-9]", line):
        return bool(clear) and moves <= words
    if moves:
        raise Refusal(BadRecord.TITLE_OR_MOVES, text=excerpt(line))
    return bool(words) or states_result(line)


def is_result(game: Game, token: Token, names: Mapping[str, int], free: bool) -> bool:
    """Say whether a token starts a result, which runs to the end. If `free`, any words will do."""
    text = re.sub(f"[{MARKS}]", "", token.string[token.start() :])
    line, _, below = text.partition("\n")
    if len(line) > _LONGEST_LINE or len(text) > _MOST_LINES * _LONGEST_LINE:
        return False
    worded = free and len(re.findall(PROSE, line)) >= max(1, _count_moves(game, line))
    return (worded or clauses(line, names)[1]) and not _count_moves(game, below)


def _count_moves(game: Game, text: str) -> int:
    """Count the moves on this board that a text names, wherever they stand in it."""
    count = 0
    for token in tokens(game, re.sub(r"[^-a-z0-9<>]", " ", text)):
        with suppress(Refusal):
            count += token.lastgroup == "cells" and token_move(game, token) >= 0
    return count
