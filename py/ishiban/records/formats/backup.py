"""Everything that the browser holds, as one file, and how it is restored over what is there."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from ishiban.games.refusal import Refusal
from ishiban.records.formats import document
from ishiban.records.formats.document import Json
from ishiban.records.formats.saves import read_save, read_summary, write_save
from ishiban.records.model import limits
from ishiban.records.model.match import Match
from ishiban.records.model.reasons import BadSave, OverLimit
from ishiban.records.model.reconcile import reconcile_among

FORMAT = "ishiban-backup"
VERSION = 3
_COPY = "~"
"""A game restored beside another of the same id has this and a number after that id."""


@dataclass(frozen=True, slots=True)
class Backup:
    games: tuple[str, ...]
    """Each entry's text exactly as it was stored, whether or not this version can read it."""
    settings: Json = field(default_factory=dict)
    progress: Json = field(default_factory=dict)
    ledger: tuple[str, ...] = ()
    """Its lines, which likewise travel unread."""


@dataclass(slots=True)
class Merged:
    """What restoring changes. Each of the dictionaries maps a game's id to the entry to store."""

    added: dict[str, str] = field(default_factory=dict)
    updated: dict[str, str] = field(default_factory=dict)
    """Games to which the backup adds something, if only a later name."""
    unread: list[str] = field(default_factory=list)
    """Entries that are damaged or from a newer version, and not held yet."""
    known: int = 0
    """How many entries brought nothing new."""


def write_backup(backup: Backup) -> str:
    head = {"format": FORMAT, "version": VERSION, "settings": {}, "progress": {}}
    return document.write_json(head, backup, indent=1) + "\n"


def is_backup(text: str) -> bool:
    return document.announces(text, FORMAT)


def read_backup(text: str) -> Backup:
    """Read a backup, or raise Refusal. The games in it are not looked into."""
    limits.check_size(text, limits.BACKUP_BYTES, OverLimit.BACKUP_TOO_LARGE)
    read = partial(document.read_as, Backup)
    return document.read_document(
        text, FORMAT, VERSION, read, BadSave.BACKUP_DAMAGED, BadSave.BACKUP_NEWER
    )


def merge_progress(held: Json, incoming: Json) -> Json:
    """Unite two records of progress, so that nothing done in either is undone.

    >>> merge_progress({"a": 3, "b": 1}, {"a": 2, "b": 2, "c": 1})
    {'a': 3, 'b': 2, 'c': 1}
    """
    return (
        incoming
        | held
        | {
            key: max(n, incoming[key])
            for key, n in held.items()
            if type(n) is type(incoming.get(key)) is int
        }
    )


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


class _Library:
    """Replays only games whose ids meet, and keeps none for long, so memory stays small."""

    def __init__(self, held: Mapping[str, str]) -> None:
        self.merged = Merged()
        self._entries = dict(held)
        self._copies: dict[str, list[str]] = {}
        for identity in held:
            self._copies.setdefault(_original(identity), []).append(identity)

    def take(self, text: str) -> None:
        identity = read_summary(text).id
        original = _original(identity)
        copies = self._copies.setdefault(original, [])
        if copies:
            match = read_save(text)
            if self._joins(match, copies):
                return
            if identity in self._entries:
                names = (f"{original}{_COPY}{number}" for number in count(len(copies) + 1))
                identity = next(name for name in names if name not in self._entries)
                text = write_save(replace(match, id=identity))
        copies.append(identity)
        self._entries[identity] = self.merged.added[identity] = text

    def _joins(self, new: Match, copies: list[str]) -> bool:
        """Fold a game into a copy of it that it equals, precedes or continues."""
        held = {match.id: match for match in self._readable(copies)}
        fit = reconcile_among(held.values(), new)
        if fit is None:
            return False
        kept = fit.match
        if kept is held[kept.id]:
            self.merged.known += 1
        else:
            changes = self.merged.added if kept.id in self.merged.added else self.merged.updated
            self._entries[kept.id] = changes[kept.id] = write_save(kept)
        return True

    def _readable(self, identities: list[str]) -> Iterator[Match]:
        for identity in identities:
            with suppress(Refusal):
                yield replace(read_save(self._entries[identity]), id=identity)


def _original(identity: str) -> str:
    """Return the id that copies share, short enough to take a number after it."""
    return identity.partition(_COPY)[0][: limits.LONGEST_ID // 2]
