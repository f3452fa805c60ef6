"""From bytes to text, and from text as people type it to one plain spelling."""

import codecs
import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

from ishiban.games.refusal import Refusal
from ishiban.records.model.reasons import BadRecord

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_USUAL = "[\t\n\r -~\u3000-\u30ff\uff01-\uff9f]"
_SAMPLE = 4000

# Unicode's own compatibility forms leave all of these alone.
_ALIKE = {
    **dict.fromkeys("ー−‐‒–—―⁃─━〜~", "-"),
    **dict.fromkeys("→⇒⇨➡↔⇔⇄⇆", ">"),
    **dict.fromkeys("、・·•", ","),
    **dict.fromkeys("“”„‟〝〟‘’「」『』【】", '"'),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\ufe0e\ufe0f\x1a", ""),
    "。": ".",
    "⁄": "/",
    "\t": " ",
}
_VOICED = {"フ\u309a": "プ", "ふ\u309a": "ぷ", "て\u3099": "で"}


def decode(data: bytes) -> str:
    """Read a file in UTF-8, UTF-16 or Shift_JIS, or raise Refusal.

    >>> {decode("e5 スワップ".encode(name)) for name in ("utf-8-sig", "utf-16-be", "shift_jis")}
    {'e5 スワップ'}
    """
    for encoding in _encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refusal(BadRecord.UNKNOWN_ENCODING)


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    # Neither byte occurs in the other encodings, and in UTF-16 every letter of a move has one.
    if b"\x00" not in data and b"\xff" not in data:
        return ["utf-8", "cp932"]
    sample = data[:_SAMPLE]
    usual, encoding = max(
        (len(re.findall(_USUAL, sample.decode(name, "replace"))), name)
        for name in ("utf-16-le", "utf-16-be")
    )
    return [encoding] if usual > len(sample) // 10 else []


def fold(text: str) -> str:
    """Return text in lower case, with plain letters and punctuation and nothing invisible.

    >>> fold("１．Ｍ１３ーＮ１３、\\u200bｽﾜｯﾌﾟ")
    '1.m13-n13,スワップ'
    """
    # One character at a time, as normalising a long run of accents takes quadratic time.
    text = text.translate({ord(char): _folded(char) for char in set(text)})
    for parts, whole in _VOICED.items():
        text = text.replace(parts, whole)
    return text


def unfolded(text: str, source: str) -> str:
    """Return a folded text with its first line as the source wrote it, if it can be found there.

    >>> unfolded("alice won", "e5 d4 Ａlice won")
    'Ａlice won'
    """
    line, gap, rest = text.partition("\n")
    start = fold(source).rfind(line)
    if start < 0 or not line:
        return text
    lengths = {char: len(_folded(char)) for char in set(source)}
    ends = list(accumulate(map(lengths.__getitem__, source)))
    written = source[bisect_right(ends, start) : bisect_left(ends, start + len(line)) + 1]
    return written + gap + rest if fold(written) == line else text


def _folded(char: str) -> str:
    if unicodedata.category(char) == "Cf":
        return ""
    return "".join(_ALIKE.get(part, part) for part in unicodedata.normalize("NFKC", char).lower())
