"""Taking in links, pasted records and files, and finding the game that one of them is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from urllib.parse import unquote

from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.formats.backup import is_backup
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.formats.reader import Opened, Partial, decode, read_all
from ishiban.records.model.limits import BACKUP_BYTES
from ishiban.records.model.match import Match
from ishiban.records.model.places import place_along
from ishiban.records.model.players import Kind
from ishiban.records.model.reasons import BadRecord, OverLimit
from ishiban.records.model.reconcile import Relation
from ishiban.ui.common.links import puzzle_in
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.keeping import Arrived, Results
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import State
from ishiban.ui.importing.offers import OPEN_AS_GAME, EntryOffer, is_foreign_address, moves_offered
from ishiban.ui.importing.preview import KEEP_LOG, Preview, previewed
from ishiban.ui.importing.report import Fate, Item, imported

_NO_RECORD = (
    BadRecord.NO_RULES,
    BadRecord.TITLE_OR_MOVES,
    BadRecord.EARLY_VARIATION,
    Doubt.RULES_UNCLEAR,
    Doubt.NUMBER_UNORDERED,
)

_OPENINGS_LINK = re.compile(r"(?:^|[#&])openings=([\w-]+|[^&/]*)(?:&moves=([\w,-]*))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class TakeIn(Effect):
    match: Match
    line: tuple[int, ...]
    """The moves to the position to show."""
    template: bool
    """It came with no identity."""
    by_history: bool


@carries_out(TakeIn)
def _take_in(effect: TakeIn, world: World) -> Results:
    relation, match = world.store.games.take_in(effect.match, effect.template)
    if match.study:
        yield Arrived(routes.ANALYSE(place_along(effect.line)), match, effect.by_history)
    else:
        yield Arrived(routes.PLAY(), match, effect.by_history)
        if len(effect.line) < effect.match.record[effect.match.record.end()].ply:
            yield routes.GOTO(len(effect.line))
    if relation is Relation.DIVERGED:
        yield Failed(phrase("link.diverged"))
    elif relation is not None:
        yield Told(phrase(f"link.{relation.name.lower()}"))


def _route_in(text: str) -> Act | None:
    """Return where a link to a part of the app leads. A link to a game leads nowhere."""
    if guide := _OPENINGS_LINK.search(unquote(text)) if len(text.split()) == 1 else None:
        return routes.OPENINGS(f"{guide[1].lower()}/{guide[2] or ''}")
    puzzle_id = puzzle_in(text)
    return None if puzzle_id is None else routes.PUZZLE(puzzle_id)


@routes.LINK.anywhere
def _link(state: State, fragment: str) -> State:
    if route := _route_in(fragment):
        return state.then(route)
    opened = read_fragment(fragment)
    return state if opened is None else _taken(state, opened, by_history=True)


@routes.IMPORT.anywhere
def _import(state: State, text: str) -> State:
    return moves_offered(state, text) or _read(state, "", text)


@OPEN_AS_GAME.anywhere
def _open_as_game(state: State, moves: str) -> State:
    return _read(state, "", moves)


@routes.FILES.anywhere
def _files(state: State, files: tuple[tuple[str, bytes | None], ...]) -> State:
    texts = [_text_of(content) for _, content in files]
    if len(files) == 1:
        text = texts[0]
        return (
            _read(state, files[0][0], text) if isinstance(text, str) else replace(state, alert=text)
        )
    rules = state.screen.usual_rules(state)
    items: list[Iterable[Item]] = []
    for file, text in enumerate(texts):
        if not isinstance(text, str):
            items.append([Item(file, 1, text)])
        elif not is_backup(text):
            items.append(_items(file, read_all(text, rules)))
        else:
            try:
                state = state.then(routes.RESTORE(text))
                items.append([Item(file, 1, fate=Fate.RESTORED)])
            except Refusal as refusal:
                items.append([Item(file, 1, refusal)])
    return imported(state, tuple(name for name, _ in files), chain.from_iterable(items))


def _text_of(content: bytes | None) -> str | Refusal | Phrase:
    if content is None:
        return phrase("library.unreadable")
    try:
        return (
            decode(content) if len(content) <= BACKUP_BYTES else Refusal(OverLimit.BACKUP_TOO_LARGE)
        )
    except Refusal as refusal:
        return refusal


def _items(file: int, games: Iterable[Opened | Refusal]) -> Iterator[Item]:
    return (Item(file, number, game) for number, game in enumerate(games, 1))


def _read(state: State, name: str, text: str) -> State:
    """Open the one game of a text, or store its several. What is no record may be a log."""
    if route := routes.RESTORE(text) if is_backup(text) else _route_in(text):
        return state.then(route)
    rules = state.screen.usual_rules(state)
    games = read_all(text, rules)
    first, *second = islice(games, 2)
    if isinstance(first, Opened) and not second:
        return _taken(state, first)
    if isinstance(first, Refusal) and not any(isinstance(game, Opened) for game in second):
        if _may_be_a_log(first) and (preview := previewed(state, text, rules)):
            return preview
        if not second:
            if not is_foreign_address(state, text) or isinstance(first, Partial):
                raise first
            return replace(state, dialog=EntryOffer())
    return imported(state, (name,), _items(0, chain([first], second, games)))


def _may_be_a_log(refusal: Refusal) -> bool:
    """Say whether a text was refused for its words, and not for what its moves do."""
    because = refusal.because and refusal.because.reason
    return refusal.reason in _NO_RECORD or because in (BadMove.UNREADABLE_MOVE, BadMove.OFF_BOARD)


@KEEP_LOG.on(Preview)
def _keep_log(state: State, screen: Preview, _: None) -> State:
    """The game takes the preview's place in the history, so that Back cannot store it twice."""
    return _taken(state, Opened.of(screen.record), by_history=True)


@routes.OPEN_PART.anywhere
def _open_part(state: State, _: None) -> State:
    """Open the moves before the bad one that the alert names."""
    alert = state.alert
    return _taken(state, Opened.of(alert.record)) if isinstance(alert, Partial) else state


def _taken(state: State, opened: Opened, by_history: bool = False) -> State:
    if opened.extra or any(player.kind is Kind.REMOTE for player in opened.players):
        return state.then(routes.FROM_FRIEND((opened, by_history)))
    state, match_id = new_id(state)
    match, line = opened.match(match_id, state.now), opened.record.moves_to(opened.node)
    return state.asking(TakeIn(match, line, not opened.identity, by_history))
