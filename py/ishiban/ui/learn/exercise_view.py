"""The parts that the views of lessons and puzzles share."""

from ishiban.study.teaching.practice import Merit
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.layout import link_field, status, table
from ishiban.ui.common.links import link_to
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button, meter, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import STRATEGY
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.learn.exercise import Exercise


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


def tool(label: str, act: Act, *, symbol: str, next_: bool = False, off: bool = False) -> Element:
    """Make a button under the board. The one that is `next_` stands out, and takes the focus."""
    look = "tool.primary" if next_ else "tool"
    return button(label, act, symbol=symbol, look=look, off=off)


def tally(done: int, total: int, label: str) -> Element:
    return h("div.tally", h("p.note", label), meter(done / total, label))


def tick(label: str) -> Child:
    return icon("check"), h("span.unseen", label)


def merit_name(earned: Merit, words: Words) -> str:
    return words(f"puzzles.merit.{earned.name.lower()}")


def puzzle_link(state: State, puzzle_id: str, words: Words) -> Element:
    link = link_to(state.device, f"puzzle={puzzle_id}")
    return h(
        "details.band",
        h("summary", h("b", words("puzzle.link"))),
        h("div.stack", link_field(link, words)),
    )


def strategy_entry(family: str, words: Words) -> Element | None:
    if not syllabus_of(family).strategy:
        return None
    return h(
        "button.today",
        icon("learn"),
        h(
            "span",
            h("b", words(f"strategy.title.{family}")),
            h("span.note", words("strategy.entry")),
        ),
        icon("forward"),
        type="button",
        **sends(STRATEGY(family)),
    )
