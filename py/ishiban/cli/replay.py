"""`ishiban replay`: the end of a record's main line, as JSON."""

import errno
import json
import os
import sys
from pathlib import Path

from ishiban.games.game import move_name
from ishiban.games.refusal import Reason, Refusal, excerpt
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.reader import read_any, read_xy
from ishiban.records.formats.saves import outcome
from ishiban.records.formats.text.results import stated_result
from ishiban.records.model import limits
from ishiban.records.model.reasons import BadRecord, OverLimit

FORMS = {"xy": read_xy}
"""The formats that their text does not tell."""

_MOST_BYTES = 2 * limits.SAVE_BYTES
"""The largest save, in UTF-16."""


class BadOutput(Reason):
    OUTPUT_FAILED = "cannot write to standard output: {cause}"


def run(file: str, rules: str | None, form: str | None = None) -> int:
    """Print where a record or link leads, or raise Refusal. The file `-` is standard input."""
    record = read_file(file, rules, form).record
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
    try:
        print(json.dumps(report), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails
        raise Refusal(BadOutput.OUTPUT_FAILED, cause=error.strerror or "") from None
    if stated := stated_result(record):
        note = (
            f'the record states the result "{excerpt(stated)}", but its moves do not end the game'
        )
        sys.stderr.write(f"ishiban: {note}\n")
    return 0


def read_file(file: str, rules: str | None, form: str | None = None) -> Opened:
    return (FORMS[form] if form else read_any)(read_text(file), rules)


def read_text(file: str) -> str:
    data = _read(file)
    try:
        return decode(data)
    except Refusal:
        if len(data) > limits.RECORD_BYTES:
            raise Refusal(OverLimit.RECORD_TOO_LARGE) from None
        raise


def _read(file: str) -> bytes:
    """Read no more than the limit, so that an endless stream is refused too."""
    if file.startswith(("#", "http://", "https://", "file://")) and "#" in file:
        return file.encode(errors="replace")
    try:
        if file == "-":
            if sys.stdin is None:
                raise OSError(errno.EBADF, "standard input is closed")
            data = sys.stdin.buffer.read(_MOST_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise Refusal(BadRecord.UNREADABLE_FILE, path=repr(file), cause=cause) from None
    if len(data) > _MOST_BYTES:
        raise Refusal(OverLimit.RECORD_TOO_LARGE)
    return data
