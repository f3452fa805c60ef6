"""Finds where one game ends and the next begins in a text that holds several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.markup import (
    COMMENT,
    HEADER,
    OPEN_COMMENT,
    YGN_START,
    Parts,
    own_key,
)
from ishiban.records.formats.text.pgn import LOOSE_HEADER
from ishiban.records.formats.text.prose import RESULT, RESULT_WITHIN
from ishiban.records.formats.text.results import is_result_key
from ishiban.records.formats.text.tokens import CELL, COLOUR, NUMBER, WORD

_LINE_END = "[\n\v\f\x85\u2028\u2029]"
_LONGEST = 500
_LABEL = rf"(?:{NUMBER}|[0-9]{{1,5}})"
_MOVES = (
    rf"(?:moves ?:|棋譜 ?:|手順 ?:)?[^\w(]*+(?P<label>{_LABEL})?\W*+(?:(?:{COLOUR})\W*+)?"
    rf"(?:{CELL}(?:\W?{CELL})?+(?![0-9])|(?:{WORD})(?![^\W_]))"
    # Unless it is numbered, a line that goes on in words is a title.
    rf"(?(label)|(?=\W*+(?:$|{CELL}|[0-9]|{WORD}|{COLOUR}|{RESULT})))"
)
_NUMBERED = r"(?<![a-z0-9])([0-9]{1,5})(?![0-9])( ?\.\.)?"
_BRACKETS = r"\([0-9]{1,5}\)|(?<![a-z0-9])[0-9]{1,5}\)|([()])"
_GAME_TITLE = r"\W*+(?:(?:game|match|round|対局|棋譜) ?#?[0-9]|第?[0-9]{1,4}(?:局|戦|試合))"
_LIST = rf"[^\w\[]*+\[(?:[^\w\]]*+(?:{CELL}(?:-{CELL})?|{WORD})){{4,}}+[^\w\]]*+\]\W*+"


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    """Folded, and cut short unless it holds moves."""
    keys: tuple[str, ...]
    """The names of the headers that stand before any move on it."""
    moves: bool
    first: int | None
    """The number that it starts with."""
    numbered: tuple[tuple[tuple[int, bool], tuple[str, ...]], ...]
    """Each number of the main line, whether dots follow it, and its moves."""
    inside: bool
    """It starts in a variation."""

    @property
    def blank(self) -> bool:
        return not re.search(f"[\\w{HEADER}{COMMENT}]", self.text)

    @property
    def restarts(self) -> bool:
        first = self.numbered[0][0] if self.numbered else None
        return self.first == 1 and first == (1, False) and not self.inside

    @property
    def opens(self) -> bool:
        """It has a header that cannot be the last word on the game above."""
        return not all(map(is_result_key, self.keys))


def games_in(parts: Parts) -> list[Parts]:
    """Return the parts of each game. A text in which no second game starts is one."""
    return _cut(parts, _starts(list(_lines(parts))))


def paragraphs(parts: Parts) -> list[list[Parts]]:
    """Return the text as its paragraphs of moves, and as its lines of moves."""
    lines = list(_lines(parts))
    each = [at for at, line in enumerate(lines) if line.moves and re.search(CELL, line.text)][1:]
    return [_cut(parts, [at for at in each if lines[at - 1].blank]), _cut(parts, each)]


def _cut(parts: Parts, starts: list[int]) -> list[Parts]:
    if not starts:
        return [parts]
    lines = re.split(_LINE_END, parts.rest)
    headers, comments = iter(parts.headers), iter(parts.comments)
    return [
        Parts(
            list(islice(headers, rest.count(HEADER))),
            list(islice(comments, rest.count(COMMENT) + rest.count(OPEN_COMMENT))),
            rest,
        )
        for start, end in pairwise([0, *starts, len(lines)])
        for rest in ["\n".join(lines[start:end])]
    ]


def _lines(parts: Parts) -> Iterator[_Line]:
    names, depth = (own_key(key) or key for key, _ in parts.headers), 0
    blank = _Line("", (), False, None, (), False)
    telling = re.compile(f"[0-9:=\\[{HEADER}]|{WORD}")
    for text in fold(parts.rest).split("\n"):
        if not depth and not telling.search(text):
            yield _Line(text[:_LONGEST], (), False, None, (), False) if text else blank
            continue
        keys = tuple(islice(names, text.count(HEADER)))
        if re.search(YGN_START, text):
            keys, text = ("Setup", *keys), re.sub(YGN_START, HEADER, text)
        if loose := re.match(LOOSE_HEADER, text):
            keys = (own_key(loose[1]) or loose[1],)
        start = None if loose else re.match(_MOVES, text.lstrip(f"{HEADER}{COMMENT} "))
        if start:
            keys = keys[: re.split(r"\w", text, maxsplit=1)[0].count(HEADER)]
        number = int(re.findall("[0-9]+", start["label"])[0]) if start and start["label"] else None
        depth = 0 if keys else depth
        inside, main, done = depth > 0, [], 0
        for bracket in re.finditer(_BRACKETS, text) if start or depth else ():
            # The `)` of `4)` closes nothing, and no variation ends with a bare number.
            if bracket[1]:
                main += [text[done : bracket.start()]] * (not depth)
                depth, done = max(0, depth + (1 if bracket[1] == "(" else -1)), bracket.end()
        main += [text[done:]] * (not depth)
        numbered = tuple(_numbered(" ".join(main))) if start else ()
        yield _Line(text if start else text[:_LONGEST], keys, bool(start), number, numbered, inside)


def _numbered(text: str) -> Iterator[tuple[tuple[int, bool], tuple[str, ...]]]:
    _, *pieces = re.split(_NUMBERED, text)
    for digits, dots, rest in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if moves := tuple(re.findall(f"{CELL}(?:-{CELL})?|swap|スワップ", rest)):
            yield (int(digits), bool(dots)), moves


def _starts(lines: list[_Line]) -> list[int]:
    """Return the first line of each game but the first."""
    moving = [at for at, line in enumerate(lines) if line.moves]
    stretches = [moving[:1]]
    for last, at in pairwise(moving):
        if _announced(lines[last], lines[last + 1 : at], lines[at]):
            stretches.append([])
        stretches[-1].append(at)
    firsts = [at for stretch in stretches for at in stretch[:1] + _restarts(lines, stretch)]
    above = {at: last + 1 for last, at in pairwise(moving)}
    starts = {above[at] + _kept_above(lines[above[at] : at]) for at in firsts[1:]}
    # A game without moves shows only in that the rules are named again, after a blank line.
    named = False
    for at, line in enumerate(lines):
        named = named and at not in starts
        if "Rules" in line.keys and named and lines[at - 1].blank:
            starts.add(at)
        named = named or "Rules" in line.keys
    return sorted(starts)


def _announced(above: _Line, between: list[_Line], line: _Line) -> bool:
    """Say whether a header, a title or a result shows that a line starts another game."""
    if any(each.opens for each in (*between, line)):
        return True
    if line.inside or not (line.restarts or line.first is None) or not re.search(CELL, line.text):
        return False
    if any(re.match(_GAME_TITLE, each.text) for each in between):
        return True
    ended = any(re.match(RESULT, each.text) for each in between)
    gap = any(each.blank for each in between)
    if gap and (ended or re.search(RESULT_WITHIN, re.sub(WORD, "", above.text[-_LONGEST:]))):
        return True
    listed = all(re.fullmatch(_LIST, each.text) for each in (above, line))
    return listed or (ended and line.restarts)


def _restarts(lines: list[_Line], stretch: list[int]) -> list[int]:
    """Return the lines at which the numbers start again, unless they may all be of one game."""
    moves: dict[tuple[int, bool], tuple[str, ...]] = {}
    numbered = (pair for at in stretch for pair in lines[at].numbered)
    if all(moves.setdefault(label, cells) == cells for label, cells in numbered):
        return []
    found: list[int] = []
    last, played = (0, False), 0
    for at in stretch:
        # Right below a first round, another may be a correction of it.
        if lines[at].restarts and played > (1 if lines[at - 1].blank else 2):
            found.append(at)
            last, played = (0, False), 0
        for label, cells in lines[at].numbered:
            # Where lines are out of order, a 1 may be the last line of its game.
            if label < last or (not played and label[0] > 1 and not found):
                return found
            last, played = label, played + len(cells)
    return found


def _kept_above(between: list[_Line]) -> int:
    """Count the lines after a game's last move that are still its own: results and comments."""
    kept = 0
    blanks = [at for at, line in enumerate(between) if line.blank]
    for at, line in enumerate(between):
        attached = not blanks or at < blanks[0]
        if line.opens or not (attached or at < blanks[-1]) or re.match(_GAME_TITLE, line.text):
            break
        sentence = attached and blanks and re.search(RESULT_WITHIN, line.text)
        if line.keys or sentence or re.match(f"\\W*?(?:{RESULT}|{COMMENT})", line.text):
            kept = at + 1
    return kept
