"""Taking in pasted text and files: as records if they are that, or else by asking."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ishiban.games.refusal import BadRules, Refusal
from ishiban.records.formats.backup import is_backup
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.reader import attempted, is_about_words, readings_of, untitled
from ishiban.records.logs.lines import is_too_long
from ishiban.records.model.draft import Partial
from ishiban.records.model.limits import BACKUP_BYTES
from ishiban.records.model.reasons import BadRecord, OverLimit
from ishiban.ui.core import routes
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import State
from ishiban.ui.importing.asking import READ_UNDER, WhichRules, candidates, legal_rules
from ishiban.ui.importing.links import route_in, taken
from ishiban.ui.importing.offers import OPEN_AS_GAME, EntryOffer, is_foreign_address, moves_offered
from ishiban.ui.importing.preview import previewed
from ishiban.ui.importing.report import Source, imported

_NO_RULES = (BadRecord.NO_RULES, BadRules.UNKNOWN_RULES)


@routes.IMPORT.anywhere
def _import(state: State, text: str) -> State:
    return moves_offered(state, text) or _read(state, Source("", text))


@OPEN_AS_GAME.anywhere
def _open_as_game(state: State, moves: str) -> State:
    return _read(state, Source("", moves), state.screen.usual_rules(state))


@READ_UNDER.on(WhichRules)
def _read_under(state: State, question: WhichRules, rules: str) -> State:
    state, (first, *others) = replace(state, dialog=None), question.sources
    if others:
        return imported(state, question.sources, rules, question.unknown)
    return _read(state, first, rules, question.unknown)


@routes.FILES.anywhere
def _files(state: State, files: tuple[tuple[str, bytes | None], ...]) -> State:
    sources = tuple(Source(name, _text_of(content)) for name, content in files)
    if len(sources) == 1:
        return _read(state, sources[0])
    for source in sources:
        with suppress(Refusal):
            if isinstance(source.text, str) and (
                question := _question(state, sources, source.text)
            ):
                return _asked(state, question)
    return imported(state, sources, None, "")


@routes.OPEN_PART.anywhere
def _open_part(state: State, _: None) -> State:
    """Open the moves before the bad one that the alert names."""
    alert = state.alert
    if not isinstance(alert, Partial):
        return state
    return taken(state, Opened.of(alert.record))


def _text_of(content: bytes | None) -> str | Refusal | Phrase:
    if content is None:
        return phrase("library.unreadable")
    if len(content) > BACKUP_BYTES:
        return Refusal(OverLimit.BACKUP_TOO_LARGE)
    try:
        return decode(content)
    except Refusal as refusal:
        return refusal


def _read(state: State, source: Source, rules: str | None = None, unknown: str = "") -> State:
    """Open the one game of a text, or store its several. What is no record may be a log."""
    if not isinstance(source.text, str):
        return replace(state, alert=source.text)
    text = untitled(source.text)
    if route := routes.RESTORE(text) if is_backup(text) else route_in(text):
        return state.then(route)
    try:
        first, *second = map(attempted, islice(readings_of(text, rules, unknown), 2))
    except Refusal as refusal:
        first, second = refusal, []
    if isinstance(first, Opened) and not second:
        return taken(state, first)
    if isinstance(first, Refusal) and not any(isinstance(game, Opened) for game in second):
        if asked := _asked_about(state, source, first, rules, several=bool(second)):
            return asked
        if not second:
            if not isinstance(first, Partial) and is_foreign_address(state, text):
                return replace(state, dialog=EntryOffer())
            if first.reason in (BadRecord.NO_RULES, Doubt.NOT_A_RECORD) and is_too_long(text):
                raise Refusal(Doubt.LOG_TOO_LONG)
            raise Refusal(Doubt.NO_GAME) if first.reason is BadRecord.NO_RULES else first
    return imported(state, (source,), rules, unknown)


def _asked_about(
    state: State, source: Source, why: Refusal, rules: str | None, several: bool
) -> State | None:
    """Ask for the rules of a record, or show a log. A bare list of moves is shown as a log too."""
    text = str(source.text)
    question = _question(state, (source,), text) if why.reason in _NO_RULES else None
    if question and (several or question.unknown or question.offered[0].headers):
        return _asked(state, question)
    if not (is_about_words(why) or why.reason in _NO_RULES):
        return None
    preview = previewed(state, text, rules)
    if question and not (preview and preview.record in question.offered):
        return _asked(state, question)
    if preview is None or not (preview.is_worded or why.reason in (*_NO_RULES, Doubt.NOT_A_RECORD)):
        return None
    if isinstance(why, Partial) and preview.text != text:
        return None  # A line of moves with a word among them is a record with a fault.
    return replace(state, dialog=None).showing(preview).saying(phrase("preview.title"))


def _question(state: State, sources: tuple[Source, ...], text: str) -> WhichRules | None:
    """Return the question for a text whose first game lacks only its rules."""
    why = attempted(next(readings_of(text, None)))
    if not isinstance(why, Refusal) or why.reason not in _NO_RULES:
        return None
    unknown = str(why.details.get("name", ""))
    legal = legal_rules(text, candidates(state, unknown), unknown)
    return WhichRules(sources, unknown, legal) if legal else None


def _asked(state: State, question: WhichRules) -> State:
    return replace(state, dialog=question).asking(Focus("dialog .rules-offered button"))
