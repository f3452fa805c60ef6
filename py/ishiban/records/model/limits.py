"""The largest inputs that are read. The wording of `OverLimit` quotes these figures."""

from ishiban.games.refusal import Reason, Refusal

RECORD_BYTES = 2**20
LINK_BYTES = 2**16
SAVE_BYTES = 2**23
BACKUP_BYTES = 2**25
MOVES = 20_000
DEPTH = 100
LONGEST_NAME = 200
LONGEST_ID = 200
TOP_RATING = 10_000
FAR_FUTURE = 1e11
"""Every time and duration, in seconds, is below this."""


def check_size(text: str, limit: int, reason: Reason) -> None:
    """Refuse a text that takes more bytes in UTF-8 than the limit."""
    if len(text) > limit or len(text.encode(errors="replace")) > limit:
        raise Refusal(reason)
