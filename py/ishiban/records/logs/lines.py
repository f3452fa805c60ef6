"""Picks the moves out of a site's log, whatever the language, names and times around them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, pairwise

from ishiban.games.position import RESIGN, TIMEOUT
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.tokens import COLOURS

Place = tuple[int, int]
"""A letter and a number, or two numbers, as written. The letter `a` is 1."""

MOST_LINES = 2000
_LONGEST_LINE = 300
_ADDRESS = r"https?://\S*"
_LETTERED = r"(?<![a-z0-9_])(?<![0-9]\.)([a-z]|a[a-h])([0-9]{1,2})(?![a-z0-9_]|[:.][0-9])"
_PAIRED = r"(?<![0-9a-z:.,/-])(-?[0-9]{1,2}) ?, ?(-?[0-9]{1,2})(?![0-9a-z]|[:.,/][0-9])"
_TWO_DIGITS = r"^\W*+([0-9]) ?([0-9])\W*+$"
# A word, or two characters of a script that has no spaces.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_FEATURE = rf"(?=([{_UNSPACED}]{{2}}))|([^\W\d{_UNSPACED}][^\W{_UNSPACED}]*+|[白黒赤])"
_SWAP = r"swap|switch|pie rule|tausch|échang|スワップ|(?:色|先後)を?(?:入れ替|交換)"
_DENIED = r"\bnot?\b|n't|declin|refus|\bkeep|\bmay\b|\bcan\b|ません|しない|なし|せず|拒否|できます"
_CONCESSIONS = {
    RESIGN: r"resign|concede|abandon|gives? up|gave up|aufgegeben|投了|降参|放棄",
    TIMEOUT: r"time ?out|timed out|out of time|時間切れ",
}
_VERDICTS = {
    True: r"\b(?:wins|won|winner)\b|勝ち|勝利|勝者",
    False: r"\b(?:loses|lost)\b|負け|敗北",
}
_ENDED = "|".join([*_VERDICTS.values(), "end of (?:the )?game|game over|終了"])
_AGO = r"\bago\b|[秒分間日]前"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    """As it was written."""
    folded: str
    places: tuple[Place, ...]
    features: frozenset[str]
    """Its words, less its places."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A line that may tell of a move."""

    line: Line
    places: tuple[Place, ...]
    speaker: str
    """A word that marks one player's lines, or nothing if none does."""
    concedes: int | None = None
    """With neither this nor places, it tells of a swap."""


@dataclass(frozen=True, slots=True)
class Log:
    entries: tuple[Entry, ...]
    """In the order of the text."""
    left_out: tuple[str, ...]
    """The lines that name a cell but are unlike those that tell of moves."""
    lettered: bool
    trend: int
    """Above 0 if its numbers, times and last words say that it runs from the oldest line."""
    verdicts: tuple[tuple[str, bool], ...]
    """Each speaker or colour that it says won, or else lost."""


def pick(text: str) -> Log | None:
    """Return the lines that tell of moves, or None if there are none, or too many."""
    written = [line.strip() for line in text.splitlines() if line.strip()]
    if len(written) > 4 * MOST_LINES:
        return None
    written = [piece for line in written for piece in _sentences(line)]
    found = [_lines(written, pattern) for pattern in (_LETTERED, _PAIRED, _TWO_DIGITS)]
    lines = max(found, key=lambda lines: sum(bool(line.places) for line in lines))
    lettered, lines = lines is found[0], _without_names(lines)
    placing = [line for line in lines if line.places]
    if not 0 < sum(len(line.places) for line in placing) <= MOST_LINES:
        return None
    usual = _usual(placing)
    moving = [line for line in placing if not usual or 2 * len(line.features & usual) > len(usual)]
    names, entries = _speakers(moving), []
    kept = set(map(id, moving))
    for line in lines:
        if id(line) in kept:
            entries.append(Entry(line, line.places, _speaker(line, names)))
        elif concedes := [move for move, words in _CONCESSIONS.items() if _tells(words, line)]:
            entries.append(Entry(line, (), _speaker(line, names), concedes=concedes[0]))
        elif _tells(_SWAP, line):
            entries.append(Entry(line, (), _speaker(line, names)))
    kept |= {id(entry.line) for entry in entries}
    left_out = tuple(line.text for line in placing if id(line) not in kept)
    if not moving:
        return None
    verdicts = tuple(
        (who, won)
        for line in lines
        for won, words in _VERDICTS.items()
        if _tells(words, line) and (who := _speaker(line, names))
    )
    return Log(tuple(entries), left_out, lettered, _trend(lines, moving), verdicts)


def _sentences(line: str) -> list[str]:
    """A log that lost its line ends still has its full stops, or at least its cells."""
    if len(line) <= _LONGEST_LINE:
        return [line]
    pieces = re.split(r"(?<=。)|(?<=[^\W\d]\.) |(?<=[A-Za-z]\d\.) |(?<=[A-Za-z]\d\d\.) ", line)
    return [piece.strip() for piece in pieces if piece.strip()]


def _lines(written: list[str], pattern: str) -> list[Line]:
    lines = []
    for text in written:
        folded = re.sub(_ADDRESS, " ", fold(text))
        places = tuple((_number(one), int(other)) for one, other in re.findall(pattern, folded))
        words = re.findall(_FEATURE, re.sub(pattern, " ", folded)[:_LONGEST_LINE])
        lines.append(Line(text, folded, places, frozenset(a or b for a, b in words)))
    return lines


def _number(text: str) -> int:
    if not text.isalpha():
        return int(text)
    return 26 * (len(text) - 1) + ord(text[-1]) - ord("a") + 1


def _without_names(lines: list[Line]) -> list[Line]:
    """A name such as `R2` looks like a cell, but stands beside the move on many lines."""
    placing = [line for line in lines if line.places]
    counts = Counter(
        place for line in placing if len(line.places) > 1 for place in set(line.places)
    )
    names = {place for place, count in counts.items() if count > 1 and 4 * count >= len(placing)}
    # In a short game of Edgecut, one cell may well be in two moves.
    names -= {
        place
        for line in placing
        for one, other in pairwise(line.places)
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
        for place in (one, other)
        if counts[place] == 2 and len(line.places) == 2 and all(len(x.places) > 1 for x in placing)
    }
    return [
        Line(
            line.text,
            line.folded,
            tuple(place for place in line.places if place not in names),
            line.features | {_spelt(place) for place in line.places if place in names},
        )
        for line in lines
    ]


def _spelt(place: Place) -> str:
    return f"{chr(ord('a') + (place[0] - 1) % 26)}{place[1]}"


def _usual(lines: list[Line]) -> frozenset[str]:
    """Return the words of the sentence that tells of a move. No name is on so many lines."""
    counts = Counter(feature for line in lines for feature in line.features)
    return frozenset(word for word, count in counts.items() if count >= max(3, 0.7 * len(lines)))


def _speakers(lines: list[Line]) -> tuple[str, ...]:
    """Return two or three words of which each line has one, and which mostly take turns."""
    counts = Counter(feature for line in lines for feature in line.features)
    likely = sorted(
        (word for word, count in counts.items() if count <= 0.7 * len(lines)),
        key=lambda word: (-counts[word], word in COLOURS, -len(word), word),
    )[:24]
    for names in (*combinations(likely, 2), *combinations(likely, 3)):
        if len(lines) > len(names) and sum(counts[name] for name in names) == len(lines):
            spoken = [line.features.intersection(names) for line in lines]
            turns = sum(one != other for one, other in pairwise(spoken))
            if all(len(each) == 1 for each in spoken) and 2 * turns >= len(lines):
                return names
    return ()


def _speaker(line: Line, names: Iterable[str]) -> str:
    """Of two names in one line, the first is the one who acts."""
    named = [name for name in (*names, *COLOURS) if name in line.features or _kanji(name, line)]
    spoken = [name for name in named if name in names] or named * (not line.places)
    return min(spoken, key=line.folded.find, default="")


def _kanji(name: str, line: Line) -> bool:
    return len(name) == 1 and not name.isascii() and name in line.folded


def _tells(words: str, line: Line) -> bool:
    return bool(re.search(words, line.folded)) and not re.search(_DENIED, line.folded)


def _trend(lines: list[Line], moving: list[Line]) -> int:
    """Count the signs of each order: numbers and times that rise, and where the end is told."""
    kept = set(map(id, moving))
    first, *_, last = [at for at, line in enumerate(lines) if id(line) in kept] * 2
    ended = "|".join([_ENDED, *_CONCESSIONS.values()])
    trend = sum(
        3 * ((at >= last) - (at <= first))
        for at, line in enumerate(lines)
        if re.search(ended, line.folded)
    )
    # A number may stand on the line of its move, or on one of its own.
    for group in (moving, [line for line in lines if not line.places]):
        stamps = [stamp for line in group if (stamp := _stamp(line))]
        trend += sum((a < b) - (a > b) for a, b in pairwise(stamps) if len(a) == len(b))
    return trend


def _stamp(line: Line) -> list[int]:
    text = re.sub(f"{_PAIRED}|{_TWO_DIGITS}|[a-z_]++[0-9]++", " ", line.folded[:_LONGEST_LINE])
    sign = -1 if re.search(_AGO, text) else 1
    return [sign * int(digits) for digits in re.findall("[0-9]+", text)]
