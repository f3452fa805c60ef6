"""Headers and comments: the parts of a record that are kept letter for letter."""

import re
from dataclasses import dataclass

from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.model.reasons import BadRecord

# What stands in the body for each part that was lifted out of it.
HEADER = "\x01"
COMMENT = "\x02"
OPEN_COMMENT = "\x03"
MARKS = HEADER + COMMENT + OPEN_COMMENT

OWN_KEYS = {"rules": "Rules", "ル-ル": "Rules", "setup": "Setup"}
"""The headers that say what the game is, by their folded spellings."""
_POSITION_KEYS = ("position", "start", "board", "局面", "開始局面")
BROKEN = ""
"""The key under which `lift` keeps the text of a header that is not closed."""

BOARD = r"(?:[0-9wbr]{1,34}+/){3}(?:(?:[0-9wbr]{1,34}+/){3}|[0-9wbr/]{1,200}+[ _+][wbr]\b)"
"""The start of a folded set-up."""
YGN_START = r"\[ *+((?:[0-9wb]{1,9}+/){8}[0-9wb]{1,9}+ ++[wb]) *+\]"
"""The set-up that heads a `.ygn` file, folded."""

_GAP = r"[ \t\u00a0\u3000\u200b-\u200f\u2060\ufeff]"
_QUOTES = "\"'＂“”„‘’「」"
_NOT_IN_KEY = rf"\s\x00-\x1f\ud800-\udfff\[\]［］{{}}｛｝:：=\\{_QUOTES}"
_KEY = rf"[^{_NOT_IN_KEY}]{{1,64}}"
_PART = rf"""(?x)
      (?P<comment> \{{ [^}}]* \}} | ｛ [^}}｝]* [}}｝] )
    | (?P<open> [{{｛] [\s\S]* )
    | [\[［] {_GAP}*+ (?P<key> {_KEY} ) {_GAP}*+ [:：=]? {_GAP}*+ (?=[{_QUOTES}])
      (?! (?<=\w) ['’] )
      (?: (?P<value> " [^\n]*? " | [^"] [^\n]*? [{_QUOTES}] ) {_GAP}*+ [\]］] | [^\n]* )
    """
_ESCAPE = r'\\(?:([\\}"])|u([0-9a-fA-F]{4}))'
_AWKWARD = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff"
_ESCAPED_IN_COMMENT = rf"[\\}}{_AWKWARD}]"
_ESCAPED_IN_HEADER = rf'[\\"\n{_AWKWARD}]'


@dataclass(frozen=True, slots=True)
class Parts:
    headers: list[tuple[str, str]]
    comments: list[str]
    rest: str
    """All else, with a mark where each header or comment stood."""


def own_key(key: str) -> str | None:
    return OWN_KEYS.get(key.lower() if key.isascii() else fold(key))


def meaning(key: str, value: str) -> str | None:
    """Say whether a header gives the `Rules` or the `Setup`, under our name for it or another."""
    key = fold(key)
    if key == "fen" or (key in _POSITION_KEYS and re.match(BOARD, fold(value).strip())):
        return "Setup"
    return OWN_KEYS.get(key)


def is_free_key(key: str) -> bool:
    """Say whether a header of this name can be written, and is then kept as it is."""
    return bool(re.fullmatch(_KEY, key)) and not own_key(key)


def write_header(key: str, value: str) -> str:
    return f'[{key} "{re.sub(_ESCAPED_IN_HEADER, _escape, value)}"]'


def write_comment(text: str) -> str:
    return f"{{{re.sub(_ESCAPED_IN_COMMENT, _escape, text)}}}"


def _escape(found: re.Match[str]) -> str:
    return f"\\{found[0]}" if found[0] in '\\}"' else f"\\u{ord(found[0]):04x}"


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(_ESCAPE, lambda found: found[1] or chr(int(found[2], 16)), text)


def whole(parts: Parts) -> Parts:
    """Raise Refusal if a header is not closed."""
    for key, value in parts.headers:
        if key == BROKEN:
            raise Refusal(BadRecord.BROKEN_HEADER, text=excerpt(value))
    return parts


def lift(text: str) -> Parts:
    """Lift the headers and comments out of a text.

    >>> parts = lift('[Event "A \\\\"B\\\\""] E5 {Good}')
    >>> parts.headers, parts.comments
    ([('Event', 'A "B"')], ['Good'])
    """
    text = re.sub("\r+\n?", "\n", text)
    for mark in MARKS:
        text = text.replace(mark, "\ufffd")
    # With the escapes blanked, a part ends at its first closing mark.
    blanked = text.replace("\\\\", "__").replace("\\}", "__").replace('\\"', "__")
    headers, comments, body, done = [], [], [], 0
    for found in re.finditer(_PART, blanked):
        start, end = found.span()
        body.append(text[done:start])
        done = end
        if found["comment"]:
            comments.append(_unescaped(text[start + 1 : end - 1]))
            body.append(COMMENT)
        elif found["open"]:
            comments.append(text[start + 1 :])
            body.append(OPEN_COMMENT)
        elif found["value"]:
            start, end = found.span("value")
            headers.append((found["key"], _unescaped(text[start + 1 : end - 1])))
            body.append(HEADER)
        else:
            headers.append((BROKEN, text[start:end]))
            body.append(HEADER)
    return Parts(headers, comments, "".join(body) + text[done:])
