"""Importing several games or files, a few at a time, and telling what came of each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice

from ishiban.games.refusal import Refusal
from ishiban.records.formats.reader import Opened, Partial
from ishiban.records.model.match import Match
from ishiban.records.model.reconcile import Relation
from ishiban.store.games import PREFIX
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button, dialog
from ishiban.ui.core.effects import Effect, Wake, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.keeping import CaughtUp, Results, Unsaved
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import Dialog, Part, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated

KEEP_PART = Action("keep-part", 0)
SEE_LIBRARY = Action("see-library", None)

_BATCH = 25
"""The games to read before the page is drawn again."""


class Fate(Enum):
    ADDED = "added"
    UPDATED = "updated"
    HELD = "held"
    RESTORED = "restored"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Item:
    """One game of a file, or the file itself if it gives none."""

    file: int
    number: int
    """Its place in the file, from 1."""
    content: Opened | Refusal | Phrase | None = None
    """Once its fate is known, only why it failed."""
    fate: Fate | None = None


@dataclass(frozen=True, slots=True)
class Importing(Part):
    """The latest import. It goes on if its report is closed."""

    files: tuple[str, ...] = ()
    done: tuple[Item, ...] = ()
    waiting: Iterator[Item] | None = None

    def ticked(self, state: State) -> State:
        return _batch(state) if self.waiting else state

    def count(self, fate: Fate) -> int:
        return sum(item.fate is fate for item in self.done)


@dataclass(frozen=True, slots=True)
class Report(Dialog):
    pass


@dataclass(frozen=True, slots=True)
class TakeAll(Effect):
    games: tuple[tuple[Item, Match], ...]


@carries_out(TakeAll)
def _take_all(effect: TakeAll, world: World) -> Results:
    held = {name.partition("~")[0] for name in world.store.shelf.names(PREFIX)}
    ends = {(game.rules, game.stones) for game in world.store.games.listing()[0]}
    taken = []
    for item, match in effect.games:
        template = isinstance(item.content, Opened) and not item.content.identity
        end, relation = (match.record.game.name, match.position.stones), None
        try:
            # Looking for a held copy reads the whole library, so only where there may be one.
            if end in ends if template else match.identity in held:
                relation, match = world.store.games.take_in(match, template)
            else:
                world.store.games.save(match)
        except Refusal as refusal:
            taken.append(replace(item, content=refusal, fate=Fate.FAILED))
            continue
        held.add(match.identity)
        ends.add(end)
        taken.append(replace(item, content=None, fate=_FATES.get(relation, Fate.ADDED)))
        if match.id == world.store.in_hand:
            yield CaughtUp(match)
    yield Taken(tuple(taken))


_FATES: dict[Relation | None, Fate] = {
    Relation.SAME: Fate.HELD,
    Relation.BEHIND: Fate.HELD,
    Relation.CONTINUES: Fate.UPDATED,
}


@dataclass(frozen=True, slots=True)
class Taken(News):
    items: tuple[Item, ...]

    def applied(self, state: State) -> State:
        places = {(item.file, item.number) for item in self.items}
        others = (it for it in state[Importing].done if (it.file, it.number) not in places)
        importing = replace(state[Importing], done=(*others, *self.items))
        state = state.keeping(importing)
        if importing.waiting:
            return state.asking(Wake(0, "import"))
        # Failures are told even if the report was closed meanwhile.
        if importing.count(Fate.FAILED) and state.dialog is None:
            state = replace(state, dialog=Report())
        return state.saying(*_summary(importing))


def imported(state: State, files: tuple[str, ...], items: Iterator[Item]) -> State:
    """Start to store the games of some files, unless others are still being stored."""
    if state[Importing].waiting:
        return replace(state, dialog=Report(), alert=phrase("report.busy"))
    return _batch(replace(state, dialog=Report()).keeping(Importing(files, (), items)))


def _batch(state: State) -> State:
    importing = state[Importing]
    items = list(islice(importing.waiting or (), _BATCH))
    told = (replace(it, fate=it.fate or Fate.FAILED) for it in items if not _is_game(it))
    waiting = importing.waiting if len(items) == _BATCH else None
    state = state.keeping(replace(importing, done=(*importing.done, *told), waiting=waiting))
    return _stored(state, [item for item in items if _is_game(item)])


def _is_game(item: Item) -> bool:
    return isinstance(item.content, Opened)


def _stored(state: State, items: list[Item]) -> State:
    games = []
    for item in items:
        assert isinstance(item.content, Opened)
        state, match_id = new_id(state)
        games.append((item, item.content.match(match_id, state.now)))
    return state.asking(TakeAll(tuple(games)))


@KEEP_PART.on(Report)
def _keep_part(state: State, _: Report, index: int) -> State:
    item = _failures(state[Importing])[index]
    if not isinstance(item.content, Partial):
        return state
    return _stored(state, [replace(item, content=Opened.of(item.content.record))])


def _failures(importing: Importing) -> list[Item]:
    failed = (item for item in importing.done if item.fate is Fate.FAILED)
    return sorted(failed, key=lambda item: (item.file, item.number))


def _summary(importing: Importing) -> list[Phrase]:
    return [phrase(f"report.{fate.value}", n=n) for fate in Fate if (n := importing.count(fate))]


@view_of(Report)
def _report_view(state: State, _: Report, words: Words) -> Element:
    importing = state[Importing]
    said = words.joined(*map(words.of, _summary(importing)))
    failures, unsaved = _failures(importing), state[Unsaved].problem
    by_file: dict[int, list[Item]] = {}
    for item in importing.done:
        by_file.setdefault(item.file, []).append(item)
    files = [
        h("li", h("b", isolated(importing.files[file])), h("span.note", _of_file(items, words)))
        for file, items in sorted(by_file.items())
        if len(importing.files) > 1 and any(item.fate is not Fate.FAILED for item in items)
    ]
    failed = [
        _failure(importing, item, index, len(by_file[item.file]) > 1, words)
        for index, item in enumerate(failures)
    ]
    label = words("common.done" if state.screen.route() == routes.LIBRARY() else "report.library")
    return dialog(
        words("report.working" if importing.waiting else "report.title"),
        words("common.close"),
        h("p.report-summary", said),
        h("p.note.bad", words.of(unsaved)) if unsaved else None,
        h("ul.report", failed, files) if failed or files else None,
        None if importing.waiting else button(label, SEE_LIBRARY(), look="primary.wide"),
    )


@SEE_LIBRARY.on(Report)
def _see_library(state: State, _: Report, __: None) -> State:
    return replace(state, dialog=None).then(routes.LIBRARY())


def _of_file(items: list[Item], words: Words) -> str:
    return words.joined(*map(words.of, _summary(Importing(done=tuple(items)))))


def _failure(importing: Importing, item: Item, index: int, several: bool, words: Words) -> Element:
    why = item.content
    assert isinstance(why, Refusal | Phrase)
    where = [isolated(importing.files[item.file]), words("report.game", n=item.number) * several]
    good = why.record[why.record.end()].ply if isinstance(why, Partial) else 0
    return h(
        "li.failed",
        h("b", " · ".join(filter(None, where))),
        h("span", words.of(why)),
        button(words("report.keep_part", n=good), KEEP_PART(index)) if good else None,
        key=(item.file, item.number),
    )
