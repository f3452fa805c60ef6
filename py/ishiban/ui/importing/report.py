"""Importing several games or files, a few at a time, and telling what came of each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from ishiban.games.refusal import Refusal
from ishiban.records.formats.backup import is_backup
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.reader import Reading, attempted, readings_of, untitled
from ishiban.records.model.draft import Partial
from ishiban.records.model.reconcile import Relation
from ishiban.store.store import Store
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button, dialog, meter
from ishiban.ui.core.effects import Effect, Wake, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.keeping import CaughtUp, Results, Unsaved
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import Dialog, Part, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.importing.intake import Intake

KEEP_PART = Action("keep-part", 0)
SEE_LIBRARY = Action("see-library", None)
STOP_IMPORT = Action("stop-import", None)

_FOUND_A_STEP, _MOVES_A_STEP, _MOVES_A_GAME = 100, 600, 10
"""How much is done before the page is drawn again. A game costs as much as ten more moves."""
_MOST_SHOWN = 50


class Fate(Enum):
    ADDED = "added"
    UPDATED = "updated"
    HELD = "held"
    RESTORED = "restored"
    FAILED = "failed"


_FATES: dict[Relation | None, Fate] = {
    Relation.SAME: Fate.HELD,
    Relation.BEHIND: Fate.HELD,
    Relation.CONTINUES: Fate.UPDATED,
}


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str | Refusal | Phrase
    """Or why there is none."""


@dataclass(frozen=True, slots=True)
class Failure:
    file: int
    number: int
    """Its place in the file, from 1."""
    why: Refusal | Phrase


@dataclass(frozen=True, slots=True)
class Importing(Part, News):
    """The latest import. It goes on if its report is closed."""

    files: tuple[str, ...] = ()
    fates: Mapping[tuple[int, Fate], int] = field(default_factory=dict)
    """How many games of each file met each fate. Nothing is stored until all are read."""
    failures: tuple[Failure, ...] = ()
    job: "_Job | None" = None
    read: int = 0
    found: int = 0
    problem: Refusal | None = None
    """Why nothing was stored."""

    def ticked(self, state: State) -> State:
        return state.asking(_Step(self.job)) if self.job else state

    def applied(self, state: State) -> State:
        state = state.keeping(self)
        if self.job:
            return state.asking(Wake(0, "import"))
        # Failures are told even if the report was closed meanwhile.
        if (self.failures or self.problem) and state.dialog is None:
            state = replace(state, dialog=Report())
        return state.saying(*self.summary())

    def summary(self, file: int | None = None) -> list[Phrase]:
        counts = Counter[Fate]()
        for (each, fate), count in self.fates.items():
            counts[fate] += count * (file in (None, each))
        told = [phrase(f"report.{fate.value}", n=counts[fate]) for fate in Fate if counts[fate]]
        return [phrase("report.nothing", cause=self.problem)] if self.problem else told


@dataclass(slots=True)
class _Job:
    """The work of an import. Only its effect touches it."""

    before: Importing
    readings: list[Iterator[Reading]]
    """For each file."""
    new_id: str
    now: float
    steps: Iterator[Importing | CaughtUp] | None = None

    def run(self, store: Store) -> Iterator[Importing | CaughtUp]:
        told, found = replace(self.before, job=self), list[tuple[int, int, Reading]]()
        fates, failures = Counter(told.fates), list(told.failures)
        for file, readings in enumerate(self.readings):
            start = len(found)
            try:
                for number, read in enumerate(readings, 1):
                    found.append((file, number, read))
                    if len(found) % _FOUND_A_STEP == 0:
                        yield told
            except Refusal as refusal:
                del found[start:]
                fates[file, Fate.FAILED] += 1
                failures.append(Failure(file, 0, refusal))
        intake, work = Intake(store.games), 0
        for done, (file, number, read) in enumerate(found):
            if work > _MOVES_A_STEP:
                yield replace(told, read=done, found=len(found))
                work = 0
            game = attempted(read)
            work += _MOVES_A_GAME + (len(game.record.nodes) if hasattr(game, "record") else 0)
            if isinstance(game, Refusal):
                fates[file, Fate.FAILED] += 1
                failures.append(Failure(file, number, game.with_traceback(None)))
            else:
                relation, match = intake.placed(game, f"{self.new_id}-{done:x}", self.now)
                intake.add(match)
                fates[file, _FATES.get(relation, Fate.ADDED)] += 1
        try:
            changed = intake.commit()
        except Refusal as refusal:
            yield replace(self.before, problem=refusal)
            return
        if store.in_hand in changed:
            yield CaughtUp(store.games.load(store.in_hand))
        failures.sort(key=lambda failure: (failure.file, failure.number))
        yield replace(self.before, fates=fates, failures=tuple(failures))


@dataclass(frozen=True, slots=True)
class _Step(Effect):
    job: _Job


@carries_out(_Step)
def _step(effect: _Step, world: World) -> Results:
    job, store = effect.job, world.store
    job.steps = job.steps or job.run(store)
    for news in job.steps:
        yield news
        if isinstance(news, Importing):
            return


@dataclass(frozen=True, slots=True)
class Report(Dialog):
    pass


def imported(state: State, sources: tuple[Source, ...], rules: str | None, unknown: str) -> State:
    """Start to import the games of some files, unless others are still being read."""
    if state[Importing].job:
        return replace(state, dialog=Report(), alert=phrase("report.busy"))
    readings: list[Iterator[Reading]] = [iter(())] * len(sources)
    fates, failures = {}, []
    for file, source in enumerate(sources):
        why = None if isinstance(source.text, str) else source.text
        if isinstance(source.text, str) and not is_backup(text := untitled(source.text)):
            readings[file] = readings_of(text, rules, unknown)
            continue
        try:
            state = state if why else state.then(routes.RESTORE(text))
        except Refusal as refusal:
            why = refusal
        fates[file, Fate.FAILED if why else Fate.RESTORED] = 1
        failures += [Failure(file, 0, why)] if why else []
    files = tuple(source.name for source in sources)
    return _started(state, Importing(files, fates, tuple(failures)), readings)


def _started(state: State, before: Importing, readings: list[Iterator[Reading]]) -> State:
    state, match_id = new_id(replace(state, dialog=Report()))
    job = _Job(before, readings, match_id, state.now)
    return state.keeping(replace(before, job=job)).asking(_Step(job))


@KEEP_PART.on(Report)
def _keep_part(state: State, _: Report, index: int) -> State:
    importing = state[Importing]
    failure = importing.failures[index]
    if importing.job or not isinstance(why := failure.why, Partial):
        return state
    fates = Counter(importing.fates) - Counter([(failure.file, Fate.FAILED)])
    others = tuple(each for each in importing.failures if each is not failure)
    readings: list[Iterator[Reading]] = [iter(())] * failure.file
    readings.append(iter([lambda: Opened.of(why.record)]))
    return _started(state, replace(importing, fates=fates, failures=others), readings)


@STOP_IMPORT.on(Report)
def _stop(state: State, _: Report, __: None) -> State:
    return replace(state, dialog=None).keeping(Importing())


@SEE_LIBRARY.on(Report)
def _see_library(state: State, _: Report, __: None) -> State:
    return replace(state, dialog=None).then(routes.LIBRARY())


@view_of(Report)
def _report_view(state: State, _: Report, words: Words) -> Element:
    importing, unsaved = state[Importing], state[Unsaved].problem
    if importing.job:
        read, found = importing.read, importing.found
        doing = words("report.read", n=read, total=found) if found else words("report.finding")
        return dialog(
            words("report.working"),
            words("common.close"),
            h("p.report-summary", doing),
            meter(read / found if found else 0.0, doing),
            foot=button(words("common.cancel"), STOP_IMPORT(), look="wide"),
        )
    failed = [
        _failure(importing, failure, index, words)
        for index, failure in enumerate(importing.failures[:_MOST_SHOWN])
    ]
    good = {file for file, fate in importing.fates if fate is not Fate.FAILED}
    files = [
        h(
            "li",
            h("b", isolated(importing.files[file])),
            h("span.note", _of(importing, file, words)),
        )
        for file in sorted(good)[:_MOST_SHOWN]
        if len(importing.files) > 1
    ]
    label = words("common.done" if state.screen.route() == routes.LIBRARY() else "report.library")
    return dialog(
        words("report.title"),
        words("common.close"),
        h("p.report-summary", _of(importing, None, words)),
        h("p.note.bad", words.of(unsaved)) if unsaved else None,
        h("ul.report", failed, files) if failed or files else None,
        foot=button(label, SEE_LIBRARY(), look="primary.wide"),
    )


def _of(importing: Importing, file: int | None, words: Words) -> str:
    return words.joined(*map(words.of, importing.summary(file)))


def _failure(importing: Importing, failure: Failure, index: int, words: Words) -> Element:
    why, file = failure.why, failure.file
    several = sum(importing.fates.get((file, fate), 0) for fate in Fate) > 1
    where = [isolated(importing.files[file]), words("report.game", n=failure.number) * several]
    good = why.record[why.record.end()].ply if isinstance(why, Partial) else 0
    return h(
        "li.failed",
        h("b", " · ".join(filter(None, where))),
        h("span", words.of(why)),
        button(words("report.keep_part", n=good), KEEP_PART(index)) if good else None,
        key=(file, failure.number),
    )
