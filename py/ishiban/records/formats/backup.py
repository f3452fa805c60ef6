"""Everything that the browser holds, as one file, and how it is restored over what is there."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from zlib import crc32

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


def merge_games(held: Mapping[str, str], incoming: Iterable[str]) -> dict[str, str]:
    """Return the entries to store, by id, so that no line of play is lost and none is there twice.

    `held` maps each stored id to its entry. One that cannot be read is kept under a made-up id.
    """
    entries, seen = dict(held), set(held.values())
    families: dict[str, list[str]] = {}
    for match_id in held:
        families.setdefault(_original(match_id), []).append(match_id)
    for text in incoming:
        if text not in seen:
            seen.add(text)
            try:
                _take(text, entries, families)
            except Refusal:
                entries[f"unread-{crc32(text.encode(errors='replace')):x}"] = text
    return {match_id: text for match_id, text in entries.items() if text != held.get(match_id)}


def _take(text: str, entries: dict[str, str], families: dict[str, list[str]]) -> None:
    """Only games whose ids meet are replayed, and none is kept for long, so memory stays small."""
    match_id = read_summary(text).id
    original = _original(match_id)
    copies = families.setdefault(original, [])
    if copies:
        match, held = read_save(text), [*_readable(entries, copies)]
        if fit := reconcile_among(held, match):
            if not any(fit.match is copy for copy in held):
                entries[fit.match.id] = write_save(fit.match)
            return
        if match_id in entries:
            names = (f"{original}{_COPY}{number}" for number in count(len(copies) + 1))
            match_id = next(name for name in names if name not in entries)
            text = write_save(replace(match, id=match_id))
    copies.append(match_id)
    entries[match_id] = text


def _readable(entries: Mapping[str, str], ids: list[str]) -> Iterator[Match]:
    for match_id in ids:
        with suppress(Refusal):
            yield replace(read_save(entries[match_id]), id=match_id)


def _original(identity: str) -> str:
    """Return the id that copies share, short enough to take a number after it."""
    return identity.partition(_COPY)[0][: limits.LONGEST_ID // 2]
