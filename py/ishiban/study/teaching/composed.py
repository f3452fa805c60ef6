"""A puzzle of someone's own. Its id is a `g1` link: the game, then the win, viewed between."""

from collections.abc import Sequence

from ishiban.games.refusal import Reason, Refusal
from ishiban.records.formats.links.shared import read_shared, shared_fragment
from ishiban.records.model.record import ROOT, Record

_LONGEST_BUILT_IN_ID = 7


class BadPuzzle(Reason):
    PUZZLE_UNWON = "the puzzle's moves do not end in a win for the player who begins"


def composed_id(record: Record, solution: Sequence[int]) -> str:
    """Name the puzzle at the end of a record's main line, or raise Refusal."""
    start = record.end()
    whole, _ = record.extended(start, solution)
    _check(whole, start)
    return shared_fragment(whole, start)


def is_composed(puzzle_id: str) -> bool:
    return puzzle_id.startswith("g1") and len(puzzle_id) > _LONGEST_BUILT_IN_ID


def read_composed(puzzle_id: str) -> tuple[Record, tuple[int, ...]]:
    """Return the game up to the puzzle, and the solution; or raise Refusal."""
    opened = read_shared(puzzle_id)
    whole, ply = opened.record, opened.record[opened.node].ply
    _check(whole, opened.node)
    moves = whole.main_line
    return Record.new(whole.game, whole[ROOT].position).extended(ROOT, moves[:ply])[0], moves[ply:]


def _check(whole: Record, start: int) -> None:
    seat = whole[start].position.seat
    solution = whole.main_line[whole[start].ply :]
    if seat is None or whole[whole.end()].position.winner != seat or min(solution) < 0:
        raise Refusal(BadPuzzle.PUZZLE_UNWON)
