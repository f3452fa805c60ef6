"""Drawing marks on the analysis board: the actions, and the tools for them."""

from dataclasses import dataclass, replace

from ishiban.records.model.marks import Ink, Mark, Shape, toggled
from ishiban.ui.analysis.pen import TOOLS, Pen
from ishiban.ui.analysis.state import Explorer, marked
from ishiban.ui.board import BoardState
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Point
from ishiban.ui.board.sketch import NUMBERS, drawn, marks_told
from ishiban.ui.board.table import Table
from ishiban.ui.common.layout import status
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import button, choices, sends, switch
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.events import News
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.routes import UNDO
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.api import Sharing

MARKING = Action("marking", None)
TOOL = Action("mark-tool", "")
INK = Action("mark-ink", Field())
NUMBERING = Action("mark-numbers", Field())
CLEAR = Action("clear-marks", None)


@dataclass(frozen=True, slots=True)
class Sketched(News):
    """A pointer draws from one place in the board's window to another, and at last lets go."""

    start: Point
    at: Point
    ink: Ink | None
    """That of the right button. None is a drag with the arrow tool."""
    dropped: bool

    def applied(self, state: State) -> State:
        screen, scene, board = state.screen, state.scene, state[BoardState]
        if not isinstance(screen, Explorer) or scene is None:
            return state
        pen = screen.pen or Pen()
        table = Table(scene, state.settings, surface_of(scene.game.name, state.settings.turned))
        tail, head = (table.cell_at(board, place) for place in (self.start, self.at))
        ink = self.ink if self.ink not in (None, Ink.GREEN) else pen.ink
        assert ink is not None
        mark = None
        if (
            tail is not None
            and head is not None
            and (self.ink or (tail != head and not board.camera))
        ):
            arrow = Mark(Shape.ARROW, (tail, head), ink)
            mark = Mark(Shape.CIRCLE, (tail,), ink) if tail == head else arrow
        if mark and self.dropped:
            screen = replace(screen, pen=screen.pen and replace(pen, tail=None), unfinished=None)
            return marked(state, screen, toggled(in_hand(state).record[screen.node].marks, mark))
        return (
            state if mark == screen.unfinished else state.showing(replace(screen, unfinished=mark))
        )


@MARKING.on(Explorer)
def _marking(state: State, screen: Explorer, _: None) -> State:
    state = state.keeping(Sharing()).showing(replace(screen, pen=None if screen.pen else Pen()))
    return state.asking(Focus(".board-surface"))


@TOOL.on(Explorer)
def _tool(state: State, screen: Explorer, tool: str) -> State:
    return state.showing(replace(screen, pen=Pen(tool, (screen.pen or Pen()).ink)))


@INK.on(Explorer)
def _ink(state: State, screen: Explorer, field: Field) -> State:
    return state.showing(replace(screen, pen=replace(screen.pen or Pen(), ink=Ink(field.value))))


@NUMBERING.on(Explorer)
def _numbering(state: State, screen: Explorer, _: Field) -> State:
    return marked(state, screen, toggled(in_hand(state).record[screen.node].marks, NUMBERS))


@CLEAR.on(Explorer)
def _clear(state: State, screen: Explorer, _: None) -> State:
    return marked(state, screen, ())


def marking_status(pen: Pen, words: Words) -> Element:
    advice = words(f"marks.how.{pen.tool}" if pen.tail is None else "marks.how.head")
    done = button(words("marks.done"), MARKING(), symbol="check", look="primary")
    return status(words("marks.title"), advice, aside=done)


def marking_tools(pen: Pen, can_undo: bool, words: Words) -> Child:
    tools = [
        h(
            "button.button.tool",
            _sample(tool, pen.ink),
            h("span", words(f"marks.tool.{tool}")),
            type="button",
            **sends(TOOL(tool)),
            aria_pressed=tool == pen.tool,
        )
        for tool in TOOLS
    ]
    undo = button(words("study.undo"), UNDO(), symbol="undo", look="tool" + ".dim" * (not can_undo))
    return *tools, undo


def marking_card(state: State, pen: Pen, node: int, words: Words) -> Element:
    marks = in_hand(state).record[node].marks
    inks = [
        (
            ink.value,
            (_sample(pen.tool, ink), h("span.unseen", words(f"marks.ink.{ink.name.lower()}"))),
        )
        for ink in Ink
    ]
    return h(
        "section.card.marking",
        choices(words("marks.colour"), INK, "ink", inks, pen.ink.value),
        h(
            "div.card-head",
            switch(words("marks.numbers"), NUMBERING, "numbers", NUMBERS in marks),
            button(words("marks.clear"), CLEAR(), symbol="trash", look="quiet", off=not marks),
        ),
        h("p.note.for-mouse", words("marks.mouse")),
        aria_label=words("marks.title"),
    )


def marks_aloud(state: State, node: int, words: Words) -> Element | None:
    record = in_hand(state).record
    told = marks_told(record.game, record[node].marks)
    return h("p.unseen", words.joined(*map(words.of, told))) if told else None


def _sample(tool: str, ink: Ink) -> Element:
    if tool == "arrow":
        sample = drawn(Mark(Shape.ARROW, (0, 1), ink), [(-0.5, 0.5), (0.48, -0.48)], 0.9)
    else:
        text = {"letter": "A", "number": "1"}.get(tool, "")
        sample = drawn(Mark(Shape.LABEL if text else Shape.CIRCLE, (0,), ink, text), [(0, 0)], 1.1)
    return h("svg.diagram.sample", sample, viewBox="-.56 -.56 1.12 1.12", aria_hidden=True)
