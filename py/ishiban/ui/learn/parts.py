"""The parts that the views of lessons, puzzles and strategy share."""

from collections.abc import Sequence

from ishiban.study.teaching.practice import Merit, Solvable, solved_count
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.core.actions import Act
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


def solved_tally(state: State, puzzles: Sequence[Solvable], words: Words) -> Element:
    done, total = solved_count(state.progress, puzzles), len(puzzles)
    return tally(done, total, words("puzzles.solved", n=done, of=total))


def solved_share(state: State, puzzles: Sequence[Solvable]) -> str:
    return f"{solved_count(state.progress, puzzles)} / {len(puzzles)}"


def entry(name: str, note: str, act: Act) -> Element:
    texts = h("span.name", name), h("span.note", note)
    return h("li", h("button", texts, type="button", **sends(act)))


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
