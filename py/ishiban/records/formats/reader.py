"""The one reader of whatever is pasted, dropped or given to `ishiban replay`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.formats.backup import is_backup
from ishiban.records.formats.characters import fold
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.doubts import MOST_GAMES, Doubt
from ishiban.records.formats.foreign import abstractplay, ludii, xy, ygn
from ishiban.records.formats.links.fragments import read_pasted_link
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.saves import is_save, read_save
from ishiban.records.formats.text.markup import YGN_START, Parts, lift, meaning, whole
from ishiban.records.formats.text.pgn import LOOSE_HEADER, names_rules, own_headers, read_record
from ishiban.records.formats.text.several import games_in, paragraphs
from ishiban.records.formats.text.tokens import read_moves
from ishiban.records.model import limits
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import BadRecord, BadSave, OverLimit
from ishiban.records.model.record import Record

__all__ = ["Opened", "Partial", "decode", "read_all", "read_any", "read_moves", "read_xy"]

_Reading = Callable[[], Opened]


def read_any(text: str, rules: str | None = None) -> Opened:
    """Read one game in any format, or raise Refusal. `rules` serves a record that names none.

    >>> opened = read_any("My first game\\n１．Ｅ５　スワップ、ｄ４\\n1-0", "yavalath-swap")
    >>> opened.record.moves_to(opened.node)
    (30, 61, 21)
    """
    first, *others = _readings(text, rules, limits.RECORD_BYTES)
    opened = first()
    if others:
        record = opened.record
        raise Partial(Refusal(BadRecord.SECOND_GAME, number=record[record.end()].ply), record)
    return opened


def read_all(text: str, rules: str | None = None) -> Iterator[Opened | Refusal]:
    """Read the games of a text one by one, each to itself or to the reason why not.

    >>> [str(game)[:6] for game in read_all("1. e5 2. d4\\n\\n1. a1 3. b2", "yavalath")]
    ['Opened', 'move 2']
    """
    try:
        readings = _links(text, rules) or _readings(text, rules, limits.BACKUP_BYTES)
    except Refusal as refusal:
        yield refusal
        return
    for read in readings:
        try:
            yield read()
        except Refusal as refusal:
            yield from _finished_games(text, rules, refusal) if len(readings) == 1 else [refusal]


def read_xy(text: str, rules: str | None = None) -> Opened:
    """Read a move a line, each two digits from 0: its place in the row, then the row."""
    limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    return Opened.of(xy.read_xy(fold(text), rules))


def tells_its_format(text: str) -> bool:
    """Say whether a text is plainly a record or another program's file, sound or not."""
    parts, folded = lift(text), fold(text)
    named = any(meaning(key, value) for key, value in parts.headers)
    foreign = re.search(rf"{YGN_START}|move=\[", folded) or abstractplay.states(folded)
    return bool(named or foreign or re.search(LOOSE_HEADER, folded))


def _readings(text: str, rules: str | None, most_bytes: int) -> list[_Reading]:
    if is_backup(text):
        raise Refusal(BadSave.BACKUP_NOT_GAME)
    if is_save(text):
        return [lambda: Opened.saved(read_save(text))]
    limits.check_size(text, most_bytes, OverLimit.RECORD_TOO_LARGE)
    parts = lift(text)
    # What a record quotes in a header or a comment is not the game.
    readings = [] if names_rules(parts) else _not_a_record(text, parts, rules)
    readings = readings or list(islice(_records(games_in(parts), rules), MOST_GAMES + 1))
    if len(readings) == 1:
        limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    if len(readings) > MOST_GAMES:
        raise Refusal(Doubt.TOO_MANY_GAMES)
    return readings


def _not_a_record(text: str, parts: Parts, rules: str | None) -> list[_Reading]:
    if trials := ludii.trials(fold(parts.rest)):
        return [partial(_opened, ludii.read_trial, trial) for trial in trials]
    if states := abstractplay.states(fold(text)):
        return [partial(_opened, abstractplay.read_state, state) for state in states]
    link = read_pasted_link(parts.rest, rules)
    return [lambda: link] if link else []


def _opened(read: Callable[..., Record], *source: object) -> Opened:
    return Opened.of(read(*source))


def _records(games: list[Parts], rules: str | None) -> Iterator[_Reading]:
    """The rules that a game names serve those below it that name none."""
    set_up = False
    for parts in games:
        body, own = fold(parts.rest), {}
        with suppress(Refusal):
            own = own_headers(parts.headers, body)[0]
        if parts.headers or own or re.search(YGN_START, body):
            set_up = "Setup" in own or bool(re.search(YGN_START, body))
            yield partial(_opened, _record, parts, rules)
        else:
            yield _shared_setup if set_up else partial(_opened, _record, parts, rules)
        rules = own.get("Rules", rules)


def _record(parts: Parts, rules: str | None) -> Record:
    return ygn.read_ygn(whole(parts), rules) or read_record(parts, rules)


def _shared_setup() -> Opened:
    raise Refusal(Doubt.SETUP_SHARED)


def _links(text: str, rules: str | None) -> list[_Reading]:
    """Return a reading of each link, if the text is several and nothing else."""
    words = text.split(maxsplit=MOST_GAMES)
    if len(words) < 2 or not all(re.match(r"\W*+https?://\S*#\S*$", word) for word in words):
        return []
    return [partial(read_any, word, rules) for word in words]


def _finished_games(text: str, rules: str | None, refusal: Refusal) -> list[Opened | Refusal]:
    """Moves that go on after the end are further games, if each ends with its paragraph or line."""
    if refusal.because and refusal.because.reason is BadMove.GAME_OVER:
        for games in paragraphs(lift(text)):
            with suppress(Refusal):
                found = [read() for read in _records(games[: MOST_GAMES + 1], rules)]
                ended = all(each.record[each.node].position.over for each in found)
                if ended and 1 < len(found) <= MOST_GAMES:
                    return [*found]
    return [refusal]
