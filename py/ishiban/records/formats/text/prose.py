"""Tells a title above the moves, and a result below them, from a mistyped move."""

import re

from ishiban.games.game import Game
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.claims import SCORE
from ishiban.records.formats.text.markup import BOARD, COMMENT, HEADER, OPEN_COMMENT
from ishiban.records.formats.text.tokens import (
    CELL,
    COLOUR,
    NUMBER,
    WORD,
    Token,
    token_move,
    tokens,
)
from ishiban.records.model.reasons import BadRecord

_MOST_LINES = 40
_LONGEST_LINE = 500
_NOT_MARKS = f"[^{HEADER}{COMMENT}{OPEN_COMMENT}]+"

# Too long to be a slip of the hand in a cell's name: a word, a kanji or a year.
_PROSE = r"[a-z]{4,}|[a-z]{3}(?![0-9])|\bvs\b|[^\W\x00-\x7f]{2,}|[一-鿿]|[0-9]{4}"
_MOVE_ONE = (
    rf"(?:\(0*1\)|第?0*1(?![0-9]|\.\.)(?:手目?)?)[^\w\n]*+(?:[白黒]|white|black)?[ :]*+{CELL}"
)
_NUMBERED_FROM_ONE = rf"(?m)^[^\w\n(]*+{_MOVE_ONE}"
_STARTS_AS_MOVES = r"\W*+(?:[a-z][0-9]|0*1(?:手|[^\w/-]|$)(?!.*[0-9]{4}))"

_VERDICT = (
    r"(?:wins?|won|winner|victory|loses?|lost|draw|drawn|resign(?:s|ed|ation)?|timed out"
    r"|concede[sd]|gave up|(?:ran )?out of time"
    r"|result|game over|end|unfinished|ongoing|in progress|to move|to play)\b"
    r"|[^\s\x00-\x7f]{0,20}"
    r"(?:勝|負|敗|引き?分|ドロ-|結果|終[局了わ]|以上|中断|対局中|[白黒赤]番|まで|投了|時間切れ)"
)
RESULT = (
    rf"{SCORE}|[wb]\+(?:resign|time|r|t)\b"
    rf"|(?:(?:[a-z]{{3,}}|ai ?[0-9]?|i|[白黒赤])(?: [0-9])? )?(?:has )?(?:{_VERDICT})"
)
RESULT_WITHIN = rf"(?<![a-z0-9])(?:{SCORE})|(?<![a-z])(?:{_VERDICT})"
_RESULT_START = rf"(?!{CELL}\b)(?:{_PROSE}|(?:a|i|it|it's|we) [a-z]|[0-9]+(?:手| moves))|ai|p[1-3] "
_CONCEDED = rf"(?:{COLOUR})[ のが]?(?:resign(?:s|ed)|投了)"
# A line above the moves is a result, and not a title, if it says nothing else.
_RESULT_ALONE = (
    rf"\W*+((?:result|winner|結果|勝者) ?:.+|{SCORE}|{_CONCEDED}"
    rf"|(?:{COLOUR})(?: wins| won|の?勝ち)(?: by resignation| on time)?)\W*+"
)
_NUMBER_AHEAD = rf"[^\w(]*+(?:{NUMBER}|[0-9]{{1,3}} )"
_MOVE_WORDS = [sorted(word) for word in WORD.split("|") if "-" not in word]


def results_among(titles: list[str]) -> list[str]:
    return [found[1] for line in titles if (found := re.fullmatch(_RESULT_ALONE, line))]


def titled(game: Game, body: str) -> tuple[list[str], str]:
    """Return the lines of the title and what is left without them, or raise Refusal."""
    lines = re.split(r"\n\s*", body.lstrip(), maxsplit=_MOST_LINES)
    titles, kept = [], []
    for index, line in enumerate(lines[:-1]):
        words = re.findall(_NOT_MARKS, line)
        if any(char.isalnum() for word in words for char in word):
            below = "\n".join(line[:_LONGEST_LINE] for line in lines[index + 1 :])
            if len(line) > _LONGEST_LINE or not _is_title(game, " ".join(words), below):
                break
            titles.append(" ".join(words))
        elif "(" in line or ")" in line:
            break
        kept.append(re.sub(_NOT_MARKS, "", line))
    return titles, "\n".join(kept + lines[len(kept) :])


def _is_title(game: Game, line: str, below: str) -> bool:
    if not (HEADER in below or re.search(CELL, below)):
        return False
    if re.search(BOARD, line):
        raise Refusal(Doubt.SETUP_UNCLEAR, text=excerpt(line))
    if _is_numbered_move(line, below):
        return False
    if re.fullmatch(rf"\W*+{_CONCEDED}\W*+", line) and len(game.start.colours) == 2:
        return bool(re.search(_NUMBERED_FROM_ONE, below))
    kinds = {token.lastgroup for token in tokens(game, line)}
    only_moves = "other" not in kinds and not kinds.isdisjoint(("cells", "word"))
    if only_moves or re.match(_NUMBERED_FROM_ONE, line) or _is_slip(line):
        return False
    moves, words = _count_moves(game, line), len(re.findall(_PROSE, line))
    # What follows shows where the moves start, so this line cannot be the first of them.
    if re.search(_NUMBERED_FROM_ONE, below) or re.search(CELL, below.partition(HEADER)[2]):
        return moves <= words or not moves
    if re.match(_STARTS_AS_MOVES, line) or not words or moves > words:
        return False
    if moves:
        raise Refusal(BadRecord.TITLE_OR_MOVES, text=excerpt(line))
    return True


def _is_numbered_move(line: str, below: str) -> bool:
    """Say whether a line is one of the numbered ones, which need not start from 1."""
    if not (number := re.match(_NUMBER_AHEAD, line)):
        return False
    if re.match(rf"\W*+(?:{COLOUR})?\W*+{CELL}", line[number.end() :]):
        return True
    following = re.match(rf"\s*+{_NUMBER_AHEAD}", below)
    return bool(following and not re.match(_NUMBERED_FROM_ONE, below.lstrip()))


def is_result(game: Game, token: Token, over: bool, conceded: bool) -> bool:
    """Say whether a token that is no move starts a result, which runs to the end of the text.

    `conceded` says that the last move was a concession, whose sentence may go on.
    """
    body, start = token.string, token.start()
    if len(body) - start > _MOST_LINES * _LONGEST_LINE:
        return False
    line, _, below = body[start:].partition("\n")
    if _count_moves(game, below) or (_count_moves(game, line) and not over):
        return False
    before = body[body.rfind("\n", 0, start) + 1 : start]
    if re.match(RESULT, line) or (conceded and re.search(rf"(?:{WORD})\W*$", before[-40:])):
        return True
    if any(map(str.isalnum, before)) or not re.match(_RESULT_START, line) or _is_slip(token[0]):
        return False
    return bool(re.search(RESULT_WITHIN, line) or (over and re.search(_PROSE, line)))


def _is_slip(text: str) -> bool:
    """Say whether a text is a move's word with its letters jumbled, or with one missing."""
    letters = sorted(text)
    return any(
        letters == word[:gap] + word[gap + 1 :]
        for word in _MOVE_WORDS
        for gap in range(len(word) + 1)
    )


def _count_moves(game: Game, text: str) -> int:
    """Count the moves on this board that a text names, wherever they stand in it."""
    spaced = re.sub(r"[^-a-z0-9<>]", " ", text)
    return sum(
        token.lastgroup == "cells" and _is_move(game, token) for token in tokens(game, spaced)
    )


def _is_move(game: Game, token: Token) -> bool:
    try:
        token_move(game, token)
    except Refusal:
        return False
    return True
