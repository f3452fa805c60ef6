"""From a file's bytes to its text."""

import re

from ishiban.games.refusal import Refusal
from ishiban.records.model.reasons import BadRecord

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "cp1252"]
# An even count is cut, which keeps the pairs of UTF-16 in step.
_PLAIN_RUN = rb"(?<=[ -~\s]{8})(?:[ -~\s]{2}){1,500}(?=[ -~\s]{8})"


def decode(data: bytes) -> str:
    """Read a file in UTF-8, UTF-16, Shift_JIS or Windows-1252, or raise Refusal.

    >>> [decode(name.encode(code)) for name, code in (("Renée", "cp1252"), ("さくら", "cp932"))]
    ['Renée', 'さくら']
    """
    from charset_normalizer import from_bytes  # the page fetches it with the first file

    # The library expects prose. It would not notice a name among a long game's moves, so those
    # are cut short, and it finds a record's symbols messy, so it is told to allow much.
    sample = re.sub(_PLAIN_RUN, b"", data)
    found = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1)
    fitting = [match.encoding for match in found]
    if not fitting:
        raise Refusal(BadRecord.UNKNOWN_ENCODING)
    # Little else is valid as UTF-8, and almost anything is as UTF-16 with no byte-order mark.
    encoding = min(fitting, key=lambda name: (name != "utf_8", name.startswith("utf_16_")))
    return data.decode(encoding, "replace").removeprefix("\ufeff")
