"""The parts that the views of lessons and puzzles share."""

from ishiban.app.exercise import Exercise
from ishiban.app.state import State
from ishiban.views.controls import button, meter
from ishiban.views.icons import icon
from ishiban.views.markup import Child, Element, h
from ishiban.views.table import status, table
from ishiban.views.words import Words


def exercise_table(
    state: State,
    screen: Exercise,
    words: Words,
    *,
    look: str,
    title: str,
    tools: Child,
    panel: Child,
    progress: tuple[float, str] | None = None,
) -> Element:
    """Lay out a board under a status area that has room for the coaching."""
    coaching = screen.coaching(state)
    above = status(
        words.of(coaching.headline),
        words.joined(*map(words.of, coaching.sentences)),
        colour=screen.colour,
        tone=coaching.tone,
        progress=progress,
    )
    laid_out = table(state, words, title=title, status=above, tools=tools, panel=panel)
    return h(f"div.exercise.{look}", laid_out)


def tool(
    label: str, action: str, value: str = "", *, symbol: str, next_: bool = False, off: bool = False
) -> Element:
    """Make a button under the board. The one that is `next_` stands out, and takes the focus."""
    look = "tool.primary" if next_ else "tool"
    return button(label, action, value, symbol=symbol, look=look, off=off)


def tally(done: int, total: int, label: str) -> Element:
    return h("div.tally", h("p.note", label), meter(done / total, label))


def tick(label: str) -> Child:
    return icon("check"), h("span.unseen", label)
