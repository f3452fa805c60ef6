"""What a newcomer to Yavalath is shown, each the first time that it matters."""

from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.descriptor import threats
from ishiban.study.games.yavalath.facts import Prospects, prospects
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.scene import Mark, MarkKind


def _own(game: Yavalath, position: Position) -> Prospects:
    colour = position.colours[position.seat or 0]
    return next(side for side in prospects(game, position) if side.colour == colour)


def _row(
    game: Yavalath, position: Position, key: str, kind: MarkKind, colour: int, *cells: int
) -> Advice:
    """Mark some cells, and light the rows that a colour's stone would make there."""
    rows = {stone for cell in cells for stone in game.longest_row(position.stones, cell, colour)}
    names = ", ".join(map(game.cell_name, cells))
    said = phrase(key, colour=Colour(colour), cells=names, win=game.win, lose=game.win - 1)
    return Advice((said,), tuple(sorted(rows - {*cells})), tuple(Mark(kind, c) for c in cells))


def _win(game: Yavalath, position: Position) -> Advice | None:
    own = _own(game, position)
    if not own.wins:
        return None
    return _row(game, position, "tip.yavalath.win", MarkKind.BEST, own.colour, own.wins[0])


def _threat(game: Yavalath, position: Position) -> Advice | None:
    cells = threats(game, position)
    if len(cells) != 1 or cells[0] in _own(game, position).mines:
        return None
    rival = position.colours[position.seat_after(position.seat or 0)]
    return _row(game, position, "tip.yavalath.threat", MarkKind.FORCED, rival, *cells)


def _trap(game: Yavalath, position: Position) -> Advice | None:
    own = _own(game, position)
    if not (cells := [cell for cell in threats(game, position) if cell in own.mines]):
        return None
    return _row(game, position, "tip.yavalath.trap", MarkKind.MISTAKE, own.colour, cells[0])


def _losing_row(game: Yavalath, position: Position) -> Advice | None:
    own = _own(game, position)
    if not own.mines or own.wins or threats(game, position):
        return None
    return _row(game, position, "tip.yavalath.row", MarkKind.MISTAKE, own.colour, *own.mines[:4])


def _goal(game: Yavalath, _: Position) -> Advice:
    return Advice((phrase("tip.yavalath.goal", win=game.win, lose=game.win - 1),))


TIPS = {"win": _win, "threat": _threat, "trap": _trap, "row": _losing_row, "goal": _goal}
