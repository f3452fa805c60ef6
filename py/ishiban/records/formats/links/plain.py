"""The link that people and programs write: `rules=yavalath&moves=e5,d4&seats=human,ai8`."""

import re
from dataclasses import replace
from urllib.parse import unquote

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.text.movetext import read_movetext
from ishiban.records.formats.text.pgn import set_once
from ishiban.records.formats.text.tokens import WORD
from ishiban.records.model.clock import Clock
from ishiban.records.model.draft import Draft
from ishiban.records.model.limits import LINK_BYTES
from ishiban.records.model.match import Origin, may_be_rated
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.reasons import BadLink
from ishiban.records.model.record import ROOT, Record

_SEATS = {
    "human": Player(),
    "friend": Player(Kind.REMOTE),
    "live": Player(Kind.REMOTE),
    **{f"ai{level}": Player.of(level) for level in LEVELS},
}
_GAME_KEYS = ("rules", "moves", "seats", "position")
_KEYS = "|".join((*_GAME_KEYS, "clock", "ply", "embed", "rated", "warn"))
_SECONDS = r"([0-9]{1,7}(?:\.[0-9]{1,2})?)"
_PAIR = rf"(?:^[?!/]*|&(?:amp;)*)({_KEYS})=([^&]*)"
_UNKNOWN_PAIR = rf"(?i)(?:^|&)(?!(?:{_KEYS})=)[-a-z_0-9]+=[^&]*"

_VALUE_END = r"\?[-\w]+=|#|https?:"
_UP_TO_LAST_WORD = rf"(?s).*(?:{WORD}|[a-z0-9])"
_STRAY_LETTER = r"[,\s]++[^\W_]\W*+"


def percent_decoded(text: str) -> str:
    """Undo percent-encoding, which each app that passes a link on may apply again."""
    for _ in range(3):
        text = unquote(text)
    return text


def is_plain(fragment: str) -> bool:
    return any(key in _GAME_KEYS for key, _ in _pairs(fragment))


def is_embed(fragment: str) -> bool:
    """Say whether a link of any kind, whole or damaged, asks for the viewer for a frame."""
    pairs = _pairs(fragment.removeprefix("#")[:LINK_BYTES])
    return any(key == "embed" and _trimmed(value) == "1" for key, value in pairs)


def _pairs(fragment: str) -> list[tuple[str, str]]:
    return re.findall(_PAIR, fold(percent_decoded(re.sub(_UNKNOWN_PAIR, "", fragment))))


def read_plain(fragment: str, rules: str | None) -> Opened:
    """Read a plain link, or raise Refusal. `rules` serves one that names none."""
    begun = re.search(r"&([a-z]++)[^\w=]*+\Z", fragment)
    if begun and any(key.startswith(begun[1]) for key in _GAME_KEYS):
        raise Refusal(BadLink.LINK_CUT)
    values: dict[str, str] = {}
    for key, value in _pairs(fragment):
        set_once(values, key, _trimmed(value))
    name = values.get("rules") or rules
    if name is None:
        raise Refusal(BadLink.LINK_NO_RULES)
    draft = Draft(game_named(name), values.get("position", ""))
    seats = _read_seats(values.get("seats", ""), len(draft.game.start.colours))
    players = tuple(_SEATS[seat] for seat in seats)
    clock = _read_clock(values.get("clock", ""), len(seats))
    record = read_movetext(draft, values.get("moves", ""))
    embed = values.get("embed") == "1"
    node = _read_ply(values.get("ply") or "0" * embed, record)
    rated = values.get("rated") == "1" and may_be_rated(record, players)
    return replace(
        Opened.of(record, node),
        players=players,
        clock=clock,
        origin=Origin.LINK if record[ROOT].children or record.setup else Origin.PLAYED,
        live="live" in seats,
        embed=embed,
        rated=rated,
        warn=values.get("warn") == "1" and not rated,
    )


def _trimmed(value: str) -> str:
    """Drop what a chat app glues on: parameters, the address again, punctuation, Japanese."""
    value = re.split(_VALUE_END, value.strip(), maxsplit=1)[0]
    kept = re.match(_UP_TO_LAST_WORD, value)
    return kept[0] if kept and not re.fullmatch(_STRAY_LETTER, value[kept.end() :]) else value


def _read_seats(text: str, wanted: int) -> list[str]:
    names = re.findall(r"[^\s,;+]+", text)
    for name in names:
        if name not in _SEATS:
            raise Refusal(BadLink.UNKNOWN_SEAT, text=excerpt(name))
    if names and len(names) != wanted:
        raise Refusal(BadLink.SEAT_COUNT, found=len(names), wanted=wanted)
    return names or ["human"] * wanted


def _read_clock(text: str, seats: int) -> Clock | None:
    if not text:
        return None
    found = re.fullmatch(rf"{_SECONDS}(?:[\s,;+]++{_SECONDS})?", text)
    if not found or float(found[1]) < 1:
        raise Refusal(BadLink.BAD_CLOCK, text=excerpt(text))
    return Clock.wound(float(found[1]), float(found[2] or 0), seats)


def _read_ply(text: str, record: Record) -> int:
    line = record.path_to(record.end())
    if text and not (re.fullmatch("[0-9]{1,5}", text) and int(text) < len(line)):
        raise Refusal(BadLink.BAD_PLY, text=excerpt(text), last=len(line) - 1)
    return line[int(text or -1)]
