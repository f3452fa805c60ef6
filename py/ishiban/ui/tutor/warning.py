"""What would follow a blunder, in words and on the board. The better move is left to be found."""

from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.review.grades import Judgement
from ishiban.study.review.reasons import Crux, crux_of
from ishiban.ui.common.appraisal import percent
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.narration import move_named, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind

_MOST_MARKS = 7
"""Of a longer line, only the start is shown."""


def warning_of(record: Record, node: int, fault: Judgement) -> Advice:
    game, after, line = record.game, record[node].position, fault.after.line
    loses = fault.fatal or fault.after.lost(fault.seat)
    kind = "loses" if loses else "misses" if fault.misses_win else "costs"
    title = phrase(f"tutor.title.{kind}", move=move_named(game, fault.move))
    if ending := verdict(after):
        return Advice((ending, phrase("tutor.avoidable")), title=title, stops=True)
    crux = crux_of(game, after, line, None, fault.seat) if fault.loses else None
    follow = _numbered(crux)[:_MOST_MARKS] if crux else (Mark(MarkKind.BEST, line[0], "1"),)
    marks = (Mark(MarkKind.MISTAKE, fault.move), *follow)
    if crux and len(crux.line) <= _MOST_MARKS:
        return Advice((_cornered(game, crux),), crux.cells, marks, title, stops=True)
    return Advice((_answered(game, after, fault),), (), marks, title, stops=True)


def _cornered(game: Game, crux: Crux) -> Phrase:
    names = [game.cell_name(cell) for cell in crux.cells]
    moves = " ".join(map(game.format, crux.line))
    return phrase(
        f"tutor.{crux.way.value}", moves=moves, cell=names[0], cells=", ".join(names), n=len(names)
    )


def _numbered(crux: Crux) -> tuple[Mark, ...]:
    return tuple(
        Mark(MarkKind.FORCED if move in crux.blocks else MarkKind.BEST, move, str(number))
        for number, move in enumerate(crux.line, 1)
    )


def _answered(game: Game, after: Position, fault: Judgement) -> Phrase:
    answer, (old, new) = fault.after.line[0], map(percent, fault.chances)
    if play(game, after, answer).winner == after.seat:
        outcome = "at_once"
    elif fault.after.lost(fault.seat):
        outcome = "by_force"
    else:
        outcome = "let_go" if fault.misses_win else "drop"
    colour, move = Colour(after.colours[after.seat or 0]), move_named(game, answer)
    return phrase(f"tutor.{outcome}", colour=colour, move=move, before=old, after=new)
