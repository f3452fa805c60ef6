"""The link that people and programs write: `rules=yavalath&moves=e5,d4&seats=human,ai8`."""

import re
from urllib.parse import unquote

from ishiban.games.catalogue import game_named
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.characters import fold
from ishiban.records.draft import Draft
from ishiban.records.match import HUMAN
from ishiban.records.movetext import read_movetext
from ishiban.records.opened import Opened
from ishiban.records.reasons import BadLink
from ishiban.records.text import set_once
from ishiban.records.tokens import WORD

_SEATS = {"human": HUMAN, **{f"ai{level}": level for level in range(1, 9)}}
_KEYS = "rules|moves|seats|position"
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
    return bool(_pairs(fragment))


def _pairs(fragment: str) -> list[tuple[str, str]]:
    return re.findall(_PAIR, fold(percent_decoded(re.sub(_UNKNOWN_PAIR, "", fragment))))


def read_plain(fragment: str, rules: str | None) -> Opened:
    """Read a plain link, or raise Refusal. `rules` serves one that names none."""
    values: dict[str, str] = {}
    for key, value in _pairs(fragment):
        set_once(values, key, _trimmed(value))
    name = values.get("rules") or rules
    if name is None:
        raise Refusal(BadLink.LINK_NO_RULES)
    draft = Draft(game_named(name), values.get("position", ""))
    seats = _read_seats(values.get("seats", ""), len(draft.game.start.colours))
    return Opened.of(read_movetext(draft, values.get("moves", "")), seats=seats)


def _trimmed(value: str) -> str:
    """Drop what a chat app glues on: parameters, the address again, punctuation, Japanese."""
    value = re.split(_VALUE_END, value.strip(), maxsplit=1)[0]
    kept = re.match(_UP_TO_LAST_WORD, value)
    return kept[0] if kept and not re.fullmatch(_STRAY_LETTER, value[kept.end() :]) else value


def _read_seats(text: str, wanted: int) -> tuple[int, ...]:
    names = re.findall(r"[^\s,;+]+", text)
    for name in names:
        if name not in _SEATS:
            raise Refusal(BadLink.UNKNOWN_SEAT, text=excerpt(name))
    if names and len(names) != wanted:
        raise Refusal(BadLink.SEAT_COUNT, found=len(names), wanted=wanted)
    return tuple(_SEATS[name] for name in names)
