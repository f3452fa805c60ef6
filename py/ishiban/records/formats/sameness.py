"""Which held game an import is, when it carries no identity that says so."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from zlib import adler32, crc32

from ishiban.records.formats.saves import Summary
from ishiban.records.formats.text.claims import SCORE
from ishiban.records.formats.text.headers import Headers, known
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.record import Record, states_result

ANONYMOUS = "in-"
"""How the id of a game starts that came with no identity."""

_Told = dict[str, str]


def id_of(match: Match) -> str:
    """Name a game by its contents, so that it is known again after any renaming or play."""
    told = sorted(told_by(replace(match, id=ANONYMOUS)).items())
    text = f"{write_record(replace(match.record, headers=()))}{told}".encode(errors="replace")
    return f"{ANONYMOUS}{crc32(text):08x}{adler32(text):08x}"


def told_by(game: Match | Summary) -> _Told:
    """Return all that tells a game from another with the same moves."""
    headers = game.headers if isinstance(game, Summary) else game.record.headers
    told = {key.lower(): known(headers, key) for key, _ in headers[:100]}
    score = told.get("result", "") if not game.position.over else ""
    told = {key: value for key, value in told.items() if not states_result((key, value))}
    told["result"] = score if re.fullmatch(SCORE, score) else ""
    told["event"] = told.get("event") or game.name
    if not game.id.startswith(ANONYMOUS) and not told.get("date"):
        told["date"] = time.strftime("%Y.%m.%d", time.localtime(max(0, game.created)))
    told["date"] = re.sub(r"[-/.]0?", ".", told.get("date", ""))
    for seat, player in enumerate(game.players):
        told |= {f"name {seat}": player.name, f"level {seat}": str(player.level or "")}
    return {key: " ".join(value.casefold().split()) for key, value in told.items() if value}


@dataclass(slots=True)
class _Alike:
    """Games that end in one position. Each set of them is a number with a bit for each."""

    unseen: list[Summary] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    stating: Counter[str] = field(default_factory=Counter)
    agreeing: Counter[tuple[str, str]] = field(default_factory=Counter)
    anonymous: int = 0

    def add(self, game: Match | Summary) -> None:
        bit = 1 << len(self.ids)
        self.ids.append(game.id)
        self.anonymous |= bit * game.id.startswith(ANONYMOUS)
        for key, value in told_by(game).items():
            self.stating[key] |= bit
            self.agreeing[key, value] |= bit


class Index:
    """Finds the games that end like another and state nothing else, however many are held."""

    def __init__(self, held: Iterable[Summary]) -> None:
        self._ends: defaultdict[tuple[str, bytes], _Alike] = defaultdict(_Alike)
        for game in held:
            self._ends[game.rules, game.stones].unseen.append(game)

    def add(self, match: Match) -> None:
        self._ends[match.record.game.name, match.position.stones].add(match)

    def candidates(self, match: Match) -> Iterator[str]:
        """Of two games that have identities of their own, neither is the other."""
        alike = self._ends[match.record.game.name, match.position.stones]
        while alike.unseen:
            alike.add(alike.unseen.pop())
        fitting = (1 << len(alike.ids)) - 1 if match.id.startswith(ANONYMOUS) else alike.anonymous
        for key, value in told_by(match).items():
            fitting &= alike.agreeing[key, value] | ~alike.stating[key]
        while fitting:
            yield alike.ids[(fitting & -fitting).bit_length() - 1]
            fitting &= fitting - 1


def united(held: Match, incoming: Match) -> Match | None:
    """Return a held game with all that an import adds to it, or None if that is another game."""
    ours, theirs = told_by(held), told_by(incoming)
    record, other = held.record, incoming.record
    if _line(record) != _line(other) or any(ours.get(k, it) != it for k, it in theirs.items()):
        return None
    noted = incoming.study and _text(record) != _text(other)
    if held.origin is not Origin.IMPORT and not held.id.startswith(ANONYMOUS):
        # What was played here is known whole, and is the import only once it is over.
        return held if held.position.over and theirs.keys() <= ours.keys() and not noted else None
    if noted and len(_text(record)) > len(_text(_bare(record))):
        return None
    headers: Headers = tuple(it for it in other.headers if not known(record.headers, it[0]))
    if not (noted or theirs.keys() - ours.keys()):
        return held
    return replace(
        held,
        record=replace(other if noted else record, headers=record.headers + headers),
        players=tuple(
            it if it.name or it.level else new
            for it, new in zip(held.players, incoming.players, strict=True)
        ),
        name=held.name or incoming.name,
        created=held.created if "date" in ours or "date" not in theirs else incoming.created,
        updated=incoming.updated,
        study=held.study or noted,
    )


def _line(record: Record) -> object:
    return record.setup, record.main_line


def _text(record: Record) -> str:
    return write_record(replace(record, headers=()))


def _bare(record: Record) -> Record:
    start = Record.new(record.game, record[0].position)
    return start.extended(0, record.main_line)[0]
