"""What reading a record or a link gives."""

from dataclasses import dataclass, replace

from ishiban.records.formats.text.headers import Headers, told_by
from ishiban.records.model.clock import Clock
from ishiban.records.model.edits import Edits
from ishiban.records.model.match import Match, Origin, is_identity
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record


@dataclass(frozen=True, slots=True)
class Opened:
    record: Record
    node: int
    """The move to show."""
    players: tuple[Player, ...]
    identity: str = ""
    """Empty for a plain link, a `g1` link and a record that states none."""
    name: str = ""
    created: float | None = None
    named: float = 0.0
    clock: Clock | None = None
    study: bool = False
    origin: Origin = Origin.IMPORT
    rated: bool = False
    warn: bool = False
    edits: Edits = ()
    live: bool = False
    """The link asks for its remote seats to be reached through relays."""
    embed: bool = False
    """The link asks for the viewer for a frame."""
    extra: bytes = b""
    """What was given to `match_fragment` under this name."""
    _headers: Headers | None = None
    """The record's headers less those that the fields above stand for."""

    @staticmethod
    def of(record: Record, node: int | None = None) -> "Opened":
        """Open a record, by default at its last move and with the players that it names."""
        told = told_by(record)
        annotated = any(it.comment or it.marks or len(it.children) > 1 for it in record.nodes)
        return Opened(
            record,
            record.end() if node is None else node,
            told.players,
            told.identity,
            told.name,
            told.created,
            study=told.study or annotated,
            _headers=told.others,
        )

    @staticmethod
    def saved(match: Match) -> "Opened":
        """Open a save that came as a file. Its friends are not this device's to reach."""
        opened = Opened.of(match.record)
        return replace(
            opened,
            identity=match.identity if is_identity(match.identity) else "",
            name=match.name or opened.name,
            players=tuple(p if p.level else replace(p, kind=Kind.LOCAL) for p in match.players),
            created=match.created,
            named=match.named,
            clock=match.clock and replace(match.clock, since=None),
            study=match.study,
            edits=match.edits,
        )

    def match(self, new_id: str, now: float) -> Match:
        """Return the game as it should enter the library. Its clock stands."""
        record = self.record
        return Match(
            self.identity or new_id,
            record if self._headers is None else replace(record, headers=self._headers),
            self.players,
            now if self.created is None else self.created,
            now,
            self.name,
            self.clock,
            self.study,
            self.origin,
            named=min(self.named, now),
            rated=self.rated,
            warn=self.warn,
            edits=self.edits,
        )
