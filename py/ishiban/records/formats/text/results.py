"""The `Result` header. The moves decide a finished game; an unfinished one may state a result."""

from dataclasses import replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.claims import Claim, Headers, claim
from ishiban.records.model.record import Record

RESULT = "Result"
_KEYS = ("result", "結果")
_CAUSE_KEYS = ("termination",)
_SHARES = {0: "0", 1: "1", 1 / 2: "1/2", 1 / 3: "1/3"}
_LONGEST = 500


def stated_result(record: Record) -> str:
    """Return the result that a record states though its moves stop short of it, or nothing."""
    position = record[record.end()].position
    if position.over or not ((said := _claimed(record)) and said.decisive):
        return ""
    return next((value for key, value in record.headers if is_result_key(key)), "")


def with_result(record: Record) -> Record:
    """Give a finished game its score, White's share first, and drop a result that is outdated.

    >>> from ishiban.records.formats.reader import read_any
    >>> with_result(read_any("e1 a1 e2 a3 e3", "yavalath").record).headers
    (('Result', '0-1'),)
    """
    position, headers = record[record.end()].position, record.headers
    holds = (said := _claimed(record)) is not None and said.concession is None
    if position.over:
        shares = sorted(zip(position.colours, position.scores() or (), strict=True))
        score = (RESULT, "-".join(_SHARES[share] for _, share in shares))
        holds = holds and [pair for pair in headers if is_result_key(pair[0])] == [score]
        return record if holds else replace(record, headers=(*without_result(headers), score))
    return record if holds else replace(record, headers=without_result(headers))


def is_result_key(key: str) -> bool:
    return fold(key) in _KEYS


def statement(headers: Headers) -> str:
    """Return all that the headers say of the end."""
    said = [(fold(key), value[:_LONGEST]) for key, value in headers]
    results = [value for key, value in said if key in _KEYS]
    causes = [value for key, value in said if key in _CAUSE_KEYS]
    return "\n".join(dict.fromkeys(results + causes))[: 4 * _LONGEST] if results else ""


def without_result(headers: Headers) -> tuple[tuple[str, str], ...]:
    return tuple(pair for pair in headers if fold(pair[0]) not in _KEYS + _CAUSE_KEYS)


def _claimed(record: Record) -> Claim | None:
    try:
        return claim(statement(record.headers), record[record.end()].position, record.headers)
    except Refusal:
        return None
