"""From a file's bytes to its text."""

from ishiban.games.refusal import Refusal
from ishiban.records.model.reasons import BadRecord

# Little else is valid as UTF-8, and almost anything is as UTF-16 with no byte-order mark.
_PRECEDENCE = {"utf_8": 0, "utf_16": 1, "cp932": 1, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}


def decode(data: bytes) -> str:
    """Read a file in UTF-8, UTF-16, Shift_JIS or Windows-1252, or raise Refusal.

    >>> [decode(name.encode(code)) for name, code in (("Renée", "cp1252"), ("さくら", "cp932"))]
    ['Renée', 'さくら']
    """
    from charset_normalizer import from_bytes  # the page fetches it with the first file

    # The library expects prose. A record has its names at the head, many symbols and no language.
    found = from_bytes(
        data, steps=1, threshold=0.8, language_threshold=1.1, cp_isolation=[*_PRECEDENCE]
    )
    if not found:
        raise Refusal(BadRecord.UNKNOWN_ENCODING)
    return str(min(found, key=lambda match: _PRECEDENCE[match.encoding])).removeprefix("\ufeff")
