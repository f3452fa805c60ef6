"""A record as text, in the manner of PGN."""

import re
from collections.abc import Iterable, Iterator

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game, move_name
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold, unfolded
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.markup import (
    HEADER,
    OWN_KEYS,
    Parts,
    meaning,
    own_key,
    write_comment,
    write_header,
)
from ishiban.records.formats.text.movetext import read_movetext
from ishiban.records.formats.text.prose import states_result, titled
from ishiban.records.formats.text.results import is_result_key, with_result
from ishiban.records.model.draft import Draft
from ishiban.records.model.marks import with_commands
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT, Record

_WIDTH = 80
_KEY = "|".join([*OWN_KEYS, "fen"])
# `Rules: yavalath` or `[Rules yavalath]`, on a line of its own.
LOOSE_HEADER = (
    rf"(?m)^ *+(?:\[ *+(?=(?:{_KEY}) )|\[?(?=(?:{_KEY}) *+[:=]))({_KEY})[ :=]*+([ -~]*+)$"
)
_TITLE_KEYS = {"白": "White", "黒": "Black", "赤": "Red", "日付": "Date"}
_TITLE_HEADER = r"(?m)^(white|black|red|date|白|黒|赤|日付) ?: *+([^:\n]++)$"
_THIRD_PLAYER = r"(?:red|赤) ?: *\w|(?:num)?players: 3$|.*(?:\b(?:3|three)[- ]players?\b|3人)"


def write_record(record: Record) -> str:
    """Return the record with its headers, variations and comments.

    >>> game = Record.new(game_named("yavalath")).extended(ROOT, [30, 31])[0]
    >>> print(write_record(game.extended(ROOT, [0])[0].commented(1, "centre")), end="")
    [Rules "yavalath"]
    <BLANKLINE>
    1. e5 {centre} (1. a1) 2. e6
    """
    if any(is_result_key(key) for key, _ in record.headers):
        record = with_result(record)
    setup = [("Setup", record.setup)] if record.setup else []
    # Release 1.0 kept a `FEN` as any other header, and played from the usual start.
    others = [(f"Unused{k}" if meaning(k, value) else k, value) for k, value in record.headers]
    headers = [("Rules", record.game.name), *setup, *others]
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


def read_record(parts: Parts, rules: str | None, unknown: str = "") -> Record:
    """Read a record, or raise Refusal. `rules` serves one that names none, or names `unknown`."""
    body = fold(parts.rest)
    own, others = own_headers(parts.headers, body)
    name = rules_named(own, unknown) or rules
    if name is None:
        blank = not body.strip()
        raise Refusal(BadRecord.RECORD_EMPTY if blank else BadRecord.NO_RULES)
    draft = Draft(game_named(fold(name).strip()), own.get("Setup", ""))
    titles, body = titled(draft.game, re.sub(LOOSE_HEADER, HEADER, body))
    if "Rules" not in own:
        _check_rules(draft.game, [*titles, *(fold(f"{key}: {value}") for key, value in others)])
    given = {key.title() for key, _ in others}
    for key, value in re.findall(_TITLE_HEADER, "\n".join(titles)):
        if (key := _TITLE_KEYS.get(key, key.title())) not in given:
            others.append((key, unfolded(value, parts.rest)))
    above = [line for line in titles if states_result(line)]
    return read_movetext(draft, body, parts.comments, tuple(others), above, parts.rest)


def rules_named(own: dict[str, str], unknown: str) -> str:
    """Return the `Rules` header, unless it is the one that a refusal has quoted as `unknown`."""
    return "" if excerpt(own.get("Rules", "")) == unknown else own.get("Rules", "")


def own_headers(
    headers: list[tuple[str, str]], body: str
) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Return the rules and set-up that headers or a folded body give, and the other headers."""
    loose = [(key, value.strip(' "]')) for key, value in re.findall(LOOSE_HEADER, body)]
    own: dict[str, str] = {}
    others = []
    for key, value in headers + loose:
        if not (name := meaning(key, value)):
            others.append((key, value))
        # PGN announces a `FEN` with `[SetUp "1"]`.
        elif (name, value) not in (("Setup", "0"), ("Setup", "1")):
            set_once(own, name, fold(value).strip())
    return own, others


def _check_rules(game: Game, lines: list[str]) -> None:
    """Refuse the rules that were assumed if a title or a header tells of others."""
    for line in lines:
        named = set(re.findall(r"[a-z]++(?:-[a-z0-9]++)++", line)) & set(RULES_NAMES)
        three = re.match(_THIRD_PLAYER, line) and len(game.start.colours) == 2
        if three or (named and game.name not in named):
            raise Refusal(Doubt.RULES_UNCLEAR, text=excerpt(line), rules=game.name)


def set_once(values: dict[str, str], key: str, value: str) -> None:
    """Note a value, or raise Refusal if the key already has another."""
    if values.setdefault(key, value) != value:
        first, second = excerpt(values[key]), excerpt(value)
        raise Refusal(BadRecord.GIVEN_TWICE, key=key, first=first, second=second)
