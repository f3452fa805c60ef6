"""Making a puzzle of any position: the engine proves a win, or says why there is no puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import Record
from ishiban.study.teaching.composed import composed_id
from ishiban.ui.common.layout import link_field
from ishiban.ui.common.links import link_to
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button, dialog, meter
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.matches import in_hand, line_to
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import PUZZLE
from ishiban.ui.core.state import Dialog, Part, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.embedding import code_field

COMPOSE = Action("compose", 0)
"""Open the dialog on a node of the game in hand."""

_LONGEST_WIN = 21
_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Composing(Dialog):
    record: Record
    """The line to the position."""
    cleared: int = 0
    finding: Phrase | None = None
    puzzle_id: str = ""


@dataclass(frozen=True, slots=True)
class Composer(Part):
    """Asks the engine on the dialog's behalf."""

    def jobs(self, state: State) -> Iterable[Job]:
        shown = state.dialog
        if not isinstance(shown, Composing) or shown.finding:
            return ()
        record, end = shown.record, shown.record.end()
        request = Request(0, record.game.name, record.setup, record.moves_to(end), book=False)
        seat = record[end].position.seat
        exact = replace(request, within=_LONGEST_WIN, attacker=seat, seconds=_SECONDS)
        return [Job(exact, Priority.MOVE)]

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        shown = state.dialog
        assert isinstance(shown, Composing)
        shown = (
            _concluded(shown, answer) if answer.final else replace(shown, cleared=answer.cleared)
        )
        return replace(state, dialog=shown)


def _concluded(shown: Composing, answer: Answer) -> Composing:
    position = shown.record[shown.record.end()].position
    colour = Colour(position.colours[position.seat or 0])
    if answer.proof is None or answer.proof.winner != position.seat:
        return replace(shown, finding=phrase("compose.none", colour=colour, n=answer.cleared))
    solution = answer.lines[0].moves
    try:
        puzzle_id = composed_id(shown.record, solution)
    except Refusal:
        return replace(shown, finding=phrase("compose.too_deep", colour=colour))
    found = phrase("compose.found", colour=colour, n=len(solution))
    return replace(shown, finding=found, puzzle_id=puzzle_id)


@COMPOSE.anywhere
def _compose(state: State, node: int) -> State:
    record = in_hand(state).record
    finding = phrase("compose.over") if record[node].position.over else None
    shown = Composing(line_to(record, node), finding=finding)
    return replace(state.keeping(Composer()), dialog=shown)


@view_of(Composing)
def composing_view(state: State, shown: Composing, words: Words) -> Element:
    waiting = words("engine.failed" if state.engine == "failed" else "compose.searching")
    searching = not shown.finding and state.engine != "failed"
    return dialog(
        words("compose.title"),
        words("common.close"),
        h("p", words.of(shown.finding or waiting), role="status"),
        meter(shown.cleared / _LONGEST_WIN, waiting) if searching else None,
        _ways_to_share(state, shown.puzzle_id, words) if shown.puzzle_id else None,
    )


def _ways_to_share(state: State, puzzle_id: str, words: Words) -> Child:
    link = link_to(state.device, f"puzzle={puzzle_id}")
    code = code_field(replace(link, reachable=True), words("compose.frame"), words)
    return (
        h("section.stack", h("h3", words("puzzle.link")), link_field(link, words)),
        h("section.stack", h("h3", words("embedding.code")), code),
        button(words("compose.try"), PUZZLE(puzzle_id), symbol="puzzle"),
    )
