"""The ways into a game's strategy course. Each waits for the course's files."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS
from ishiban.study.teaching.strategy import course_files, course_for
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.loading import fetching
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.routes import LESSONS, MODEL_GAME, PUZZLE, STRATEGY, THEME
from ishiban.ui.core.state import Screen, State
from ishiban.ui.learn.guessing import Guessing
from ishiban.ui.learn.problem import Pondering

_Opener = Callable[[State, str, str, str], State]


@dataclass(frozen=True, slots=True)
class Contents(Screen):
    family: str

    def route(self) -> Act:
        return STRATEGY(self.family)


def _families() -> list[str]:
    return [family for family in FORMS if syllabus_of(family).strategy]


def _opens(action: Action[str]) -> Callable[[_Opener], None]:
    """Register a way in. Slashes part its value into a game and up to two more parts."""

    def register(opener: _Opener) -> None:
        @action.anywhere
        def handler(state: State, value: str) -> State:
            family, name, place = [*value.split("/"), "", ""][:3]
            if family not in _families():
                return state.then(LESSONS())
            waiting = fetching(state, course_files(family), action(value))
            return waiting or opener(state, family, name, place)

    return register


@_opens(STRATEGY)
def _contents(state: State, family: str, _name: str, _place: str) -> State:
    return state.showing(Contents(family))


@_opens(THEME)
def _theme(state: State, family: str, theme: str, _place: str) -> State:
    example = course_for(family).examples.get(theme)
    if example is None:
        return state.showing(Contents(family))
    screen = Pondering.of(state, example, theme).along(example.line, 0)
    return replace(screen, example=True, revealed=True).shown(state)


@_opens(MODEL_GAME)
def _model_game(state: State, family: str, name: str, place: str) -> State:
    """With no ply named, a game goes on after its last guess, or begins again if that ended it."""
    model = next((model for model in course_for(family).games if model.id == name), None)
    if model is None:
        return state.showing(Contents(family))
    last = max(model.losses(state.progress), default=-1)
    ply = next((turn for turn in model.turns if turn > last), model.winner)
    return Guessing.at(model, int(place) if place.isdecimal() else ply).shown(state)


def problem_opened(state: State, value: str) -> State | None:
    """Open the problem that a value of `PUZZLE` names. None if no course has it."""
    name, _, theme = value.partition("/")
    for family in _families():
        if waiting := fetching(state, course_files(family), PUZZLE(value)):
            return waiting
        for example in course_for(family).examples.values():
            if example.id == name:  # it was set as a problem under an earlier network
                return state.then(THEME(f"{family}/{example.theme}"))
        for problem in course_for(family).problems:
            if problem.id == name:
                return Pondering.of(state, problem, theme if theme == problem.theme else "").opened(
                    state
                )
    return None
