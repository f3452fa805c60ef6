"""A finished review's account of each player: mistakes, the defeat, and wins that were missed."""

from collections import Counter
from functools import lru_cache

from ishiban.records.model.players import Kind, Player
from ishiban.study.review.grades import Grade, Report
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.board import stone_icon
from ishiban.ui.core.controls import sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import move_label, player_name
from ishiban.ui.core.routes import GOTO, OWN_PUZZLE
from ishiban.ui.core.words import Words
from ishiban.ui.review.commentary import blameless_defeat

_LONGEST_PUZZLE = 15


@lru_cache(maxsize=1)
def summary(inquiry: Inquiry, players: tuple[Player, ...], words: Words) -> Element | None:
    report, start, end = inquiry.report, inquiry.positions[0], inquiry.positions[-1]
    if report is None:
        return None
    rows = [
        h(
            "li",
            stone_icon(colour),
            h("b", h("span.unseen", f"{words.colour(colour)} "), player_name(players, seat, words)),
            _tally(report, seat, words),
            _defeat(inquiry, report, seat, words),
        )
        for seat, colour in enumerate(end.colours)
    ]
    return h(
        "div.stack",
        h("p.note.key", h("span.proven-key"), words("review.key")),
        h("ul.players", rows),
        _puzzles(inquiry, report, players, words),
        h("p.note", words("review.swapped")) if start.colours != end.colours else None,
    )


def _tally(report: Report, seat: int, words: Words) -> Element:
    counts = Counter(judgement.grade for judgement in report.judgements if judgement.seat == seat)
    kinds = [(grade.name.lower(), counts[grade]) for grade in Grade if counts[grade]]
    tallies = [h(f"span.fault.{kind}", words(f"review.count.{kind}", n=n)) for kind, n in kinds]
    accuracy, mark = report.accuracy(seat), None
    if accuracy is not None:
        mark = h("span.accuracy", words("review.accuracy", percent=round(100 * accuracy)))
    return h("span.tally", mark, tallies or h("span", words("review.no_faults")))


def _defeat(inquiry: Inquiry, report: Report, seat: int, words: Words) -> Element | None:
    defeats = dict(report.defeats)
    if seat not in defeats:
        return None
    decisive = defeats[seat]
    if decisive is None:
        return h("p.defeat", words.of(blameless_defeat(inquiry, report, seat)))
    game = inquiry.record.game
    move = move_label(game, decisive.move, words)
    key = "review.defeat.proven" if decisive.loses else "review.defeat.estimated"
    return h(
        "button.button.danger.defeat",
        words(key, n=decisive.ply, move=move),
        type="button",
        **sends(GOTO(decisive.ply)),
        data_decisive_move=decisive.ply,
        data_better_move=game.format(decisive.better[0]) if decisive.better else None,
    )


def _puzzles(
    inquiry: Inquiry, report: Report, players: tuple[Player, ...], words: Words
) -> Element | None:
    """Offer each win that a person missed against a single opponent."""
    offers = [
        h(
            "button.button",
            icon("puzzle"),
            words("review.puzzle", n=missed.ply),
            type="button",
            **sends(OWN_PUZZLE(f"{missed.ply - 1}:{missed.before.proof.plies}")),
        )
        for missed in report.judgements
        if missed.misses_win and players[missed.seat].kind is Kind.LOCAL
        if len(inquiry.positions[missed.ply - 1].live) == 2
        if missed.before.proof and missed.before.proof.plies <= _LONGEST_PUZZLE
    ]
    return h("div.missed", h("p.note", words("review.puzzles")), offers) if offers else None
