"""What the review says about a move and about a replayed line, on the screen and aloud."""

from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.records.record import Record
from ishiban.study.aids import threats
from ishiban.study.grades import Judgement, Report
from ishiban.ui.common.appraisal import percent, summed_up
from ishiban.ui.core.narration import move_named, move_told, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase


def kind_of(report: Report, judgement: Judgement) -> str:
    """Name what is wrong with a move, as the locale files and the style sheet do, if anything."""
    if any(judgement is decisive for decisive in report.decisive):
        return "decisive"
    return judgement.grade.name.lower() if judgement.grade else ""


def remarks(game: Game, judgement: Judgement, before: Position, after: Position) -> list[Phrase]:
    """Say what a faulty move led to, and what was better."""
    seat, missed = judgement.seat, judgement.before.proof
    said = []
    if judgement.concedes:
        said += [] if judgement.misses_win else [phrase("review.conceded")]
    elif decided := verdict(after):
        said.append(decided)
    elif judgement.loses:
        said.append(phrase("review.then", proof=summed_up(after, judgement.after)))
    elif not (judgement.misses_win and judgement.better):
        old, new = (percent(f.chances[seat]) for f in (judgement.before, judgement.after))
        colour = Colour(before.colours[seat])
        said.append(phrase("review.drop", colour=colour, before=old, after=new))
    for move in judgement.better[:1]:
        if missed and judgement.misses_win:
            said.append(phrase("review.missed", move=move_named(game, move), n=missed.plies))
        else:
            said.append(phrase("review.better", move=move_named(game, move)))
    return said


def outlook(judgement: Judgement, after: Position) -> Phrase:
    """Say how things stand after a move."""
    return verdict(after) or phrase("told.standing", standing=summed_up(after, judgement.after))


def is_forced(record: Record, node: int) -> bool:
    """Say whether a move blocks a win that would otherwise come at once."""
    here = record[node]
    return here.move in threats(record.game, record[here.parent].position)


def step_told(record: Record, node: int) -> list[Phrase]:
    """Tell one move of a replayed line: a forced block, a threat, or how it ends."""
    game, here = record.game, record[node]
    before = record[here.parent].position
    colour, name = Colour(before.colours[before.seat or 0]), move_name(game, here.move)
    first = move_told(game, before, here.move)
    if is_forced(record, node):
        first = phrase("review.forced", colour=colour, move=name)
    then = verdict(here.position)
    if then is None and (cells := threats(game, here.position)):
        names = ", ".join(map(game.cell_name, cells))
        trapped = fatal_block(game, here.position) is not None
        then = phrase("review.trap" if trapped else "review.threat", cells=names)
    return [said for said in (first, then) if said]


def fatal_block(game: Game, position: Position) -> int | None:
    """Return the one cell that the mover must block, if a stone there is a losing row."""
    cells = threats(game, position)
    if len(cells) != 1 or position.seat in play(game, position, cells[0]).live:
        return None
    return cells[0]
