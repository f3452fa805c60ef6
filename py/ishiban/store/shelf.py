"""Storage that never drops a write: what cannot be stored waits in memory and is tried again."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from ishiban.games.refusal import Reason, Refusal


class NotStored(Reason):
    NO_ROOM = "nothing was stored, as it does not all fit in the browser's storage"
    STORAGE_BLOCKED = "nothing was stored, as the browser blocks storage for this site"


class Unavailable(Exception):
    """Storage refused a write, because it is full or else because it is blocked."""

    def __init__(self, full: bool) -> None:
        self.full = full


class Storage(Protocol):
    def keys(self) -> list[str]: ...

    def items(self) -> Iterable[tuple[str, str]]: ...

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str | None) -> None:
        """Store text, or remove the key for None, or raise Unavailable."""


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.waiting: dict[str, str | None] = {}
        self.problem: Unavailable | None = None
        """Set for as long as any write is waiting."""
        self.writes = 0

    def read(self, key: str) -> str | None:
        return self.waiting[key] if key in self.waiting else self.storage.read(key)

    def names(self, prefix: str) -> list[str]:
        """Return the rest of each key that has a prefix. The entry may be waiting to be removed."""
        keys = {*self.storage.keys(), *self.waiting}
        return [key[len(prefix) :] for key in keys if key.startswith(prefix)]

    def under(self, prefix: str) -> dict[str, str]:
        """Return every entry whose key has a prefix, by the rest of its key."""
        entries = {**dict(self.storage.items()), **self.waiting}
        return {
            key[len(prefix) :]: text
            for key, text in entries.items()
            if text is not None and key.startswith(prefix)
        }

    def write(self, key: str, text: str | None) -> None:
        self.waiting[key] = text
        self.writes += 1

    def commit(self, entries: Mapping[str, str]) -> None:
        """Store all of these now, or else none and raise Refusal."""
        replaced: dict[str, str | None] = {}
        try:
            for key, text in entries.items():
                old = self.storage.read(key)
                self.storage.write(key, text)
                replaced[key] = old
        except Unavailable as problem:
            for key, old in reversed(replaced.items()):
                try:
                    self.storage.write(key, old)
                except Unavailable:
                    self.waiting.setdefault(key, old)
            raise Refusal(
                NotStored.NO_ROOM if problem.full else NotStored.STORAGE_BLOCKED
            ) from None
        self.waiting = {key: text for key, text in self.waiting.items() if key not in entries}
        self.writes += 1

    def flush(self) -> None:
        """Store what is waiting, the removals first, since they make room."""
        self.problem = None
        for key, text in sorted(self.waiting.items(), key=lambda entry: entry[1] is not None):
            try:
                self.storage.write(key, text)
            except Unavailable as problem:
                self.problem = problem
            else:
                del self.waiting[key]
