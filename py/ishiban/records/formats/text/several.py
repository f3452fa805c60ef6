"""Finds where one game ends and the next begins in a text that holds several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from ishiban.games.refusal import Refusal
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.claims import SCORE
from ishiban.records.formats.text.markup import HEADER, MARKS, YGN_START, Parts, own_key
from ishiban.records.formats.text.pgn import LOOSE_HEADER
from ishiban.records.formats.text.prose import states_result
from ishiban.records.formats.text.results import is_result_key
from ishiban.records.formats.text.tokens import CELL, MOVE_LINE, WORD
from ishiban.records.model.limits import RECORD_BYTES
from ishiban.records.model.reasons import OverLimit

_PIECE = rf"(?s)(.[^\n\v\f\x85\u2028\u2029{HEADER}]*+)(\s*+)"
_RUN_ON = r"(?<=1-0|0-1|1/2|. \*) ++(?=1\.)"
_TITLE = r"\W*+(?:(?:game|match|対局|棋譜) ?#?[0-9]|第?[0-9]{1,4}(?:局|戦|試合))"
_LAST_WORD = rf"(?:(?<![-\w]){SCORE}|(?<!\S)\*|(?:{CELL}[^\w\]]++){{3}}{CELL}[^\w\]]*+\])[ ,]*+$"
_NUMBERED = rf"(?<![a-z0-9])([0-9]{{1,5}})( ?\.\.)?[^a-z0-9]*+(?:[a-z]++\W++)?({CELL}(?:\W{CELL})*)"


@dataclass(slots=True)
class _Game:
    """What has been seen of the game in progress."""

    keys: list[str] = field(default_factory=list)
    end: int = 0
    """Where the last of its moves or results ends, or 0 if it has none."""
    cells: int = 0
    depth: int = 0
    stated: bool = False
    """It has a result in words, after which a blank line or a move 1 starts another game."""
    closed: bool = False
    """Whatever moves come next are another game's."""
    numbered: dict[str, str] = field(default_factory=dict)
    again: int = 0
    """Where the numbers start again. That is a new game once a number has other moves."""

    def take(self, moves: str, gap: bool) -> int:
        """Note a line of moves. If it shows that another game has begun, return where."""
        numbered = [(number + dots, cells) for number, dots, cells in re.findall(_NUMBERED, moves)]
        restarts = [*islice(self.numbered, 1), *(number for number, _ in numbered[:1])] == ["1"] * 2
        # Right below a first round, another 1 may number the same round's next move.
        if restarts and not self.depth and self.cells > 2 - gap:
            self.again = self.again or self.end
        if self.again and any(self.numbered.get(number, it) != it for number, it in numbered):
            return self.again
        self.numbered.update(numbered)
        self.cells += len(re.findall(CELL, moves))
        bare = re.sub(r"\([0-9]+\)|(?<![a-z0-9])[0-9]+\)", "", moves)
        self.depth = max(0, self.depth + bare.count("(") - bare.count(")"))
        return 0


def games_in(parts: Parts, breaks: int = 0) -> Iterator[Parts]:
    """Yield the parts of each game. So many line `breaks` after moves end a game too, if given."""
    rest = re.sub(_RUN_ON, "\n", parts.rest)
    headers, comments = iter(parts.headers), iter(parts.comments)
    for start, end in pairwise(chain([0], _starts(rest, parts, breaks), [len(rest)])):
        own, marks = rest.count(HEADER, start, end), sum(rest.count(m, start, end) for m in MARKS)
        yield Parts([*islice(headers, own)], [*islice(comments, marks - own)], rest[start:end])


def _starts(rest: str, parts: Parts, breaks: int) -> Iterator[int]:
    names, game, start, gap = (key for key, _ in parts.headers), _Game(), 0, False
    for piece in re.finditer(_PIECE, rest):
        if piece.end(1) - start > RECORD_BYTES:
            raise Refusal(OverLimit.RECORD_TOO_LARGE)
        text, key = _keyed(fold(piece[1]), next(names) if piece[1][0] == HEADER else "")
        moves = re.match(MOVE_LINE, text)
        label = (moves and moves["label"]) or ""
        opens = moves and re.search(CELL, text) and re.fullmatch(r"(?:\D*0*1\D*)?", label)
        ended = game.closed or (game.stated and (gap or label))
        heads = (key and not is_result_key(key)) or re.match(_TITLE, text)
        # A game with no moves shows only in that its headers come again.
        repeated = key in game.keys and (game.end or gap or game.keys[0] == key != game.keys[-1])
        goes_on = game.end and heads and re.compile(r"\d").search(rest, piece.start())
        if goes_on or (heads and repeated) or (opens and ended):
            yield (start := game.end or piece.start())
            game = _Game()
        if moves and (again := game.take(text, gap)):
            yield (start := again)
            game = _Game(numbered={"1": ""})
            game.take(text.removeprefix(label), gap)
        game.keys += [key] * bool(key and len(game.keys) < 100)
        attached, gap = game.end == piece.start() > 0 and not gap, piece[2].count("\n") > 1
        tail = re.sub(WORD, "", re.split(CELL, text[-500:])[-1]) if moves else text[:500]
        last = re.search(_LAST_WORD, text[-500:]) if moves else re.match(_LAST_WORD, text)
        stated = bool(moves or game.end) and (is_result_key(key) or states_result(tail))
        if moves or stated or (last and (game.end or game.keys)):
            game.closed = bool(last or (moves and 0 < breaks <= 1 + gap))
            game.end, game.stated = piece.end(), stated
        elif attached and not key and (gap or not text):
            game.end = piece.end()


def _keyed(text: str, key: str) -> tuple[str, str]:
    """Return a folded line less its header and comments, and the header's name if it has one."""
    if loose := re.match(LOOSE_HEADER, text):
        text, key = "", loose[1]
    elif ygn := re.search(YGN_START, text):
        text, key = text[ygn.end() :], "setup"
    return re.sub(f"[{MARKS}]", " ", text).strip(), fold(own_key(key) or key)
