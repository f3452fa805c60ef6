"""The headers in which a record tells a game's identity, name, players and date."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ishiban.games.game import LEVELS
from ishiban.games.position import COLOUR_NAMES
from ishiban.records.model.limits import TOP_RATING
from ishiban.records.model.match import Match, is_identity
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record

Headers = tuple[tuple[str, str], ...]

_ID, _STUDY = "IshibanId", "IshibanStudy"
_DAY, _HOUR = "%Y.%m.%d", "%H:%M:%S"
_COMPUTER = "Ishiban level {}"


@dataclass(frozen=True, slots=True)
class Told:
    identity: str
    name: str
    players: tuple[Player, ...]
    created: float | None
    study: bool
    others: Headers
    """Those that the fields above do not stand for."""


def known(headers: Headers, key: str) -> str:
    """Return a header's value, or nothing if it is missing or is PGN's sign for unknown."""
    value = next((value for name, value in headers if name.lower() == key.lower()), "")
    return "" if value in ("?", "*", "????.??.??") else value


def told_by(record: Record) -> Told:
    headers = record.headers
    identity = known(headers, _ID) if is_identity(known(headers, _ID)) else ""
    over = record[record.end()].position.over
    players = tuple(_player(headers, colour, over) for colour in _colours(record))
    name = known(headers, "Name") or known(headers, "Event")
    exact = _moment(known(headers, "UTCDate"), known(headers, "UTCTime"))
    lifted = [_ID, _STUDY] if identity else []
    # Only in a record of ours is `Event` no more than the name, and `Date` the first day.
    lifted += ["Name" if known(headers, "Name") or not identity else "Event"]
    if identity and exact is not None:
        lifted += ["Date", "UTCDate", "UTCTime"]
    for colour, player in zip(_colours(record), players, strict=True):
        lifted += [colour]
        lifted += [f"{colour}Level", f"{colour}Rating"] * (player.kind is Kind.COMPUTER)
    created = _moment(known(headers, "Date"), "12:00:00") if exact is None else exact
    study = bool(known(headers, _STUDY))
    return Told(identity, name, players, created, study, _without(headers, lifted))


def headers_of(match: Match) -> Headers:
    """Return the record's own headers, and before them those that tell of the match."""
    own, told = match.record.headers, {}
    told["Name" if known(own, "Event") else "Event"] = match.name
    if not known(own, "Date") and not known(own, "UTCDate"):
        told["Date"] = time.strftime(_DAY, time.localtime(max(0, match.created)))
        told["UTCDate"] = time.strftime(_DAY, time.gmtime(match.created))
        told["UTCTime"] = time.strftime(_HOUR, time.gmtime(match.created))
    for _, colour, player in sorted(
        zip(match.position.colours, _colours(match.record), match.players, strict=True)
    ):
        told[colour] = player.name or (_COMPUTER.format(player.level) if player.level else "")
        told[f"{colour}Level"] = str(player.level or "")
        told[f"{colour}Rating"] = str(player.rating or "")
    if match.clock:
        told["TimeControl"] = f"{match.clock.start:.10g}+{match.clock.increment:.10g}"
    told |= {_ID: match.identity, _STUDY: "1" * match.study}
    written = tuple((key, value) for key, value in told.items() if value)
    return written + _without(own, [key for key, _ in written] + [_STUDY])


def named_by(headers: Headers, colours: tuple[int, ...], seats: list[int]) -> tuple[Player, ...]:
    """Return the players of a save of version 1, whose names are still in its headers."""
    names = (known(headers, COLOUR_NAMES[colour]) for colour in colours)
    return tuple(
        replace(Player.of(seat), name=name) for seat, name in zip(seats, names, strict=True)
    )


def _colours(record: Record) -> list[str]:
    """Return each seat's header. After the pie rule's swap, the first seat is Black."""
    return [COLOUR_NAMES[colour].title() for colour in record[record.end()].position.colours]


def _player(headers: Headers, colour: str, over: bool) -> Player:
    """A computer holds a seat only in a finished game, so that none ever adds to a record."""
    name = known(headers, colour)
    level, rating = (_number(known(headers, colour + key)) for key in ("Level", "Rating"))
    if level not in LEVELS or abs(rating) > TOP_RATING:
        return Player(name=name)
    if not over:
        return Player(name=name or _COMPUTER.format(level))
    return Player(Kind.COMPUTER, "" if name == _COMPUTER.format(level) else name, level, rating)


def _number(text: str) -> int:
    return int(text) if re.fullmatch("-?[0-9]{1,6}", text) else 0


def _moment(day: str, hour: str) -> float | None:
    found = re.fullmatch(
        r"(?a)(\d{4})[-./](\d\d?)[-./](\d\d?) (\d\d):(\d\d):(\d\d)", f"{day.strip()} {hour}"
    )
    if found and 1970 <= int(found[1]) < 5000:
        with suppress(ValueError):  # no such day or hour
            written = "{}-{:0>2}-{:0>2}T{}:{}:{}Z".format(*found.groups())
            return datetime.fromisoformat(written).timestamp()
    return None


def _without(headers: Headers, keys: list[str]) -> Headers:
    gone = {key.lower() for key in keys}
    return tuple(header for header in headers if header[0].lower() not in gone)
