"""The parts that the views of lessons, puzzles and strategy share."""

from ishiban.study.teaching.practice import Merit
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.layout import link_field
from ishiban.ui.common.links import link_to
from ishiban.ui.core.controls import meter, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import STRATEGY
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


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
