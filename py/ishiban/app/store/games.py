"""The stored games, one entry each. An entry that cannot be read is never written over."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from zlib import crc32

from ishiban.app.store.shelf import Shelf
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.backup import merge_games
from ishiban.records.match import Match
from ishiban.records.saves import Summary, read_save, read_summary, write_save

PREFIX = "ishiban:game:"


class BadEntry(Reason):
    GAME_GONE = "the game is no longer stored"


class Games:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._seen: dict[str, str | None] = {}
        """Each entry as this tab last read it from storage or got it in."""
        self._loaded: set[str] = set()
        self._unstored: dict[str, Match] = {}
        self._summaries: dict[str, Summary | Refusal] = {}
        self.deleted: list[tuple[str, str]] = []

    def entry(self, match_id: str) -> str:
        text = self._shelf.read(PREFIX + match_id)
        if text is None:
            raise Refusal(BadEntry.GAME_GONE)
        return text

    def entries(self) -> dict[str, str]:
        return self._shelf.under(PREFIX)

    def peek(self, match_id: str) -> Match:
        text = self.entry(match_id)
        try:
            return replace(read_save(text), id=match_id)
        except Refusal as refusal:
            self._summaries[text] = refusal
            raise

    def load(self, match_id: str) -> Match:
        """Read a game in order to go on with it, or raise Refusal."""
        match = self.peek(match_id)
        self._loaded.add(match_id)
        if PREFIX + match_id not in self._shelf.waiting:
            self._seen[match_id] = self.entry(match_id)
        return match

    def changed_elsewhere(self, match_id: str) -> bool:
        return self._shelf.storage.read(PREFIX + match_id) not in (None, self._seen.get(match_id))

    def has_unstored(self, match_id: str) -> bool:
        return match_id in self._unstored

    def save(self, match: Match) -> None:
        self._unstored[match.id] = match
        self._shelf.write(PREFIX + match.id, write_save(match))

    def flush(self) -> list[tuple[str, str]]:
        """Store all that waits. Return the old and new id of each game that had to be forked."""
        forks = [(old, self._fork(old)) for old in [*self._unstored] if self._diverged(old)]
        texts = {match_id: self._shelf.read(PREFIX + match_id) for match_id in self._unstored}
        self._shelf.flush()
        for match_id, text in texts.items():
            if PREFIX + match_id not in self._shelf.waiting:
                self._seen[match_id] = text
                del self._unstored[match_id]
        return forks

    def _diverged(self, match_id: str) -> bool:
        """Return whether another tab has stored something other than what this one is about to."""
        if not self.changed_elsewhere(match_id):
            return False
        try:
            theirs = read_save(self._shelf.storage.read(PREFIX + match_id) or "")
        except Refusal:
            return True
        ours = self._unstored[match_id]
        return write_save(replace(theirs, updated=ours.updated, clock=ours.clock)) != write_save(
            ours
        )

    def _fork(self, match_id: str) -> str:
        del self._shelf.waiting[PREFIX + match_id]
        new_id = self._free_id(match_id)
        self.save(replace(self._unstored.pop(match_id), id=new_id))
        return new_id

    def _free_id(self, match_id: str) -> str:
        names = (f"{match_id.partition('~')[0]}~{number}" for number in count(2))
        return next(name for name in names if self._shelf.read(PREFIX + name) is None)

    def discard(self, match_id: str) -> None:
        """Remove a game that began in this tab and has not changed elsewhere."""
        if match_id not in self._loaded and not self.changed_elsewhere(match_id):
            self._remove(match_id)

    def _remove(self, match_id: str) -> None:
        self._unstored.pop(match_id, None)
        self._shelf.write(PREFIX + match_id, None)

    def delete(self, match_id: str) -> None:
        self.deleted.append((match_id, self.entry(match_id)))
        self._remove(match_id)

    def undelete(self) -> None:
        """Another tab may have saved the game again meanwhile, so this merges."""
        match_id, text = self.deleted.pop()
        if self._shelf.read(PREFIX + match_id) is None:
            self._shelf.write(PREFIX + match_id, text)
        else:
            self.merge([text])

    def merge(self, entries: Iterable[str]) -> dict[str, str]:
        """Take in entries from elsewhere, and return those that were added or changed."""
        merged = merge_games(self.entries(), entries)
        unread = {
            f"unread-{crc32(text.encode(errors='replace')):x}": text for text in merged.unread
        }
        changes = {**merged.added, **merged.updated, **unread}
        for match_id, text in changes.items():
            self._unstored.pop(match_id, None)
            self._shelf.write(PREFIX + match_id, text)
        return changes

    def listing(self) -> tuple[tuple[Summary, ...], tuple[tuple[str, Refusal], ...]]:
        """Return the games, the latest first, and the entries that cannot be read."""
        entries = self.entries()
        known = self._summaries
        self._summaries = {text: known.get(text) or _summary(text) for text in entries.values()}
        games, aside = [], []
        for match_id, text in sorted(entries.items()):
            summary = self._summaries[text]
            if isinstance(summary, Refusal):
                aside.append((match_id, summary))
            else:
                games.append(summary if summary.id == match_id else replace(summary, id=match_id))
        return tuple(sorted(games, key=lambda game: game.updated, reverse=True)), tuple(aside)


def _summary(text: str) -> Summary | Refusal:
    try:
        return read_summary(text)
    except Refusal as refusal:
        return refusal
