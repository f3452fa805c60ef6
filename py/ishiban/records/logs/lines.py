"""What each line of a site's log names, and which lines are like those that tell of moves."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ishiban.records.formats.characters import fold
from ishiban.records.logs.places import NUMBERED, Hit, Move, runs_in

_Words = tuple[str, ...]

MOST_LINES = 4000
_NEAR = 300
"""The characters on either side of a move that make its sentence."""
_MOVE = "§"
_STAMP = (
    r"(?:午[前後] ?)?(?<![a-z])[0-9]++(?:[-:/.年月時分][0-9]++)++[日分秒]?(?: ?[ap]m\b)?"
    r"|\w+ \w+ ago|[0-9]++(?:[秒分日]|時間)前"
)
_NOISE = rf'https?://\S*|\[\w+ "[^"]*+"\]|\{{[^{{}}]*+\}}|\([0-9]++\.[^()]*+\)|{_STAMP}'
# A word runs to a space or a change to hiragana, of which a particle after a name is a word.
_WORD = r"さん|(?:(?!さん|[がは](?![ぁ-ゖ]))[ぁ-ゖ])++|[がは]|[^\Wぁ-ゖ]++(?:[-.'’][^\Wぁ-ゖ]++)*+"
_SWAP = r"swap|switch|pie rule|now playing|tausch|échang|スワップ|(?:色|先後)を?(?:入れ替|交換)"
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


def log_of(text: str, width: int) -> Log:
    """Read a text as the log of a game whose moves name `width` cells.

    >>> [(it.speaker, it.on) for it in log_of("Bo plays A1\\nAl: why a1?\\nAl plays B2", 1).lines]
    [('Bo', True), ('Al', False), ('Al', True)]
    """
    unseen = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
    written = text.translate(unseen).splitlines()
    if len(written) == 1:  # A log that lost its line ends still has its full stops.
        written = re.split(r"(?<=。)|(?<=[A-Za-z]\d\.) |(?<=[A-Za-z]\d\d\.) ", written[0])
    # Folding that keeps each character in its place, so that names can be taken as written.
    alike = {ord(char): fold(char)[:1] or " " for char in set(text)}
    folded = [line.translate(alike) for line in written]
    quiet = [re.sub(_NOISE, lambda noise: "\0" * len(noise[0]), line) for line in folded]
    runs, lettered = runs_in(quiet, written, width)
    rows = enumerate(zip(written, folded, quiet, runs, strict=True), 1)
    lines, wording = _judged([_line(number, *row) for number, row in rows if row[0].strip()])
    return Log(tuple(lines), lettered, " ".join(wording), _trend(lines))


def _line(number: int, text: str, folded: str, quiet: str, run: list[Hit]) -> Line:
    start, end = (run[0].start, run[-1].end) if run else (len(text), len(text))
    shape: list[str] = []
    for part in (slice(max(0, start - _NEAR), start), slice(end, end + _NEAR)):
        bare = re.sub(rf"\([^()]*+\)|{NUMBERED}", lambda it: "\0" * len(it[0]), quiet[part])
        left = "".join(
            " " if it == "\0" else char for char, it in zip(text[part], bare, strict=True)
        )
        shape += [*(word for word in re.findall(_WORD, left) if not word.isdigit()), _MOVE]
    beside = re.sub(r"(?<=\w) ?\([^()]*+\)|[a-z_][0-9]+", " ", f"{folded[:start]}x {folded[end:]}")
    sign = -1 if re.search(r"\bago\b|[秒分間日]前", beside) else 1
    stamp = tuple(sign * int(digits) for digits in re.findall("[0-9]{1,9}", beside)[:9])
    return Line(number, text.strip(), tuple(hit.move for hit in run), tuple(shape[:-1]), stamp)


def _judged(lines: list[Line]) -> tuple[list[Line], _Words]:
    """Switch on the lines that start as the commonest do, or all if no wording stands out."""
    placing = [line for line in lines if line.moves]
    shapes = Counter(line.shape for line in placing for _ in line.moves)
    before, names, after = _sentence(shapes)
    numbered = {it.number for it in placing if re.match(rf"\W*?{NUMBERED}", fold(it.text[:20]))}
    judged = []
    for line in lines:
        said = f" {' '.join(line.shape)} "
        speaker = min((n for n in names if f" {n} " in said), key=said.find, default="")
        usual = (*before, *speaker.split(), *after)
        # After a mere name, further words are chat. After a verb or a number, they are a note.
        goes_on = len(before + after) > 1 or not names or line.number in numbered
        like = usual == line.shape[: len(usual) if goes_on else None]
        if (not names or line.shape[:1] == (_MOVE,)) and 2 * len(numbered) > len(placing):
            like = line.number in numbered
        judged.append(replace(line, speaker=speaker, on=like and bool(line.moves)))
    chosen = [line.speaker for line in judged if line.on]
    repeats = sum(one == other != "" for one, other in pairwise(chosen))
    few = 2 * len(chosen) <= len(placing) and max(shapes.values(), default=0) < 3
    if few or repeats > 2 + len(chosen) // 8:
        judged = [replace(line, on=bool(line.moves)) for line in lines]
    for at, line in enumerate(judged):
        if (
            not line.on
            and re.search(_SWAP, said := fold(line.text))
            and not re.search(_DENIED, said)
        ):
            judged[at] = replace(line, moves=(), on=True)
    return judged, before + after


def _sentence(
    shapes: Counter[_Words],
) -> tuple[_Words, list[str], _Words]:
    """Return the words before a name, the names, and the words after: where sentences differ."""
    (first, most), *others = shapes.most_common(12) or [((), 0)]
    slots = []
    for other, count in others:
        before = _common(first, other)
        after = _common(first[len(before) :][::-1], other[len(before) :][::-1])[::-1]
        kept = len(before + after)
        if 3 * count >= most and _MOVE in before + after and kept < min(len(first), len(other)):
            slots.append((count, kept, -len(other), before, after, other))
    if not slots:
        return first, [], ()
    *_, before, after, _ = max(slots, key=lambda slot: slot[:3])
    named = [first, *(slot[-1] for slot in slots if slot[3:5] == (before, after))][:3]
    return before, [" ".join(it[len(before) : len(it) - len(after)]) for it in named], after


def _common(one: _Words, other: _Words) -> _Words:
    return tuple(a for a, _ in takewhile(lambda it: it[0] == it[1], zip(one, other, strict=False)))


def _trend(lines: list[Line]) -> int:
    """A number may stand on the line of its move, or on one of its own."""
    for group in ([it for it in lines if it.on], [it for it in lines if not it.moves]):
        stamps = [line.stamp for line in group if line.stamp]
        steps = [(a < b) - (a > b) for a, b in pairwise(stamps) if len(a) == len(b) and a != b]
        if 2 * abs(sum(steps)) > len(steps):
            return 1 if sum(steps) > 0 else -1
    return 0
