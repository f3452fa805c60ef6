"""The strict reader of whatever is pasted, dropped or given to a command. It reads or refuses."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice

from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.backup import is_backup
from ishiban.records.formats.characters import fold, unfolded
from ishiban.records.formats.doubts import MOST_GAMES, Doubt
from ishiban.records.formats.foreign import abstractplay, ludii, xy, ygn
from ishiban.records.formats.links.pasted import links_in
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.saves import is_save, read_save
from ishiban.records.formats.text.markup import MARKS, YGN_START, Parts, lift, whole
from ishiban.records.formats.text.pgn import names_rules, own_headers, read_record, rules_named
from ishiban.records.formats.text.prose import PROSE
from ishiban.records.formats.text.several import games_in
from ishiban.records.formats.text.tokens import MOVE_LINE
from ishiban.records.model import limits
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import BadRecord, BadSave, OverLimit
from ishiban.records.model.record import Record

Reading = Callable[[], Opened]
"""Reads one game, or raises Refusal."""
_Peeked = tuple[int, Iterator[Reading]]

_OF_WORDS = (
    *(BadRecord.NO_RULES, BadRecord.TITLE_OR_MOVES, BadRecord.EARLY_VARIATION),
    *(Doubt.NOT_A_RECORD, Doubt.NUMBER_UNORDERED, Doubt.MOVE_OR_REMARK, Doubt.RULES_UNCLEAR),
)
_PLACE = r"(?<![a-z])[a-z](?:[a-z]|\W{0,2})[0-9]|[0-9][a-z](?![a-z])|[0-9], ?-?[0-9]"
_LINK = r"(?<!\S)[^\s#]*+#(?:g[0-9]|\w++=)\S*+"
_MENTIONED = 2
"""So many moves beside a link are talk about its game."""
_JSON = r'\s*+"[^"]++"\s*+:'
_DOCUMENT = r'[^{]{1,2000}+(?=\{\s*+"format"\s*+:\s*+"ishiban-)'


def read_any(text: str, rules: str | None = None) -> Opened:
    """Read one game in any format, or raise Refusal. `rules` serves a record that names none.

    >>> opened = read_any("My first game\\n１．Ｅ５　スワップ、ｄ４\\n1-0", "yavalath-swap")
    >>> opened.record.moves_to(opened.node)
    (30, 61, 21)
    """
    if not is_save(text := untitled(text)) and not is_backup(text):
        limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    first, *others = islice(readings_of(text, rules), 2)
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
        readings = list(readings_of(text, rules))
    except Refusal as refusal:
        return iter([refusal])
    return map(attempted, readings)


def attempted(read: Reading) -> Opened | Refusal:
    try:
        return read()
    except Refusal as refusal:
        return refusal


def read_xy(text: str, rules: str | None = None) -> Opened:
    """Read a move a line, each two digits from 0: its place in the row, then the row."""
    limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    return Opened.of(xy.read_xy(fold(text), rules))


def readings_of(text: str, rules: str | None, unknown: str = "") -> Iterator[Reading]:
    """Find the games of a text as they are asked for, or raise Refusal at a limit.

    `rules` serves a record that names none, or names what a refusal has quoted as `unknown`.
    """
    if is_backup(text := untitled(text)):
        raise Refusal(BadSave.BACKUP_NOT_GAME)
    if is_save(text):
        limits.check_size(text, limits.SAVE_BYTES, OverLimit.SAVE_TOO_LARGE)
        yield lambda: Opened.saved(read_save(text))
        return
    limits.check_size(text, limits.BACKUP_BYTES, OverLimit.RECORD_TOO_LARGE)
    parts = lift(text)
    if max(Counter(key for key, _ in parts.headers).values(), default=0) > MOST_GAMES:
        raise Refusal(Doubt.TOO_MANY_GAMES)
    # What a record quotes in a header or a comment is not the game.
    others = iter(()) if names_rules(parts) else _not_records(text, parts, rules)
    count, readings = _peeked(others)
    if not count:
        count, readings = _records_in(parts, rules, unknown)
    if count == 1:
        limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    if count == 1 and re.search(_LINK, parts.rest):
        readings = _and_other_kind(cache(next(readings)), parts)
    for number, read in enumerate(readings):
        if number == MOST_GAMES:
            raise Refusal(Doubt.TOO_MANY_GAMES)
        yield read


def untitled(text: str) -> str:
    """Return a text less any note that stands above a save or a backup."""
    note = re.match(_DOCUMENT, text)
    return text[note.end() :] if note and "[Rules" not in note[0] else text


def is_about_words(refusal: Refusal) -> bool:
    """Say whether a text was refused for its wording, and not for what its moves do."""
    because = refusal.because and refusal.because.reason
    return refusal.reason in _OF_WORDS or because in (BadMove.UNREADABLE_MOVE, BadMove.OFF_BOARD)


def _peeked(readings: Iterator[Reading]) -> _Peeked:
    """Count up to two readings, and return them all."""
    first = list(islice(readings, 2))
    return len(first), chain(first, readings)


def _not_records(text: str, parts: Parts, rules: str | None) -> Iterator[Reading]:
    if trials := ludii.trials(fold(parts.rest)):
        return (partial(_opened, ludii.read_trial, trial) for trial in trials)
    if states := abstractplay.states(fold(text)):
        return (partial(_opened, abstractplay.read_state, state) for state in states)
    return links_in(parts.rest, rules)


def _and_other_kind(read: Reading, parts: Parts) -> Iterator[Reading]:
    """A link and a record in one message are two games, unless one only repeats the other."""
    yield read
    if isinstance(first := attempted(read), Refusal):
        return
    rules, line = first.record.game.name, first.record.main_line
    unlinked = Parts(parts.headers, parts.comments, re.sub(_LINK, "", parts.rest))
    with suppress(Refusal):
        for other in chain(links_in(parts.rest, rules), _records_in(unlinked, rules, "")[1]):
            moves = () if isinstance(it := attempted(other), Refusal) else it.record.main_line
            if moves != line[: len(moves)] and (names_rules(parts) or len(moves) > _MENTIONED):
                yield other


def _opened(read: Callable[..., Record], *source: object) -> Opened:
    return Opened.of(read(*source))


def _records_in(parts: Parts, rules: str | None, unknown: str) -> _Peeked:
    """Where the first two lines or paragraphs are finished games, each of them is a game."""
    count, readings = _peeked(_records(games_in(parts), rules, unknown))
    for breaks in (2, 1) if count == 1 else ():
        first = list(islice(apart := _records(games_in(parts, breaks), rules, unknown), 2))
        with suppress(Refusal):
            if first[1:] and all((it := read()).record[it.node].position.over for read in first):
                return 2, chain(first, apart)
    return count, readings


def _records(games: Iterator[Parts], rules: str | None, unknown: str) -> Iterator[Reading]:
    """The rules that a game names serve those below it that name none."""
    set_up = False
    for parts in games:
        body, own = fold(parts.rest), {}
        with suppress(Refusal):
            own = own_headers(parts.headers, body)[0]
        headed = parts.headers or own or re.search(YGN_START, body)
        if headed:
            set_up = "Setup" in own or bool(re.search(YGN_START, body))
        shared = set_up and not headed
        yield _shared_setup if shared else partial(_opened, _record, parts, rules, unknown)
        rules = rules_named(own, unknown) or rules


def _record(parts: Parts, rules: str | None, unknown: str) -> Record:
    """A text is called a log if most of its lines that name a place are sentences, or is JSON."""
    if data := [it for it in parts.comments if re.match(_JSON, it) and not names_rules(parts)]:
        raise Refusal(Doubt.NOT_A_RECORD, text=excerpt(" ".join(data[0].split())))
    try:
        return ygn.read_ygn(whole(parts), rules) or read_record(parts, rules, unknown)
    except Refusal as why:
        lines = re.sub(f"[{MARKS}]", "", fold(parts.rest)).split("\n")
        placing = [line.strip() for line in lines if re.search(_PLACE, line)]
        worded = [it for it in placing if re.search(PROSE, it) and not re.match(MOVE_LINE, it)]
        if is_about_words(why) and 2 * len(worded) > len(placing):
            quoted = excerpt(unfolded(worded[0], parts.rest))
            raise Refusal(Doubt.NOT_A_RECORD, text=quoted) from why
        raise


def _shared_setup() -> Opened:
    raise Refusal(Doubt.SETUP_SHARED)
