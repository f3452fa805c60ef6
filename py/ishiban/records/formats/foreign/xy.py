"""A move a line, as two digits from 0: the place in the row, then the row. `74` is `e8`."""

import re
from itertools import dropwhile

from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.doubts import BadImport
from ishiban.records.formats.foreign.replayed import Replayed
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import Record

_MOVE = r"[^\w-]*+([0-9])[ ,;]*+([0-9])\W*+"
# A title has a word or a date in it. A line of a few digits may be a mistyped move.
_TITLE = r"[^\W0-9]{2}|[^\W\x00-\x7f]|[0-9]{4}[-/.]|[-/.][0-9]{4}"


def read_xy(text: str, rules: str | None) -> Record:
    lines = [line.strip() for line in text.split("\n") if re.search(r"\w", line)]
    moves = list(dropwhile(lambda line: re.search(_TITLE, line), lines))
    if lines and not moves:
        raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(lines[-1]))
    if not moves:
        raise Refusal(BadRecord.RECORD_EMPTY)
    replayed = Replayed(rules or "yavalath", len(moves))
    if replayed.game.family != "yavalath":
        raise Refusal(BadImport.OTHER_GAME, program="xy", text=replayed.game.name)
    rows = replayed.game.rows
    for line in moves:
        with replayed.reading(line):
            if not (found := re.fullmatch(_MOVE, line)):
                raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(line))
            place, row = int(found[1]), int(found[2])
            if row >= len(rows) or place >= len(rows[row]):
                raise Refusal(BadMove.OFF_BOARD, cell=found[1] + found[2])
            replayed.play(rows[row][place])
    return replayed.draft.record()
