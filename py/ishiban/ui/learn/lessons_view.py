"""The list of lessons, and one step of a lesson."""

from ishiban.games.catalogue import FORMS
from ishiban.study.teaching.syllabus import Step, course_of, syllabus_of
from ishiban.ui.board import thumbnail
from ishiban.ui.common.exercise_view import coached_table, tool
from ishiban.ui.common.layout import move_box
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import (
    HINT,
    LESSON,
    LESSONS,
    OPEN,
    OPENINGS,
    PUZZLES,
    RETRY,
    STRATEGY,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.lessons import FIRST_GAME, Courses, Lesson, next_step
from ishiban.ui.learn.parts import strategy_entry, tally, tick


@view_of(Courses)
def courses_view(state: State, screen: Courses, words: Words) -> Element:
    return h(
        "div.page.learn",
        h("h1", words("lessons.title")),
        h("p.note", words("lessons.lead")),
        h("div.games", (_course(state, family, words) for family in FORMS)),
    )


def _course(state: State, family: str, words: Words) -> Element:
    steps, further = syllabus_of(family).basics, syllabus_of(family).further
    first, done, beyond = next_step(state, family), _done(state, steps), _done(state, further)
    label = "start" if not done else "go_on" if done + beyond < len(steps + further) else "again"
    return h(
        "section.card",
        h(
            "div.learn-head",
            h("div.thumb", thumbnail(steps[-1].game, steps[-1].position.stones)),
            h(
                "div",
                h("h2", words(f"home.{family}")),
                tally(done, len(steps), words("lessons.done", n=done, of=len(steps))),
            ),
        ),
        button(words(f"lessons.{label}"), LESSON(first.name), symbol="learn", look="primary.wide"),
        _steps(state, steps, None, words),
        h(
            "details.band",
            h(
                "summary",
                h("b", words("lessons.further")),
                h("span.note", f"{beyond} / {len(further)}"),
            ),
            _steps(state, further, None, words),
            open=first in further,
        ),
        strategy_entry(family, words),
        _elsewhere(family, words),
    )


def _done(state: State, steps: tuple[Step, ...]) -> int:
    return sum(bool(state.progress.get(step.progress_key)) for step in steps)


def _steps(state: State, steps: tuple[Step, ...], current: Step | None, words: Words) -> Element:
    def entry(number: int, step: Step) -> Element:
        done = state.progress.get(step.progress_key)
        return h(
            "button",
            h("span.number", str(number)),
            h("span.name", words(f"lesson.{step.name}")),
            tick(words("lessons.step_done")) if done else None,
            type="button",
            **sends(LESSON(step.name)),
            aria_current="step" if step is current else None,
        )

    return h("ol.steps", (h("li", entry(*numbered)) for numbered in enumerate(steps, 1)))


def _elsewhere(family: str, words: Words) -> Element:
    openings = button(words("openings.title"), OPENINGS(family), symbol="analyse")
    return h(
        "div.row.even",
        button(words("lesson.play"), FIRST_GAME(family), symbol="play"),
        button(words("nav.puzzles"), PUZZLES(family), symbol="puzzle"),
        openings if syllabus_of(family).openings else None,
        button(words("common.rules"), OPEN(family), symbol="rules"),
    )


@view_of(Lesson)
def lesson_view(state: State, screen: Lesson, words: Words) -> Element:
    family = screen.game.family
    basic = course_of(screen.step) is syllabus_of(family).basics
    title = words("lesson.course" if basic else "lesson.further", game=words(f"game.{family}"))
    other = syllabus_of(family).further if basic else syllabus_of(family).basics
    label = words("lessons.further" if basic else "lessons.basics")
    steps = _steps(state, course_of(screen.step), screen.step, words)
    return coached_table(
        state,
        screen,
        words,
        look="lesson",
        colour=screen.colour,
        title=title,
        tools=_tools(state, screen, words),
        panel=(
            h(
                "section.card",
                h("h2", title),
                steps,
                button(label, LESSON(other[0].name), look="quiet"),
            ),
            move_box(family, words),
            _elsewhere(family, words),
        ),
    )


def _tools(state: State, screen: Lesson, words: Words) -> Child:
    steps = course_of(screen.step)
    index = steps.index(screen.step)
    back = LESSON(steps[index - 1].name) if index else LESSONS()
    syllabus = syllabus_of(screen.game.family)
    if screen.step is syllabus.further[-1] and syllabus.strategy:
        label, symbol, onward = "strategy.all", "learn", STRATEGY(screen.game.family)
    elif screen.step is syllabus.further[-1]:
        label, symbol, onward = "nav.puzzles", "puzzle", PUZZLES(screen.game.family)
    elif screen.step is steps[-1]:
        label, symbol, onward = "lesson.play", "play", FIRST_GAME(screen.game.family)
    else:
        label, symbol, onward = "lesson.next", "forward", LESSON(steps[index + 1].name)
    failed = screen.coaching(state).tone == "bad"
    return (
        tool(words("lesson.back"), back, symbol="back"),
        tool(words("play.hint"), HINT(), symbol="hint", off=screen.task is None),
        tool(words("exercise.retry"), RETRY(), symbol="rematch", next_=failed),
        tool(words(label), onward, symbol=symbol, next_=screen.done),
    )
