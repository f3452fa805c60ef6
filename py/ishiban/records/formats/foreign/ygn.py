"""A `.ygn` file: a set-up in brackets, then moves whose numbers follow the diagonals."""

import re

from ishiban.games.catalogue import game_named
from ishiban.games.hexagon import hexagon
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.markup import HEADER, YGN_START, Parts
from ishiban.records.formats.text.pgn import own_headers, read_record
from ishiban.records.model.draft import Draft, Partial
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT, Record

_RULES = ("yavalath", "yavalath-swap")
_CELL = r"(?<![a-z0-9])([a-z])([0-9]{1,2})(?![0-9])"
_NO_CELL = "z0"


def read_ygn(parts: Parts, rules: str | None) -> Record | None:
    """Read the parts of a `.ygn`, or raise Refusal. Return None if they are of another kind."""
    body = fold(parts.rest)
    if not (start := re.search(YGN_START, body)):
        return None
    above, below = body[: start.start()], body[start.end() :]
    named = own_headers(parts.headers, body)[0].get("Rules")
    if named not in (None, *_RULES):
        return None
    first, *others = [found[0] for found in re.finditer(_CELL, below)] or [""]
    empty = Draft(game_named(_RULES[0]), start[1]).positions[ROOT] == game_named(_RULES[0]).start
    swap = empty and others[:1] == [first]
    cells = iter(range(len(below)))
    off_board: list[str] = []

    def ours(found: re.Match[str]) -> str:
        if next(cells) == 1 and swap:
            return "swap"
        number = int(found[2]) - max(0, ord(found[1]) - ord("e"))
        if f"{found[1]}{number}" in hexagon(5).by_name:
            return f"{found[1]}{number}"
        off_board.append(found[0])
        return _NO_CELL

    assumed = rules if rules in _RULES and not swap else _RULES[swap]
    at = above.count(HEADER)
    headers = [*parts.headers[:at], ("Setup", start[1]), *parts.headers[at:]]
    if not named:
        headers.append(("Rules", assumed))
    moves = re.sub(_CELL, ours, below)
    try:
        return read_record(Parts(headers, parts.comments, f"{above}\n{HEADER}\n{moves}"), None)
    except Refusal as why:
        if why.details.get("text") != _NO_CELL:
            raise
        because = Refusal(BadMove.OFF_BOARD, cell=off_board[0])
        number = why.details["number"]
        bad = Refusal(BadRecord.BAD_MOVE, because=because, number=number, text=off_board[0])
        raise Partial(bad, why.record) if isinstance(why, Partial) else bad from None
