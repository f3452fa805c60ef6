"""What each line of a site's log names, and which lines are like those that tell of moves."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.tokens import CELL, COLOURS
from ishiban.records.logs.places import NUMBERED, Hit, Move, runs_in

_Words = tuple[str, ...]

_MOST_LINES, _MOST_CHARACTERS = 4000, 200_000
_NEAR = 300
"""The characters on either side of a move that make its sentence."""
_MOVE = "§"
_STAMP = (
    r"(?:午[前後] ?)?(?<![a-z0-9])[0-9]++(?:[-:/.年月時分][0-9]++)++[日分秒]?(?: ?[ap]m\b)?"
    r"|\b\w++ \w++ ago|[0-9]{1,4}(?:[秒分日]|時間)前"
)
_NOISE = rf'https?://\S*|\[\w+ "[^"]*+"\]|\{{[^{{}}"]*+\}}|\([0-9]++\.[^()]*+\)|{_STAMP}'
# A word runs to a space or a change to hiragana, of which a particle after a name is a word.
_WORD = r"さん|(?:(?!さん|[がは](?![ぁ-ゖ]))[ぁ-ゖ])++|[がは]|[^\Wぁ-ゖ]++(?:[-.'’][^\Wぁ-ゖ]++)*+"
_LABEL = rf"(?<![a-z0-9])([0-9]{{1,3}})(?:[.):]|手目)\W{{0,9}}(?:{CELL}|swap|スワップ)"
_CHAT = r"[^\W\d][:：] ?\w+ \w+ |[^\W\d][:：].*[ぁ-ゖ]"
_SWAP = (
    r"\bsw(?:ap|itch)(?:p?ed|e?s)?\b|pie rule|now playing|スワップ|(?:色|先後)を?(?:入れ替|交換)"
)
_DENIED = r"\bnot?\b|n't|declin|refus|\bkeep|\bcan\b|\?|ません|しない|なし|せず|拒否|できます"


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    moves: tuple[Move, ...]
    shape: _Words
    """Its words, less its numbers, with a mark in place of its moves."""
    stamp: tuple[int, ...]
    """The numbers and times that stand beside its moves."""
    numbered: bool
    labels: tuple[int, ...]
    """The numbers that stand right before moves."""
    speaker: str = ""
    on: bool = False
    """Whether it is read, until the person says otherwise."""


@dataclass(frozen=True, slots=True)
class Log:
    lines: tuple[Line, ...]
    lettered: bool
    wording: str
    """The sentence that tells of a move, less the name. Logs from one site share it."""
    trend: int
    """1 if its numbers and times rise, -1 if they fall, and 0 if they do not tell."""


def is_too_long(text: str) -> bool:
    return len(text) > _MOST_CHARACTERS or text.count("\n") >= _MOST_LINES


def log_of(text: str, width: int) -> Log:
    """Read a text as the log of a game whose moves name `width` cells.

    >>> [(it.speaker, it.on) for it in log_of("Bo plays A1\\nAl: why a1?\\nAl plays B2", 1).lines]
    [('Bo', True), ('Al', False), ('Al', True)]
    """
    unseen = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
    written = text.translate(unseen).splitlines()
    if len(written) == 1:  # A log that lost its line ends still has its full stops.
        written = re.sub(r"\b[A-Za-z] ?\d\d?\. |。", "\\g<0>\n", written[0]).splitlines()
    # Folding that keeps each character in its place, so that names can be taken as written.
    alike = {ord(char): fold(char)[:1] or " " for char in set(text)}
    folded = [line.translate(alike) for line in written]
    quiet = [re.sub(_NOISE, lambda noise: "\0" * len(noise[0]), line) for line in folded]
    runs, lettered = runs_in(quiet, written, width)
    # A number that stands on many lines is part of a name.
    numbers = Counter(re.findall(r"(?<![a-z0-9])[0-9]++", " ".join(quiet)))
    fixed = {it for it, n in numbers.items() if n > 2 and 4 * n >= sum(map(bool, runs))}
    rows = enumerate(zip(written, folded, quiet, runs, strict=True), 1)
    lines, wording = _judged([_line(n, *row, fixed) for n, row in rows if row[0].strip()])
    _fill_turns(lines)
    _find_swap(lines)
    return Log(tuple(lines), lettered, wording, _trend(lines))


def _line(number: int, text: str, folded: str, quiet: str, run: list[Hit], fixed: set[str]) -> Line:
    start, end = (run[0].start, run[-1].end) if run else (len(text), len(text))
    shape: list[str] = []
    for part in (slice(max(0, start - _NEAR), start), slice(end, end + _NEAR)):
        bare = re.sub(rf"\([^()]*+\)|{NUMBERED}", lambda it: "\0" * len(it[0]), quiet[part])
        left = "".join(it if it == "\0" else c for c, it in zip(text[part], bare, strict=True))
        shape += [*(it for it in re.findall(_WORD, left) if it in fixed or not it.isdigit()), _MOVE]
    beside = re.sub(r"(?<=\w) ?\([^()]*+\)|[a-z_][0-9]+", " ", f"{folded[:start]}x {folded[end:]}")
    sign = -1 if re.search(r"\bago\b|[秒分間日]前", beside) else 1
    stamp = tuple(sign * int(digits) for digits in re.findall("[0-9]{1,9}", beside)[:9])
    moves, numbered = tuple(hit.move for hit in run), re.match(rf"\W*?{NUMBERED}", quiet[:20])
    labels = tuple(map(int, re.findall(_LABEL, re.sub(r"\([^()]*+\)", "", quiet))))
    return Line(number, text.strip(), moves, tuple(shape[:-1]), stamp, bool(numbered), labels)


def _judged(lines: list[Line]) -> tuple[list[Line], str]:
    """Switch on the lines that start as the commonest do, or all if no wording stands out."""
    # A list of moves that all have lines of their own only recalls them.
    alone = {line.moves[0] for line in lines if len(line.moves) == 1}
    placing = [it for it in lines if len(it.moves) == 1 or not alone.issuperset(it.moves)]
    shapes = Counter(line.shape for line in placing for _ in line.moves)
    # Where notes after the moves hide the sentence, the words before them may still show it.
    leads = Counter(it.shape[: it.shape.index(_MOVE) + 1] for it in placing)
    before, names, after = max(map(_sentence, (shapes, leads)), key=lambda it: bool(it[1]))
    numbered = 2 * sum(line.numbered for line in placing) > len(placing)
    judged = []
    for line in lines:
        said = f" {' '.join(line.shape)} "
        name = min((n for n in names if f" {n} " in said), key=said.find, default="").split()
        usual = (*before, *name, *after)
        # After a mere name, further words are chat. After a verb or a number, they are a note.
        goes_on = len(before + after) > 1 or not names or line.numbered
        like = usual == line.shape[: len(usual) if goes_on else None]
        if numbered and (not names or line.shape[:1] == (_MOVE,)):
            like = line.numbered
        written = re.search(r"\W{0,9}".join(map(re.escape, name)), line.text)
        speaker = written[0] if written else " ".join(name)
        judged.append(replace(line, speaker=speaker, on=like and bool(line.moves)))
    chosen = [line.speaker for line in judged if line.on]
    repeats = sum(one == other != "" for one, other in pairwise(chosen))
    most, second, *_ = [*sorted(shapes.values(), reverse=True), 0, 0]
    few = 2 * len(chosen) <= len(placing) and most < 3
    if few or (second >= max(2, most - 1) and not names) or repeats > 2 + len(chosen) // 8:
        judged = [replace(line, on=bool(line.moves)) for line in lines]
    return judged, " ".join(before + after)


def _fill_turns(lines: list[Line]) -> None:
    """Between two moves of one player, the other's only line with a cell is a move in any words."""
    for one, other in pairwise([at for at, line in enumerate(lines) if line.on]):
        turn = lines[one].speaker
        told = [at for at in range(one, other) if lines[at].moves and lines[at].speaker != turn]
        if turn == lines[other].speaker and len(told) == 1 and (line := lines[told[0]]).speaker:
            lines[told[0]] = replace(line, on=not re.search(_CHAT, line.text))


def _find_swap(lines: list[Line]) -> None:
    """Words for a swap are that move where the first player, at either end, moves twice."""
    on = [at for at, line in enumerate(lines) if line.on]
    gaps = list(pairwise(on if len(on) > 1 else [-1, *on, len(lines)]))
    for one, other in gaps[:1] + gaps[-1:]:
        people = {fold(lines[at].speaker) for at in on if at in (one, other)} - COLOURS.keys()
        for at in range(one + 1, other):
            said = fold(lines[at].text)
            if len(people) < 2 and re.search(_SWAP, said) and not re.search(_DENIED, said):
                lines[at] = replace(lines[at], moves=(), on=True)


def _sentence(shapes: Counter[_Words]) -> tuple[_Words, list[str], _Words]:
    """Return the words before a name, the names, and the words after: where sentences differ."""
    (first, most), *others = shapes.most_common(12) or [((), 0)]
    slots = []
    for other, count in others:
        before = _common(first, other)
        if before and "".join(first[len(before) :][:1]).isdigit():  # as in `Player 1`
            before = before[:-1]
        after = _common(first[len(before) :][::-1], other[len(before) :][::-1])[::-1]
        kept = len(before + after)
        usual = count > 2 or (3 * count >= most and max(most, kept) > 1)
        if usual and _MOVE in before + after and kept < min(len(first), len(other)):
            slots.append((count, kept, -len(other), before, after, other))
    if not slots:
        return first, [], ()
    *_, before, after, _ = max(slots, key=lambda slot: slot[:3])
    named = [first, *(slot[-1] for slot in slots if slot[3:5] == (before, after))][:3]
    return before, [" ".join(it[len(before) : len(it) - len(after)]) for it in named], after


def _common(one: _Words, other: _Words) -> _Words:
    return tuple(a for a, _ in takewhile(lambda it: it[0] == it[1], zip(one, other, strict=False)))


def _trend(lines: list[Line]) -> int:
    """A number or a time may stand on the line of each move, or on a line of its own."""
    on, others = [it.stamp for it in lines if it.on], [it.stamp for it in lines if not it.moves]
    for group in (on, *([it for it in others if len(it) == size] for size in range(1, 10))):
        steps = [(a < b) - (a > b) for a, b in pairwise(group) if len(a) == len(b) and a != b]
        if 2 * len(group) > len(on) and 2 * abs(sum(steps)) > len(steps):
            return 1 if sum(steps) > 0 else -1
    return 0
