"""A record as text, in the manner of PGN."""

import re
from collections.abc import Iterable, Iterator

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.characters import fold
from ishiban.records.draft import Draft
from ishiban.records.marks import with_commands
from ishiban.records.markup import HEADER, OWN_KEYS, Parts, own_key, write_comment, write_header
from ishiban.records.movetext import read_movetext
from ishiban.records.prose import without_title
from ishiban.records.reasons import BadRecord
from ishiban.records.record import ROOT, Record

_WIDTH = 80
_KEY = "|".join(OWN_KEYS)
# `Rules: yavalath` or `[Rules yavalath]`, on a line of its own.
_LOOSE_HEADER = (
    rf"(?m)^ *+(?:\[ *+(?=(?:{_KEY}) )|\[?(?=(?:{_KEY}) *+[:=]))({_KEY})[ :=]*+([ -~]*+)$"
)


def write_record(record: Record) -> str:
    """Return the record with its headers, variations and comments.

    >>> game = Record.new(game_named("yavalath")).extended(ROOT, [30, 31])[0]
    >>> print(write_record(game.extended(ROOT, [0])[0].commented(1, "centre")), end="")
    [Rules "yavalath"]
    <BLANKLINE>
    1. e5 {centre} (1. a1) 2. e6
    """
    setup = [("Setup", record.setup)] if record.setup else []
    headers = [("Rules", record.game.name), *setup, *record.headers]
    head = "".join(f"{write_header(key, value)}\n" for key, value in headers)
    moves = _wrapped(_words(record))
    return f"{head}\n{moves}\n" if moves else head


def _words(record: Record) -> Iterator[str]:
    if note := with_commands(record.game, record[ROOT].comment, record[ROOT].marks):
        yield write_comment(note)
    # Each entry is a bracket, or a move with the alternatives that are written after it.
    waiting: list[str | tuple[int, ...]] = [record[ROOT].children]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, str):
            yield entry
        elif entry:
            node = record[entry[0]]
            yield f"{node.ply}. {move_name(record.game, node.move)}"
            if note := with_commands(record.game, node.comment, node.marks):
                yield write_comment(note)
            waiting.append(node.children)
            for other in reversed(entry[1:]):
                waiting += [")", (other,), "("]


def _wrapped(words: Iterable[str]) -> str:
    pieces, column, previous = [], 0, "("
    for word in words:
        if previous != "(" and word != ")":
            full = column + len(word) >= _WIDTH
            pieces.append("\n" if full else " ")
            column = 0 if full else column + 1
        pieces.append(word)
        column += len(word)
        previous = word
    return "".join(pieces)


def names_rules(parts: Parts) -> bool:
    return any(own_key(key) == "Rules" for key, _ in parts.headers)


def read_record(parts: Parts, rules: str | None) -> Record:
    """Read a record, or raise Refusal. `rules` serves one that names none."""
    body = fold(parts.rest)
    loose = [(key, value.strip(' "]')) for key, value in re.findall(_LOOSE_HEADER, body)]
    own: dict[str, str] = {}
    others = []
    for key, value in parts.headers + loose:
        if name := own_key(key):
            set_once(own, name, fold(value).strip())
        else:
            others.append((key, value))
    name = own.get("Rules") or rules
    if name is None:
        blank = not body.strip()
        raise Refusal(BadRecord.RECORD_EMPTY if blank else BadRecord.NO_RULES)
    draft = Draft(game_named(fold(name).strip()), own.get("Setup", ""))
    body = without_title(draft.game, re.sub(_LOOSE_HEADER, HEADER, body))
    return read_movetext(draft, body, parts.comments, tuple(others))


def set_once(values: dict[str, str], key: str, value: str) -> None:
    """Note a value, or raise Refusal if the key already has another."""
    if values.setdefault(key, value) != value:
        first, second = excerpt(values[key]), excerpt(value)
        raise Refusal(BadRecord.GIVEN_TWICE, key=key, first=first, second=second)
