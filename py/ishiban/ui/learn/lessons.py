"""The list of lessons, and the screen on which one step is played."""

from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.game import LEVELS, move_name, play
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.players import Player
from ishiban.records.model.record import Record
from ishiban.study.teaching.setbacks import Fault, setback
from ishiban.study.teaching.syllabus import Step, Task, course_of, step_named, syllabus_of
from ishiban.ui.common.exercise import TO_BOARD, Coaching, Exercise
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.matches import begun
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import HINT, LESSON, LESSONS, PLAY, RETRY
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import Screen, State

FIRST_GAME = Action("first-game", "")


class BadLessonMove(Reason):
    LESSON_WAITS = "the lesson is not waiting for a move"


@dataclass(frozen=True, slots=True)
class Courses(Screen):
    def route(self) -> Act:
        return LESSONS()


@dataclass(frozen=True, slots=True)
class Slip:
    """A wrong try from a node. One without a fault is only pointed at, and not played."""

    node: int
    move: int
    fault: Fault | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson(Exercise):
    step: Step
    passed: int = 0
    """How many of the step's tasks are answered."""
    slip: Slip | None = None
    refusal: Refusal | None = None
    """What the rules said, where the task was to try a forbidden move."""

    @property
    def task(self) -> Task | None:
        """What the learner is asked now: nothing while a move is being played out."""
        busy = self.plan or (self.slip and self.slip.fault)
        return None if busy or self.passed == len(self.step.tasks) else self.step.tasks[self.passed]

    @property
    def done(self) -> bool:
        return self.passed == len(self.step.tasks) and not self.plan

    def route(self) -> Act:
        return LESSON(self.step.name)

    def merits(self, state: State) -> dict[str, int]:
        return {self.step.progress_key: int(self.passed == len(self.step.tasks))}

    def scene(self, state: State) -> Scene:
        marks = [Mark(MarkKind.MISTAKE, self.slip.move)] if self.slip else []
        if self.task and self.hinting:
            marks.append(Mark(MarkKind.BEST, self.task.lines(self.game)[0][0]))
        return Scene(
            self.game,
            self.position,
            self.record.moves_to(self.node),
            playable=self.task is not None,
            aids=self.step.aids,
            marks=tuple(marks),
            spotlight=self.task.cells(self.game) if self.task and not self.hinting else (),
            refusal=self.refusal,
        )

    def phase(self, state: State) -> str:
        return "thinking" if self.plan else "human" if self.task else "over"

    def moved(self, state: State, move: int) -> State:
        if self.task is None:
            raise Refusal(BadLessonMove.LESSON_WAITS)
        line = next((line for line in self.task.lines(self.game) if line[0] == move), None)
        if line is None:
            return self._slipped(state, move)
        screen = replace(self, passed=self.passed + 1, slip=None, hinting=False, refusal=None)
        try:
            return replace(screen, plan=line).played(state, move)
        except Refusal as refusal:
            return replace(screen, refusal=refusal).shown(state)

    def _slipped(self, state: State, move: int) -> State:
        play(self.game, self.position, move)
        found = setback(self.game, self.position, move) if self.step.tactical else None
        slip = Slip(self.node, move, found.fault if found else None)
        screen = replace(self, slip=slip, refusal=None)
        if found is None:
            return screen.shown(state)
        return replace(screen, plan=(move, *found.replies)).played(state, move)

    def settled(self, before: State, state: State) -> State:
        """A refused move takes the place of what was said of the try before it."""
        refused = isinstance(state.alert, Refusal) and state.alert is not before.alert
        missed = self.slip and not self.slip.fault
        return state.showing(replace(self, slip=None)) if refused and missed else state

    def coaching(self, state: State) -> Coaching:
        """While the reply is on its way the instruction stays, so that nothing flickers."""
        steps, key = course_of(self.step), f"lesson.{self.step.name}"
        title = phrase(key)
        headline = phrase("lesson.title", n=steps.index(self.step) + 1, of=len(steps), title=title)
        if self.done:
            return Coaching(headline, (phrase(f"{key}.done"),), "good")
        if self.slip and self.slip.fault and not self.plan:
            return Coaching(phrase("lesson.wrong"), self._why(self.slip.fault), "bad")
        number = self.passed if self.plan and not self.slip else self.passed + 1
        part = "miss" if self.slip and not self.slip.fault else "ask"
        return Coaching(headline, (phrase(f"{key}.{part}{number}"),))

    def _why(self, fault: Fault) -> tuple[Phrase | None, ...]:
        last = move_name(self.game, self.record[self.node].move)
        told = phrase(f"lesson.fault.{fault.value}", colour=Colour(self.rival_colour), move=last)
        return told, verdict(self.position)


def _opened(state: State, step: Step) -> State:
    return Lesson(record=Record.new(step.game, step.position), step=step).opened(state)


def next_step(state: State, family: str) -> Step:
    """Return a game's first step that is not done; if all are, its first."""
    steps = syllabus_of(family).steps
    return next((step for step in steps if not state.progress.get(step.progress_key)), steps[0])


@LESSONS.anywhere
def _lessons(state: State, family: str) -> State:
    if family in FORMS:
        return _opened(state, next_step(state, family))
    return state.showing(Courses())


@LESSON.anywhere
def _lesson(state: State, name: str) -> State:
    step = step_named(name)
    return _opened(state, step) if step else state.showing(Courses())


@RETRY.on(Lesson)
def _retry(state: State, screen: Lesson, _: None) -> State:
    if screen.slip is None:
        return _opened(state, screen.step)
    return replace(screen, node=screen.slip.node, plan=(), slip=None).shown(state).asking(TO_BOARD)


@HINT.on(Lesson)
def _hint(state: State, screen: Lesson, _: None) -> State:
    if screen.task is None:
        return state
    move = move_name(screen.game, screen.task.lines(screen.game)[0][0])
    state = state.showing(replace(screen, hinting=True, slip=None))
    return state.saying(phrase("told.hint", move=move))


@FIRST_GAME.anywhere
def _first_game(state: State, family: str) -> State:
    record = Record.new(game_named(syllabus_of(family).first_game))
    return begun(state, record, (Player(), Player.of(LEVELS[0]))).then(PLAY())
