"""The chances through a game, as bands in the players' colours, one on top of the other."""

from functools import lru_cache
from itertools import groupby

from ishiban.games.position import COLOUR_NAMES
from ishiban.study.review.grades import Judgement
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.core.controls import sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import GOTO
from ishiban.ui.core.words import Words
from ishiban.ui.review.commentary import faults_so_far


def graph(inquiry: Inquiry, shown: int, words: Words) -> Element:
    """A click goes to a move. The keyboard has the move list for that."""
    x = _across(inquiry, shown)
    return h(
        "div.graph",
        h(
            "svg.diagram",
            _bands(inquiry),
            h("line.even", x2="100%", y1="50%", y2="50%"),
            _proofs(inquiry),
            h("line.shown", x1=x, x2=x, y2="100%"),
            _faults(inquiry),
            _targets(len(inquiry.moves)),
            role="img",
            aria_label=words("review.graph"),
        ),
    )


def _across(inquiry: Inquiry, ply: float) -> str:
    return _share(ply / max(1, len(inquiry.moves)))


def _share(share: float) -> str:
    return f"{100 * share:.2f}%"


@lru_cache(maxsize=1)
def _bands(inquiry: Inquiry) -> Element:
    """Each band runs down to the bottom, and the next is painted over it."""
    known = [(ply, found.chances) for ply, found in enumerate(inquiry.findings) if found]
    colours, bands = inquiry.positions[-1].colours, []
    for seat in reversed(range(len(colours)) if known else ()):
        tops = "".join(f"L{ply} {1 - sum(chances[: seat + 1]):.3f}" for ply, chances in known)
        outline = f"M{known[0][0]} 1{tops}V1z"
        bands.append(h(f"path.band.{COLOUR_NAMES[colours[seat]]}", d=outline))
    box = f"0 0 {max(1, len(inquiry.moves))} 1"
    return h("svg", bands, viewBox=box, preserveAspectRatio="none")


@lru_cache(maxsize=1)
def _proofs(inquiry: Inquiry) -> Element:
    """Underline each stretch in which the winner is proven."""
    settled = [bool(f and f.proof and f.proof.winner is not None) for f in inquiry.findings]
    last, lines = len(inquiry.moves), []
    for holds, run in groupby(range(len(settled)), settled.__getitem__):
        if holds:
            plies = list(run)
            left, right = max(0, plies[0] - 0.25), min(plies[-1] + 0.25, last)
            x1, x2 = _across(inquiry, left), _across(inquiry, right)
            lines.append(h("line.proven", x1=x1, x2=x2, y1="100%", y2="100%"))
    return h("g", lines)


@lru_cache(maxsize=1)
def _faults(inquiry: Inquiry) -> Element:
    return h("g", [_fault(inquiry, *each) for each in faults_so_far(inquiry)])


def _fault(inquiry: Inquiry, fault: Judgement, kind: str) -> Element:
    """The dot sits on an edge of the mover's band."""
    height = sum(fault.after.chances[: max(1, fault.seat)])
    radius = {"decisive": 7, "blunder": 5.5, "mistake": 4.5, "inaccuracy": 3.5}[kind]
    return h(
        f"circle.fault.{kind}", cx=_across(inquiry, fault.ply), cy=_share(1 - height), r=radius
    )


@lru_cache(maxsize=1)
def _targets(moves: int) -> Element:
    width = 1 / max(1, moves)
    return h(
        "g.targets",
        (
            h(
                "rect",
                x=_share(max(0, ply - 0.5) * width),
                width=_share(width if 0 < ply < moves else width / 2),
                height="100%",
                **sends(GOTO(ply)),
            )
            for ply in range(moves + 1)
        ),
    )
