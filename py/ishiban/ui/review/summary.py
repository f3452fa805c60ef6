"""A finished review's account of each player: the turning point, key moments and the tally."""

from collections import Counter

from ishiban.records.model.players import Player
from ishiban.study.review.grades import Grade, Judgement, Report
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.board import stone_icon
from ishiban.ui.core.controls import sends
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, player_name
from ishiban.ui.core.words import Words
from ishiban.ui.review.commentary import defeat_told, grade_name, kind_of
from ishiban.ui.review.graph import proofs
from ishiban.ui.review.state import MOMENT


def summary(inquiry: Inquiry, players: tuple[Player, ...], shown: int, words: Words) -> Child:
    report, start, end = inquiry.report, inquiry.positions[0], inquiry.positions[-1]
    if report is None:
        return None
    rows = [
        h(
            "li",
            stone_icon(colour),
            h("b", h("span.unseen", f"{words.colour(colour)} "), player_name(players, seat, words)),
            _tally(report, seat, words),
            _moments(inquiry, report, seat, shown, words),
        )
        for seat, colour in enumerate(end.colours)
    ]
    proven = [
        words(
            "review.proven_from" if n else "review.proven",
            colour=words.colour(end.colours[seat]),
            n=n,
        )
        for seat, n in proofs(report).items()
    ]
    return h(
        "div.stack",
        h("p.note.key", h("span.proven-key"), words.joined(*proven)) if proven else None,
        h("ul.players", rows),
        h("p.note", words("review.swapped")) if start.colours != end.colours else None,
    )


def _tally(report: Report, seat: int, words: Words) -> Element:
    counts = Counter(report.grade_of(fault) for fault in report.faults if fault.seat == seat)
    kinds = [(grade.name.lower(), counts[grade]) for grade in Grade if counts[grade]]
    tallies = [h(f"span.fault.{kind}", words(f"review.count.{kind}", n=n)) for kind, n in kinds]
    accuracy, mark = report.accuracy(seat), None
    if accuracy is not None:
        mark = h("span.accuracy", words("review.accuracy", percent=round(100 * accuracy)))
    return h("span.tally", mark, tallies or h("span", words("review.no_faults")))


def _moments(inquiry: Inquiry, report: Report, seat: int, shown: int, words: Words) -> Child:
    turning_point = report.defeats.get(seat)
    told = defeat_told(inquiry, report, seat) if seat in report.losers else None
    others = [each for each in report.moments if each.seat == seat and each is not turning_point]
    return (
        _moment(inquiry, report, turning_point, shown, words) if turning_point else None,
        h("p.defeat", words.of(told)) if told else None,
        [_moment(inquiry, report, each, shown, words) for each in others],
    )


def _moment(
    inquiry: Inquiry, report: Report, moment: Judgement, shown: int, words: Words
) -> Element:
    game, decisive = inquiry.record.game, report.is_decisive(moment)
    kind = kind_of(report, moment)
    return h(
        f"button.button.moment.fault.{grade_name(report, moment)}" + ".defeat" * decisive,
        words(f"review.moment.{kind}", n=moment.ply, move=move_label(game, moment.move, words)),
        type="button",
        **sends(MOMENT(moment.ply)),
        aria_current="step" if moment.ply == shown else None,
        data_key_move=moment.ply,
        data_decisive_move=moment.ply if decisive else None,
        data_better_move=game.format(moment.better[0]) if moment.better else None,
    )
