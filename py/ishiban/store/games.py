"""The stored games, one entry each. An entry that cannot be read is never written over."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

from ishiban.games.refusal import Reason, Refusal
from ishiban.records.formats.backup import merge_games
from ishiban.records.formats.saves import Summary, read_save, read_summary, write_save
from ishiban.records.model.match import Match
from ishiban.records.model.reconcile import Relation, reconcile, reconcile_among
from ishiban.store.shelf import Shelf
from ishiban.store.trash import Trash

PREFIX = "ishiban:game:"


class BadEntry(Reason):
    GAME_GONE = "the game is no longer stored"


class Games:
    def __init__(self, shelf: Shelf, trash: Trash) -> None:
        self._shelf, self.trash = shelf, trash
        self._seen: dict[str, str | None] = {}
        """Each entry as this tab last read it from storage or got it in."""
        self._loaded: set[str] = set()
        self._unstored: dict[str, Match] = {}
        self._summaries: dict[str, Summary | Refusal] = {}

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

    def load_or_latest(self, match_id: str) -> tuple[Match | None, Refusal | None]:
        """Return a game, or else the latest that can be read, and why any was passed over."""
        causes: list[Refusal] = []

        def candidates() -> Iterator[str]:
            if self._shelf.read(PREFIX + match_id) is not None:
                yield match_id
            games, aside = self.listing()
            causes.extend(cause for _, cause in aside)
            yield from (game.id for game in games)

        for candidate in candidates():
            try:
                return self.load(candidate), next(iter(causes), None)
            except Refusal as cause:
                causes.append(cause)
        return None, next(iter(causes), None)

    def copies(self, identity: str) -> Iterator[Match]:
        """Yield the readable games that have an identity, the original first."""
        for match_id in sorted(self._shelf.names(PREFIX + identity), key=len):
            if match_id[:1] in ("", "~"):
                with suppress(Refusal):
                    yield self.peek(identity + match_id)

    def take_in(self, match: Match) -> Match:
        """Store a game from outside, joined to a held copy if it fits one. Return what to open."""
        copies = [*self.copies(match.identity)]
        if joined := reconcile_among(copies, match):
            match = joined.match
            self.load(match.id)
        elif self._shelf.read(PREFIX + match.id) is not None:
            match = replace(match, id=self._free_id(match.id))
        if not any(match is held for held in copies):
            self.save(match)
        return match

    def _changed_elsewhere(self, match_id: str) -> bool:
        return self._shelf.storage.read(PREFIX + match_id) not in (None, self._seen.get(match_id))

    def can_catch_up(self, match_id: str) -> bool:
        return match_id not in self._unstored and self._changed_elsewhere(match_id)

    @property
    def has_unstored(self) -> bool:
        return any(key.startswith(PREFIX) and text for key, text in self._shelf.waiting.items())

    def save(self, match: Match) -> None:
        self._unstored[match.id] = match
        self._shelf.write(PREFIX + match.id, write_save(match))

    def put_all(self, entries: Mapping[str, str], beside: Mapping[str, str] | None = None) -> None:
        """Store saves by id, and other keys `beside` them: all, or none and raise Refusal."""
        keyed = {PREFIX + match_id: text for match_id, text in entries.items()}
        self._shelf.commit({**(beside or {}), **keyed})
        for match_id in entries:
            self._unstored.pop(match_id, None)

    def flush(self) -> list[tuple[str, Match]]:
        """Store all that waits. Return each game that met another tab's changes, by its old id."""
        met = [match for match in self._unstored.values() if self._changed_elsewhere(match.id)]
        joined = [(ours.id, kept) for ours in met if (kept := self._joined(ours)) is not ours]
        texts = {match_id: self._shelf.read(PREFIX + match_id) for match_id in self._unstored}
        self._shelf.flush()
        for match_id, text in texts.items():
            if PREFIX + match_id not in self._shelf.waiting:
                self._seen[match_id] = text
                del self._unstored[match_id]
        return joined

    def _joined(self, ours: Match) -> Match:
        """Join a game with what another tab has stored, or if they diverged keep it beside that."""
        with suppress(Refusal):
            joined = reconcile(ours, read_save(self._shelf.storage.read(PREFIX + ours.id) or ""))
            if joined.relation is not Relation.DIVERGED:
                self.save(joined.match)
                return joined.match
        del self._shelf.waiting[PREFIX + ours.id], self._unstored[ours.id]
        fork = replace(ours, id=self._free_id(ours.id))
        self.save(fork)
        return fork

    def _free_id(self, match_id: str) -> str:
        names = (f"{match_id.partition('~')[0]}~{number}" for number in count(2))
        return next(name for name in names if self._shelf.read(PREFIX + name) is None)

    def discard(self, match: Match) -> None:
        """Remove a blank study, or a blank game begun in this tab, unless another changed it."""
        if (match.study or match.id not in self._loaded) and not self._changed_elsewhere(match.id):
            self._remove(match.id)

    def _remove(self, match_id: str) -> None:
        self._unstored.pop(match_id, None)
        self._shelf.write(PREFIX + match_id, None)

    def delete(self, *match_ids: str) -> None:
        """Games that are deleted together come back together."""
        entries = ((match_id, self._shelf.read(PREFIX + match_id)) for match_id in match_ids)
        gone = {match_id: text for match_id, text in entries if text is not None}
        if not gone:
            raise Refusal(BadEntry.GAME_GONE)
        self.trash.push(gone)
        for match_id in gone:
            self._remove(match_id)

    def undelete(self) -> None:
        """Bring back all of the latest deletion, or else none and raise Refusal."""
        gone, held = self.trash.latest(), self.entries()
        # Another tab may have saved a game again meanwhile.
        again = [gone.pop(match_id) for match_id in gone.keys() & held.keys()]
        self.put_all(gone | merge_games(held | gone, again))
        self.trash.pop()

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
