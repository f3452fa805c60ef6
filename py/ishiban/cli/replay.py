"""`ishiban replay`: the end of a record's main line, as JSON."""

import json
import sys
from pathlib import Path

from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal
from ishiban.records import limits
from ishiban.records.reader import decode, read_any
from ishiban.records.reasons import BadRecord, OverLimit
from ishiban.records.saves import outcome


def run(file: str, rules: str | None) -> int:
    """Print where a record or link leads, or raise Refusal. The file `-` is standard input."""
    record = read_any(decode(_read(file)), rules).record
    game, end = record.game, record.end()
    position = record[end].position
    report = {
        "rules": game.name,
        "moves": [move_name(game, move) for move in record.moves_to(end)],
        "legal": [move_name(game, move) for move in game.legal_moves(position)],
        "to_move": position.seat,
        "outcome": outcome(position),
        "winner": position.winner,
        "reason": position.verdict and position.verdict.cause.value,
    }
    print(json.dumps(report))
    return 0


def _read(file: str) -> bytes:
    """Read no more than the limit, so that an endless stream is refused too."""
    if file.startswith(("#", "http://", "https://", "file://")) and "#" in file:
        return file.encode(errors="replace")
    try:
        if file == "-":
            data = sys.stdin.buffer.read(limits.RECORD_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limits.RECORD_BYTES + 1)
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise Refusal(BadRecord.UNREADABLE_FILE, path=repr(file), cause=cause) from None
    if len(data) > limits.RECORD_BYTES:
        raise Refusal(OverLimit.RECORD_TOO_LARGE)
    return data
