"""The point of a proven win, in a player's words and as marks on the board."""

from ishiban.games.game import Game, move_cells
from ishiban.study.review.reasons import Crux, Way
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind

_MOST_MARKS = 9
"""A longer line is left to the replay."""


def crux_told(game: Game, colours: tuple[int, ...], crux: Crux) -> list[Phrase]:
    victim, names = Colour(colours[crux.victim]), [game.cell_name(cell) for cell in crux.cells]
    if crux.way is Way.CROSSCUT:
        return _crosscut_told(game, colours, crux, f"{names[0]}–{names[-1]}")
    if _is_long(crux):
        return [phrase(f"reason.long.{crux.way.value}", colour=victim)]
    said = []
    if crux.line and crux.way is not Way.SWAP:
        key = (
            "reason.example"
            if not crux.forcing
            else "reason.forcing"
            if crux.blocks
            else "reason.line"
        )
        said.append(phrase(key, moves=" ".join(map(game.format, crux.line))))
    cells = names[0] if crux.way is Way.TRAP else ", ".join(names)
    return [*said, phrase(f"reason.{crux.way.value}", colour=victim, cells=cells, n=len(names))]


def _crosscut_told(game: Game, colours: tuple[int, ...], crux: Crux, place: str) -> list[Phrase]:
    who = phrase("reason.both" if crux.resolvers else "reason.neither")
    if len(crux.resolvers) == 1:
        who = phrase("reason.only", colour=Colour(colours[crux.resolvers[0]]))
    said = [phrase("reason.crosscut", place=place), who]
    if crux.freed_by is not None:
        winner = Colour(colours[1 - crux.victim])
        said.append(phrase("reason.freed", move=game.format(crux.freed_by), colour=winner))
    return said


def _is_long(crux: Crux) -> bool:
    return crux.way is not Way.CROSSCUT and len(crux.line) > _MOST_MARKS


def crux_cells(crux: Crux) -> tuple[int, ...]:
    return () if _is_long(crux) else crux.cells


def crux_marks(game: Game, crux: Crux, taken: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Number the stones of the line; or point at the swap that frees the crosscut."""
    marks = [
        Mark(MarkKind.FORCED if move in crux.blocks else MarkKind.CANDIDATE, move, str(number))
        for number, move in enumerate(crux.line, 1)
        if len(move_cells(game, move)) == 1 and not _is_long(crux)
    ]
    marks += [] if crux.freed_by is None else [Mark(MarkKind.CANDIDATE, crux.freed_by)]
    return tuple(mark for mark in marks if all(mark.move != other.move for other in taken))
