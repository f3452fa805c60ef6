"""What the review says about a move and about a replayed line, on the screen and aloud."""

from dataclasses import replace
from functools import lru_cache

from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.descriptor import threats
from ishiban.study.review.grades import Judgement, Report
from ishiban.study.review.inquiry import Inquiry
from ishiban.study.review.reasons import Crux, crux_of
from ishiban.ui.common.appraisal import percent, summed_up
from ishiban.ui.core.narration import move_named, move_told, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase


def kind_of(report: Report, judgement: Judgement) -> str:
    """Name what is wrong with a move, as the locale files and the style sheet do, if anything."""
    if any(judgement is decisive for decisive in report.decisive):
        return "decisive"
    return judgement.grade.name.lower() if judgement.grade else ""


def faults_so_far(inquiry: Inquiry) -> list[tuple[Judgement, str]]:
    """A checked fault shows at once, but none is called decisive until the review is done."""
    if report := inquiry.report:
        return [(fault, kind_of(report, fault)) for fault in report.faults]
    faults = inquiry.provisional.faults if inquiry.provisional else ()
    return [(fault, fault.grade.name.lower()) for fault in faults if fault.grade]


def standing(inquiry: Inquiry, ply: int) -> Phrase | None:
    """Say how a position stands. Players bear the colours that they ended with, as in the graph."""
    found = inquiry.findings[ply]
    shown = replace(inquiry.positions[ply], colours=inquiry.positions[-1].colours)
    return summed_up(shown, found) if found else None


def remarks(inquiry: Inquiry, judgement: Judgement) -> list[Phrase]:
    """Say what a faulty move led to, and what was better."""
    game, missed = inquiry.record.game, judgement.before.proof
    said = []
    if judgement.concedes:
        said += [] if judgement.misses_win else [phrase("review.conceded")]
    elif decided := verdict(inquiry.positions[judgement.ply]):
        said.append(decided)
    elif judgement.loses:
        said.append(phrase("review.then", proof=standing(inquiry, judgement.ply) or ""))
    elif not (judgement.misses_win and judgement.better):
        old, new = map(percent, judgement.chances)
        colour = Colour(inquiry.positions[-1].colours[judgement.seat])
        said.append(phrase("review.drop", colour=colour, before=old, after=new))
    for move in judgement.better[:1]:
        if missed and judgement.misses_win:
            said.append(phrase("review.missed", move=move_named(game, move), n=missed.plies))
        else:
            said.append(phrase("review.better", move=move_named(game, move)))
    return said


def outlook(inquiry: Inquiry, ply: int) -> Phrase:
    """Say how things stand after a move."""
    told = phrase("told.standing", standing=standing(inquiry, ply) or "")
    return verdict(inquiry.positions[ply]) or told


def blameless_defeat(inquiry: Inquiry, report: Report, seat: int) -> Phrase:
    key = "review.lost_from_start" if report.lost_from_start(seat) else "review.no_single_move"
    return phrase(key, colour=Colour(inquiry.positions[-1].colours[seat]))


@lru_cache(maxsize=2)
def crux_at(inquiry: Inquiry, ply: int) -> tuple[Crux, bool] | None:
    """Return the point of the win that a move allowed or missed, and whether it was missed."""
    report, game = inquiry.report, inquiry.record.game
    if report is None or not ply or not kind_of(report, fault := report.judgements[ply - 1]):
        return None
    found = []
    if fault.loses and not (fault.fatal or fault.after.unguided):
        found += [
            (crux_of(game, inquiry.positions[ply], fault.after.line, None, fault.seat), False)
        ]
    if fault.misses_win and fault.better:
        found += [(crux_of(game, inquiry.positions[ply - 1], fault.better, fault.seat), True)]
    cruxes = [(crux, missed) for crux, missed in found if crux]
    return min(cruxes, key=lambda each: len(each[0].line), default=None)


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
