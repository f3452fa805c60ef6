"""The review's searches of a game in play, made while a person thinks. Nothing of them is shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from ishiban.engine.messages import Answer, Request
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.study.review.course import Searched
from ishiban.study.review.inquiry import judged
from ishiban.ui.board import BoardState
from ishiban.ui.core.jobs import LOOK_AHEAD, Job, Priority
from ishiban.ui.core.playing import in_play
from ishiban.ui.core.state import Part, State


@dataclass(frozen=True, slots=True)
class Ahead(Part):
    match_id: str = ""
    searched: Searched = field(default_factory=dict)
    done: tuple[int, ...] = ()
    """The moves that have had their searches."""
    wanted: Request | None = None

    def jobs(self, state: State) -> Iterator[Job]:
        """One at a time, and none that could spoil the tree of an opponent that has pondered.

        None runs while a move is half made, as it would slow the drawing of that move.
        """
        board = state[BoardState]
        moving = board.selection is not None or board.pending is not None
        pondered = any(
            job.priority is Priority.PONDER and search.done
            for (_, job), search in state.searches.items()
        )
        if self.wanted and _thinking(state) and not (pondered or moving):
            yield Job(self.wanted, Priority.AHEAD)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        searched = {**self.searched, job.request: answer}
        return state.keeping(replace(self, searched=searched, wanted=None))

    def settled(self, before: State, state: State) -> State:
        match, ahead = _thinking(state), state[Ahead]
        if match is None:
            return state
        if match.id != ahead.match_id:
            ahead = Ahead(match.id)
        elif ahead.wanted:
            return state
        ahead = ahead._advanced(match)
        return state if ahead == state.parts.get(Ahead) else state.keeping(ahead)

    def _advanced(self, match: Match) -> "Ahead":
        """Find the first move that still lacks a search."""
        record = match.record
        line = record.path_to(record.end())
        moves = record.moves_to(line[-1])
        pairs = zip(moves, self.done, strict=False)  # Moves may have been taken back.
        done = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        for ply in range(done, len(moves)):
            verdict = judged(record, line[ply], moves[ply], self.searched)
            if isinstance(verdict, tuple):
                return replace(self, done=moves[:ply], wanted=verdict[0])
        return replace(self, done=moves)


@LOOK_AHEAD.provide
def _begin(before: State, state: State) -> State:
    return state if Ahead in state.parts else Ahead().settled(before, state)


def _thinking(state: State) -> Match | None:
    """Return the game on show if a person at this device has the move."""
    match = in_play(state)
    if not (match and state.visible and state.screen.plays) or match.has(Kind.REMOTE):
        return None
    return match if match.on_turn and match.on_turn.kind is Kind.LOCAL else None
