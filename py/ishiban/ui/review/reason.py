"""Why a move was a mistake, in a player's words and as marks on the board."""

from ishiban.games.game import Game, move_cells
from ishiban.games.position import Position
from ishiban.study.review.grades import Judgement
from ishiban.study.review.reasons import Crux, Way
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind

_MOST_MARKS = 9
"""A longer line is left to the replay."""
_FIGHTS = (Way.CROSSCUT, Way.FIGHT_LEFT, Way.FIGHT_LOST)


def crux_title(crux: Crux) -> Phrase:
    kind = "fight" if crux.way in _FIGHTS else "missed" if crux.missed else "allowed"
    return phrase(f"reason.title.{kind}")


def crux_told(game: Game, before: Position, fault: Judgement, crux: Crux) -> list[Phrase]:
    victim = Colour(before.colours[crux.victim])
    names, key = [game.cell_name(cell) for cell in crux.cells], f"reason.{crux.way.value}"
    if crux.way in _FIGHTS:
        answer, better = game.format(crux.line[0]), game.format(fault.better[0])
        rival = Colour(before.colours[before.seat_after(crux.victim)])
        return [
            phrase(key, colour=rival, first=names[0], last=names[-1], answer=answer, move=better)
        ]
    if _is_long(crux):
        return [phrase(f"reason.long.{crux.way.value}", colour=victim)]
    said = []
    if crux.line and crux.way is not Way.SWAP:
        how = "example" if not crux.forcing else "forcing" if crux.blocks else "line"
        said.append(phrase(f"reason.{how}", moves=" ".join(map(game.format, crux.line))))
    cells = names[0] if crux.way is Way.TRAP else ", ".join(names)
    return [*said, phrase(key, colour=victim, cells=cells, n=len(names))]


def _is_long(crux: Crux) -> bool:
    return len(crux.line) > _MOST_MARKS


def crux_cells(crux: Crux | None) -> tuple[int, ...]:
    return () if crux is None or _is_long(crux) else crux.cells


def fault_marks(game: Game, fault: Judgement, glyph: str, crux: Crux | None) -> tuple[Mark, ...]:
    """Mark the better move, the one played and the reason's line, but no cell twice.

    A move that gives way can still be seen: the one played is lit as the last.
    """
    wanted = [Mark(MarkKind.BEST, move, "!") for move in fault.better[:1]]
    wanted.append(Mark(MarkKind.MISTAKE, fault.move, glyph))
    for number, move in enumerate(crux.line if crux and not _is_long(crux) else (), 1):
        kind = MarkKind.FORCED if crux and move in crux.blocks else MarkKind.CANDIDATE
        wanted.append(Mark(kind, move, str(number) if len(move_cells(game, move)) == 1 else ""))
    marks, taken = [], set[int]()
    for mark in wanted:
        cells = move_cells(game, mark.move)
        if taken.isdisjoint(cells) and (cells or mark.kind is not MarkKind.CANDIDATE):
            marks.append(mark)
            taken.update(cells)
    return tuple(marks)
