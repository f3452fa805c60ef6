"""The review of a board's moves."""

from collections.abc import Callable
from dataclasses import dataclass

from ishiban.door.analysing import solve
from ishiban.door.board import Board, checked
from ishiban.games.game import move_name
from ishiban.study.review.inquiry import Inquiry


@dataclass(frozen=True, slots=True)
class Moment:
    number: int
    """The move's number, counted from 1."""
    seat: int
    played: str
    better: str | None
    """None only for a resignation out of turn."""
    before: float
    after: float
    """The mover's chances, from 0 to 1."""
    decisive: bool
    """It is the seat's turning point."""


@dataclass(frozen=True, slots=True)
class Review:
    moments: list[Moment]
    """In the order of the game."""
    chances: list[tuple[float, ...]]
    """Each seat's, at the start and after each move."""


def review(board: Board, progress: Callable[[float], object] | None = None) -> Review:
    """Find what the page's review finds. `progress` hears the share done after each search."""
    if progress is not None and not callable(progress):
        raise ValueError("progress must be a function")
    game = checked("the board", board, Board).game
    for inquiry in Inquiry.of(board.record()).steps(solve):
        if progress:
            progress(inquiry.progress)
    report = inquiry.report
    assert report is not None
    moments = [
        Moment(
            moment.ply,
            moment.seat,
            move_name(game, moment.move),
            move_name(game, moment.better[0]) if moment.better else None,
            *moment.chances,
            report.is_decisive(moment),
        )
        for moment in report.moments
    ]
    return Review(moments, [found.chances for found in inquiry.findings])
