"""What the review says about a move and about a replayed line, on the screen and aloud."""

from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.descriptor import threats
from ishiban.study.review.grades import Judgement, Report
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.common.appraisal import percent, summed_up
from ishiban.ui.core.narration import move_named, move_told, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase

GLYPHS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def grade_name(report: Report, judgement: Judgement) -> str:
    """Name a move's grade as the locale files and the style sheet do, if it has one."""
    grade = report.grade_of(judgement)
    return grade.name.lower() if grade else ""


def kind_of(report: Report, judgement: Judgement) -> str:
    """Name what is most worth saying of a move, if anything."""
    if report.is_decisive(judgement):
        return "decisive"
    grade = grade_name(report, judgement)
    return "missed" if grade and judgement.misses_win else grade


def standing(inquiry: Inquiry, ply: int) -> Phrase:
    """Say how a position stands, in the colours that the players have there."""
    return summed_up(inquiry.record.game, inquiry.positions[ply], inquiry.findings[ply])


def remarks(inquiry: Inquiry, judgement: Judgement) -> list[Phrase]:
    """Say what a faulty move led to, and what was better."""
    game, proof = inquiry.record.game, judgement.before.proof
    missed = proof and judgement.misses_win and judgement.better
    said = []
    if judgement.concedes:
        said += [] if missed else [phrase("review.conceded", percent=percent(judgement.chances[0]))]
    elif decided := verdict(inquiry.positions[judgement.ply]):
        said.append(decided)
    elif judgement.after.lost(judgement.seat):
        said.append(phrase("review.then", proof=standing(inquiry, judgement.ply)))
    elif not missed:
        old, new = map(percent, judgement.chances)
        colour = Colour(inquiry.positions[judgement.ply - 1].colours[judgement.seat])
        said.append(phrase("review.drop", colour=colour, before=old, after=new))
    for move in judgement.better[:1]:
        key = (
            "missed" if missed else "longer" if judgement.before.lost(judgement.seat) else "better"
        )
        plies = proof.plies if proof else 0
        said.append(phrase(f"review.{key}", move=move_named(game, move), n=plies))
    return said


def outlook(inquiry: Inquiry, ply: int) -> Phrase:
    """Say how things stand after a move."""
    told = phrase("told.standing", standing=standing(inquiry, ply))
    return verdict(inquiry.positions[ply]) or told


def defeat_told(inquiry: Inquiry, report: Report, seat: int) -> Phrase | None:
    """Say how a game was lost, unless it was by one move."""
    colour, turning_point = Colour(inquiry.positions[-1].colours[seat]), report.defeats[seat]
    if turning_point:
        return phrase("review.slid", colour=colour) if report.by_degrees(turning_point) else None
    if report.proven_from(seat) == 0:
        return phrase("review.lost_from_start", colour=colour)
    behind = not report.was_playable(seat) and any(j.seat == seat for j in report.judgements)
    return phrase("review.behind" if behind else "review.no_single_move", colour=colour)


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
