"""From text as people type it to one plain spelling."""

import unicodedata
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import accumulate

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


@cache
def _folded(char: str) -> str:
    if unicodedata.category(char) == "Cf":
        return ""
    return "".join(_ALIKE.get(part, part) for part in unicodedata.normalize("NFKC", char).lower())
