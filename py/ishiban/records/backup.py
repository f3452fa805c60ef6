"""Everything that the browser holds, as one file, and how it is restored over what is there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ishiban.games.refusal import Refusal
from ishiban.records import document, limits
from ishiban.records.document import Json
from ishiban.records.reasons import BadSave, OverLimit
from ishiban.records.saves import Summary, lines_of, read_entry, read_save, summary_of, write_save

FORMAT = "ishiban-backup"
VERSION = 1
_DEEPEST = 20
_COPY = "~"
"""A game restored beside another of the same id has this and a number after that id."""


@dataclass(frozen=True, slots=True)
class Backup:
    games: tuple[str, ...]
    """Each entry's text exactly as it was stored, whether or not this version can read it."""
    settings: Json
    progress: Json


@dataclass(slots=True)
class Merged:
    """What restoring changes. Each of the dictionaries maps a game's id to the entry to store."""

    added: dict[str, str] = field(default_factory=dict)
    updated: dict[str, str] = field(default_factory=dict)
    """Games of which the backup has all that is held, and more."""
    unread: list[str] = field(default_factory=list)
    """Entries that are damaged or from a newer version, and not held yet."""
    known: int = 0
    """How many entries brought nothing new."""


def write_backup(backup: Backup) -> str:
    fields = {"settings": backup.settings, "progress": backup.progress, "games": backup.games}
    return document.write_document(FORMAT, VERSION, fields, indent=1) + "\n"


def is_backup(text: str) -> bool:
    return document.announces(text, FORMAT)


def read_backup(text: str) -> Backup:
    """Read a backup, or raise Refusal. The games in it are not looked into."""
    limits.check_size(text, limits.BACKUP_BYTES, OverLimit.BACKUP_TOO_LARGE)
    return document.read_document(
        text, FORMAT, VERSION, _backup, BadSave.BACKUP_DAMAGED, BadSave.BACKUP_NEWER
    )


def _backup(fields: Json) -> Backup:
    document.require("games" in fields, "games")
    games = tuple(document.items(fields, "games", str))
    return Backup(games, _shallow(fields, "settings"), _shallow(fields, "progress"))


def _shallow(fields: Json, name: str) -> Json:
    """Return an object, unless it nests so deeply that handling it could overflow the stack."""
    whole: Json = document.field(fields, name, dict, {})
    level: list[Any] = [whole]
    for _ in range(_DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    document.require(not level, name)
    return whole


def merge_progress(held: Json, incoming: Json) -> Json:
    """Unite two records of progress, so that nothing done in either is undone.

    >>> merge_progress({"solved": ["a"], "step": 3}, {"solved": ["b", "a"], "step": 2, "x": True})
    {'solved': ['a', 'b'], 'step': 3, 'x': True}
    """
    return held | {
        key: _united(held[key], value) if key in held else value for key, value in incoming.items()
    }


def _united(held: object, incoming: object) -> object:
    if isinstance(held, dict) and isinstance(incoming, dict):
        return merge_progress(held, incoming)
    if isinstance(held, list) and isinstance(incoming, list):
        return list({repr(item): item for item in held + incoming}.values())
    if isinstance(held, int | float) and isinstance(incoming, int | float):
        return max(held, incoming)
    return held


def merge_games(
    held: Mapping[str, str], incoming: Iterable[str], aside: Iterable[str] = ()
) -> Merged:
    """Work out what to store so that no line of play is lost and none is there twice.

    `held` maps each stored id to its entry, readable or not. `aside` holds entries kept elsewhere.
    """
    library = _Library(held)
    seen = {*held.values(), *aside}
    for text in incoming:
        if text in seen:
            library.merged.known += 1
            continue
        seen.add(text)
        try:
            library.take(text)
        except Refusal:
            library.merged.unread.append(text)
    return library.merged


@dataclass(frozen=True, slots=True)
class _Contents:
    about: Summary
    facts: frozenset[object]
    """Every move, by the way that leads to it, and every comment and header."""


class _Library:
    def __init__(self, held: Mapping[str, str]) -> None:
        self.merged = Merged()
        self._entries = dict(held)
        self._copies: dict[str, list[str]] = {}
        for identity in held:
            self._copies.setdefault(identity.partition(_COPY)[0], []).append(identity)
        self._ways: dict[tuple[object, str], int] = {}
        self._contents: dict[str, _Contents | None] = {}

    def take(self, text: str) -> None:
        identity = read_entry(text, summary_of).id
        original = identity.partition(_COPY)[0]
        copies = self._copies.setdefault(original, [])
        if copies and self._joins(text, copies):
            return
        if identity in self._entries:
            names = (f"{original}{_COPY}{number}" for number in count(len(copies) + 1))
            identity = next(name for name in names if name not in self._entries)
            text = write_save(replace(read_save(text), id=identity))
        copies.append(identity)
        self._entries[identity] = self.merged.added[identity] = text

    def _joins(self, text: str, copies: list[str]) -> bool:
        """Fold an entry into a copy of its game that it equals, precedes or continues."""
        new = read_entry(text, self._contents_of)
        olds = [(name, old) for name in copies if (old := self._held(name))]
        for name, old in olds:
            renamed = new.about.name != old.about.name and new.about.updated > old.about.updated
            if new.facts == old.facts and renamed:
                return self._update(name, old, text)
            if new.facts <= old.facts:
                self.merged.known += 1
                return True
        return any(self._update(name, old, text) for name, old in olds if old.facts < new.facts)

    def _update(self, identity: str, old: _Contents, text: str) -> bool:
        match = replace(read_save(text), id=identity)
        if old.about.name and (old.about.updated > match.updated or not match.name):
            match = replace(match, name=old.about.name)
        changes = self.merged.added if identity in self.merged.added else self.merged.updated
        self._entries[identity] = changes[identity] = write_save(match)
        del self._contents[identity]
        return True

    def _held(self, identity: str) -> _Contents | None:
        """Return nothing for a copy that would not open: it can stand in for no other."""
        if identity not in self._contents:
            try:
                read_save(self._entries[identity])
                self._contents[identity] = read_entry(self._entries[identity], self._contents_of)
            except Refusal:
                self._contents[identity] = None
        return self._contents[identity]

    def _contents_of(self, entry: Json) -> _Contents:
        about, ways = summary_of(entry), self._ways
        nodes = [ways.setdefault((about.rules, document.field(entry, "setup", str, "")), len(ways))]
        for start, names in lines_of(entry):
            way = nodes[start]
            for name in names:
                way = ways.setdefault((way, name), len(ways))
                nodes.append(way)
        comments = document.pairs(entry, "comments", int)
        document.require(all(0 <= node < len(nodes) for node, _ in comments), "comments")
        notes = [(nodes[node], text) for node, text in comments]
        return _Contents(about, frozenset([*nodes, *notes, *document.pairs(entry, "headers", str)]))
