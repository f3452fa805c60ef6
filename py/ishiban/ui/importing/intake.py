"""Games on their way into the library, each held once in whatever forms it comes."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.sameness import ANONYMOUS, Index, id_of, united
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.records.model.reconcile import Relation, reconcile_among
from ishiban.records.model.record import ROOT
from ishiban.store.games import Games


def is_template(opened: Opened) -> bool:
    """Say whether it only sets up a game to be played, so that each opening starts another."""
    record = opened.record
    seated = opened.clock or any(player.kind is not Kind.LOCAL for player in opened.players)
    blank = not (record[ROOT].children or record.headers or opened.study)
    return not opened.identity and bool(
        blank or (seated and not record[record.end()].position.over)
    )


class Intake:
    """It gathers what is to be stored, and changes nothing before `commit`."""

    def __init__(self, games: Games) -> None:
        held, aside = games.listing()
        self._games, self._index = games, Index(held)
        self._copies: defaultdict[str, list[str]] = defaultdict(list)
        self._entries: dict[str, str] = {}
        self._replaced: dict[str, str] = {}
        """What storage had under each id that is to be written over."""
        for match_id in (*(game.id for game in held), *dict(aside)):
            self._copies[match_id.partition("~")[0]].append(match_id)

    def placed(self, opened: Opened, new_id: str, now: float) -> tuple[Relation | None, Match]:
        """Return how a game stands to a held one, if any, and the game as it is to be held."""
        if is_template(opened):
            return None, opened.match(new_id, now)
        match = opened.match(ANONYMOUS + new_id, now)
        if not opened.identity and match.origin is Origin.IMPORT:
            match = replace(match, id=id_of(match))
        ids = self._copies[match.identity]
        copies = [held for held in map(self._peek, sorted(ids, key=len)) if held]
        if joined := reconcile_among(copies, match):
            same = joined.relation is Relation.SAME or any(joined.match is it for it in copies)
            behind = joined.relation is Relation.BEHIND
            return joined.relation if behind or not same else Relation.SAME, joined.match
        own = opened.identity and not opened.identity.startswith(ANONYMOUS)
        if not opened.identity or (own and match.position.over):
            for held in filter(None, map(self._peek, self._index.candidates(match))):
                if whole := united(held, match):
                    return Relation.SAME if whole is held else Relation.CONTINUES, whole
        names = (f"{match.id}~{number}" for number in range(2, len(ids) + 3))
        match = replace(match, id=next(it for it in (match.id, *names) if it not in ids))
        computer = match.on_turn and match.on_turn.kind is Kind.COMPUTER
        if computer and match.origin is Origin.IMPORT:
            match = replace(match, paused=True)
        return Relation.DIVERGED if copies else None, match

    def add(self, match: Match) -> None:
        """Note a game that `placed` has returned."""
        ids, text = self._copies[match.identity], write_save(match)
        if match.id not in ids:
            ids.append(match.id)
            self._index.add(match)
        elif match.id not in self._entries:
            if (stored := self._games.entry(match.id)) == text:
                return
            self._replaced[match.id] = stored
        self._entries[match.id] = text

    def commit(self) -> list[str]:
        """Store all, or nothing and raise Refusal. Return the held games that changed."""
        # A game that was played meanwhile is joined to the import, and not written over.
        stored = self._games.entries()
        met = [it for it in self._entries if stored.get(it) not in (None, self._replaced.get(it))]
        self._games.put_all({it: text for it, text in self._entries.items() if it not in met})
        for match_id in met:
            self._games.take_in(read_save(self._entries[match_id]))
        return [*self._replaced]

    def _peek(self, match_id: str) -> Match | None:
        with suppress(Refusal):
            text = self._entries.get(match_id)
            return self._games.peek(match_id) if text is None else read_save(text)
        return None
