"""The chances through a game, as bands in the players' colours, one on top of the other."""

from collections.abc import Sequence
from functools import lru_cache

from ishiban.games.position import COLOUR_NAMES
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Judgement, Report
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.core.controls import sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import GOTO
from ishiban.ui.core.words import Words
from ishiban.ui.review.commentary import grade_name


def graph(inquiry: Inquiry, shown: int, words: Words) -> Element:
    """A click goes to a move. The keyboard has the move list for that."""
    plies, report = max(1, len(inquiry.moves)), inquiry.report
    x = f"{shown / plies:.2%}"
    return h(
        "div.graph",
        h(
            "svg.diagram",
            _bands(inquiry.findings, inquiry.positions[-1].colours),
            h("line.even", x2="100%", y1="50%", y2="50%"),
            h("g", [_proof(ply / plies) for ply in proofs(report).values()] if report else None),
            h("line.shown", x1=x, x2=x, y2="100%"),
            h("g", [_moment(report, each, plies) for each in report.moments] if report else None),
            _targets(len(inquiry.moves)),
            role="img",
            aria_label=words("review.graph"),
        ),
    )


def proofs(report: Report) -> dict[int, int]:
    """By seat, the move after which its loss is proven. That the game has ended is no proof."""
    plies = {seat: report.proven_from(seat) for seat in report.losers}
    return {seat: n for seat, n in plies.items() if n is not None and n < len(report.judgements)}


def _bands(findings: Sequence[Finding], colours: tuple[int, ...]) -> Element:
    """Each band runs down to the bottom, and the next is painted over it."""
    bands = []
    for seat in reversed(range(len(colours)) if findings else ()):
        tops = (f"L{ply} {1 - sum(f.chances[: seat + 1]):.3f}" for ply, f in enumerate(findings))
        bands.append(h(f"path.band.{COLOUR_NAMES[colours[seat]]}", d=f"M0 1{''.join(tops)}V1z"))
    box = f"0 0 {max(1, len(findings) - 1)} 1"
    return h("svg", bands, viewBox=box, preserveAspectRatio="none")


def _proof(share: float) -> Element:
    x = f"{share:.2%}"
    return h(
        "g.proven",
        h("line", x1=x, x2=x, y2="100%"),
        h("line.under", x1=x, x2="100%", y1="100%", y2="100%"),
    )


def _moment(report: Report, moment: Judgement, plies: int) -> Element:
    """The dot sits on an edge of the mover's band. A turning point's is the largest."""
    height = sum(moment.after.chances[: max(1, moment.seat)])
    return h(
        f"circle.fault.{grade_name(report, moment)}",
        cx=f"{moment.ply / plies:.2%}",
        cy=f"{1 - height:.2%}",
        r=7.5 if report.is_decisive(moment) else 4.5,
    )


@lru_cache(maxsize=1)
def _targets(moves: int) -> Element:
    """There is one for each move, so they are not made again at each step."""
    width = 1 / max(1, moves)
    return h(
        "g.targets",
        (
            h(
                "rect",
                x=f"{max(0, ply - 0.5) * width:.2%}",
                width=f"{width if 0 < ply < moves else width / 2:.2%}",
                height="100%",
                **sends(GOTO(ply)),
            )
            for ply in range(moves + 1)
        ),
    )
