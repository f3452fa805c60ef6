"""A pasted log on a board. The person says how it is read, and only then is it stored."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from zlib import crc32

from ishiban.games.catalogue import game_named
from ishiban.games.game import resignation
from ishiban.games.position import COLOUR_NAMES, TIMEOUT
from ishiban.records.formats.characters import fold
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.text.headers import Headers, known
from ishiban.records.formats.text.markup import YGN_START, is_free_key, lift
from ishiban.records.formats.text.pgn import own_headers
from ishiban.records.formats.text.prose import has_words
from ishiban.records.formats.text.results import RESULT, without_result
from ishiban.records.formats.text.tokens import CELL, WORD
from ishiban.records.logs.lines import Log, is_too_long, log_of
from ishiban.records.logs.readings import CONCEDED, Choice, Reading, reading, readings, systems
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.narration import arrival
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Dialog, Screen, State
from ishiban.ui.importing.asking import candidates
from ishiban.ui.importing.links import taken

READ_AS = Action("read-as", Field())
SWITCH_LINE = Action("switch-line", Field())
NAME_SEAT = Action("name-seat", Field())
KEEP_LOG = Action("keep-log", "")
"""Its value, if it has one, is the ending."""

UNFINISHED = "open"
_OTHERS, _REMEMBERED = 3, 8
_DAY = r"(?<![0-9])((?:19|20)[0-9]{2})[-/.年]([01]?[0-9])[-/.月]([0-3]?[0-9])(?![0-9])"
_TIME = r"[0-9](?::[0-9]{2}|s\b|秒)"
_OTHER_FORMAT = rf'{YGN_START}|move=\[|&moves=|"(?:lastmove|format)"\s*+:'


@dataclass(frozen=True, slots=True)
class Preview(Screen):
    text: str
    headers: Headers
    log: Log
    on: frozenset[int]
    """The numbers of the lines that are read."""
    rules: tuple[str, ...]
    """Those that may be chosen."""
    found: tuple[Reading, ...]
    """The likeliest first."""
    shown: Reading
    record: Record
    """The moves of the reading that is shown."""
    ply: int
    names: dict[int, str] = field(default_factory=dict)
    """Those that were typed, by seat."""
    ending: str = ""
    """One of `endings`, or nothing until the person has said."""

    def route(self) -> Act:
        return routes.IMPORT(self.text)

    def phase(self, state: State) -> str:
        return "over" if self.shown.position.over else "human"

    def usual_rules(self, state: State) -> None:
        return None

    def scene(self, state: State) -> Scene:
        record = self.record
        return Scene(record.game, record[self.ply].position, record.moves_to(self.ply))

    def stepped(self, state: State, steps: int) -> State:
        ply = max(0, min(self.ply + steps, len(self.shown.moves)))
        return state.showing(replace(self, ply=ply)).saying(*arrival(self.record, ply))

    def reading(self, shown: Reading) -> "Preview":
        """An ending was given for one game, so it does not pass to another."""
        ending = self.ending if shown.position == self.shown.position else ""
        record, ply = _record_of(shown), len(shown.moves)
        return replace(self, shown=shown, record=record, ply=ply, ending=ending)

    def name(self, seat: int) -> str:
        header = known(self.headers, COLOUR_NAMES[self.shown.position.colours[seat]])
        return self.names.get(seat, header or self.shown.names.get(seat, ""))

    @property
    def is_worded(self) -> bool:
        """Say whether it has words, times or its own spelling, and so is no record with a slip."""
        first = 0 if self.shown.choice.newest_first else min(self.on, default=0)
        lines = [fold(line.text) for line in self.log.lines if line.number >= first]
        text = " ".join(lines)
        spelt = len(self.shown.moves) > len(re.findall(f"{CELL}|{WORD}", text))
        return spelt or has_words(text) or bool(re.search(_TIME, text))

    @property
    def rules_offered(self) -> list[str]:
        """Leave out the rules that were tried and allow no reading, unless none allows one."""
        legal = {each.choice.rules for each in self.found if not each.refusal}
        failed = {each.choice.rules for each in self.found if legal} - {self.shown.choice.rules}
        return [name for name in self.rules if name in legal or name not in failed]

    @property
    def others(self) -> list[Reading]:
        """Return a few more legal readings, each another game."""
        seen, others = {(self.shown.moves, len(self.record.game.rows))}, []
        for each in self.found:
            game = each.moves, len(game_named(each.choice.rules).rows)
            if not (each.refusal or each.out_of_turn or game in seen):
                seen.add(game)
                others.append(each)
        return others[:_OTHERS]

    @property
    def endings(self) -> list[str]:
        position = self.shown.position
        if position.over:
            return []
        resigned, won = ([f"{how}-{seat}" for seat in position.live] for how in ("resign", "won"))
        return [UNFINISHED, *resigned, f"timeout-{position.seat}", *won, "draw"]

    @property
    def must_ask(self) -> bool:
        """Say whether the board reaches no end though the log goes on, or speaks of giving up."""
        if self.ending or not self.endings or not self.shown.lines:
            return False
        last = self.log.lines[0 if self.shown.choice.newest_first else -1].number
        said = any(re.search(CONCEDED, fold(line.text)) for line in self.log.lines)
        return said or last != self.shown.lines[-1] or bool(known(self.headers, RESULT))

    @property
    def game(self) -> Record:
        """Return the game as it is to be stored."""
        record, position = self.record, self.shown.position
        how, _, seat = self.ending.partition("-")
        colours = [COLOUR_NAMES[colour].title() for colour in position.colours]
        if how in ("resign", "timeout"):
            move = resignation(position, int(seat)) if how == "resign" else TIMEOUT
            record = record.extended(record.end(), [move])[0]
        told = {colour: self.name(seat).strip() for seat, colour in enumerate(colours)}
        told[RESULT] = f"{colours[int(seat)]} wins" if how == "won" else "Draw" * (how == "draw")
        days = sorted(tuple(map(int, day)) for day in re.findall(_DAY, fold(self.text)))
        if days and not known(self.headers, "Date"):
            told["Date"] = "{}.{:02}.{:02}".format(*days[0])
        own = [it for it in without_result(self.headers) if it[0].title() not in told]
        return replace(record, headers=(*own, *(it for it in told.items() if it[1])))


@dataclass(frozen=True, slots=True)
class HowItEnded(Dialog):
    is_menu = True


def _record_of(shown: Reading) -> Record:
    return Record.new(game_named(shown.choice.rules)).extended(ROOT, shown.moves)[0]


def _width(rules: str) -> int:
    return len(game_named(rules).cells_of(0))


def _has_dash(folded: str) -> bool:
    return bool(re.search(f"{CELL} ?[-<>]+ ?{CELL}", folded))


def _site(log: Log) -> str:
    return f"{crc32(log.wording.encode(errors='replace')):x}"


def previewed(state: State, text: str, rules: str | None) -> Preview | None:
    """Return the preview of a text as a log, or None if no move can be read from it."""
    if is_too_long(text) or re.search(_OTHER_FORMAT, folded := fold(text)):
        return None
    parts = lift(text)
    own, headers = own_headers(parts.headers, fold(parts.rest))
    every = candidates(state, own.get("Rules", ""))
    names = [named] if (named := own.get("Rules", rules)) in every else every
    if "Setup" in own:
        return None
    # The moves of one game would be read as nonsense of another, which leaves cells unread.
    widths = sorted(dict.fromkeys(map(_width, names)), key=lambda w: w < 2 and _has_dash(folded))
    logs = {width: log_of(text, width) for width in widths}
    cells = {w: w * sum(len(it.moves) * it.on for it in log.lines) for w, log in logs.items()}
    kept = tuple(header for header in headers if is_free_key(header[0]))
    best = (w for w in logs if cells[w] and 4 * cells[w] >= 3 * max(cells.values()))
    screens = [_first_seen(state, text, kept, logs[width], tuple(names), width) for width in best]
    screen = min(screens, key=lambda it: bool(it.shown.refusal), default=None)
    if screen is None or not screen.shown.moves:
        return None
    if len(screen.shown.moves) == 1 and (apart := _broken_up(text, screen)):
        return previewed(state, apart, rules)
    tried = (each for it in screens for each in it.found if it is screen or not each.refusal)
    usable = {each.choice.rules for each in tried}
    return replace(screen, rules=tuple(name for name in names if name in usable))


def _broken_up(text: str, screen: Preview) -> str:
    """Give each move a line, if a whole game is told on the only line that was read."""
    line = next(it.text for it in screen.log.lines if it.number == screen.shown.lines[0])
    apart, moves = re.subn(rf"(?i)(?<![a-z0-9]){CELL}(?:-{CELL})?\W*+", "\\g<0>\n", line)
    return text.replace(line, apart) if moves > 2 else ""


def _first_seen(
    state: State, text: str, headers: Headers, log: Log, rules: tuple[str, ...], width: int
) -> Preview:
    on = frozenset(line.number for line in log.lines if line.on)
    found = _found(state, log, on, (name for name in rules if _width(name) == width))
    best = found[0]
    return Preview(text, headers, log, on, rules, found, best, _record_of(best), len(best.moves))


def _found(state: State, log: Log, on: frozenset[int], rules: Iterable[str]) -> tuple[Reading, ...]:
    kept = (each.split(" ") for each in state.settings.logs)
    last = next((it for it in kept if len(it) == 4 and it[0] == _site(log)), None)
    usual = last and Choice(last[1], last[2] == "newest", last[3])
    names = sorted(rules, key=lambda name: not usual or name != usual.rules)
    return tuple(readings(log, on, names, usual or None))


@routes.GOTO.on(Preview)
def _goto(state: State, screen: Preview, ply: int) -> State:
    return screen.stepped(state, ply - screen.ply)


@READ_AS.on(Preview)
def _read_as(state: State, screen: Preview, field: Field) -> State:
    choice = screen.shown.choice
    match field:
        case ("ending", ending):
            return state.showing(replace(screen, ending=ending * (ending in screen.endings)))
        case ("rules", rules):
            return _under(state, screen, rules)
        case ("other", index) if int(index) < len(screen.others):
            choice = screen.others[int(index)].choice
        case ("order", order):
            choice = replace(choice, newest_first=order == "newest")
        case ("system", system):
            choice = replace(choice, system=system)
    return _shown(state, screen, reading(screen.log, screen.on, choice))


def _under(state: State, screen: Preview, rules: str) -> State:
    """Other rules keep the order and the coordinates, unless only others make a legal game."""
    choice = replace(screen.shown.choice, rules=rules)
    if _width(rules) != _width(screen.shown.choice.rules):
        log = log_of(screen.text, _width(rules))
        screen = _first_seen(state, screen.text, screen.headers, log, screen.rules, _width(rules))
    found = _found(state, screen.log, screen.on, [rules])
    fits = choice.system in systems(game_named(rules), screen.log.lettered)
    same = reading(screen.log, screen.on, choice) if fits else found[0]
    return _shown(state, screen, found[0] if same.refusal and not found[0].refusal else same)


@SWITCH_LINE.on(Preview)
def _switch_line(state: State, screen: Preview, field: Field) -> State:
    """The choices stay, unless a line that is switched on is read only under other rules."""
    number, choice = int(field.name), screen.shown.choice
    on = screen.on | {number} if field.value else screen.on - {number}
    shown = reading(screen.log, on, choice)
    alike = [name for name in screen.rules if _width(name) == _width(choice.rules)]
    found = _found(state, screen.log, on, alike)
    if field.value and number not in shown.lines and not shown.refusal:
        others = (it for it in found if replace(it.choice, rules=choice.rules) == choice)
        seated = (it for it in others if len(it.position.colours) == len(shown.position.colours))
        shown = next((it for it in seated if number in it.lines and not it.refusal), shown)
    return _shown(state, replace(screen, on=on, found=found), shown)


def _shown(state: State, screen: Preview, shown: Reading) -> State:
    told = (
        phrase("preview.illegal") if shown.refusal else phrase("library.moves", n=len(shown.moves))
    )
    return state.showing(screen.reading(shown)).saying(told)


@NAME_SEAT.on(Preview)
def _name_seat(state: State, screen: Preview, field: Field) -> State:
    return state.showing(replace(screen, names={**screen.names, int(field.name): field.value}))


@KEEP_LOG.on(Preview)
def _keep_log(state: State, screen: Preview, ending: str) -> State:
    """The game takes the preview's place in the history, so that Back does not come here again."""
    screen = replace(screen, ending=ending) if ending in screen.endings else screen
    if screen.must_ask:
        return replace(state, dialog=HowItEnded()).asking(Focus("dialog .dialog-body button"))
    choice, site = screen.shown.choice, _site(screen.log)
    order = "newest" if choice.newest_first else "oldest"
    others = [each for each in state.settings.logs if not each.startswith(f"{site} ")]
    logs = (f"{site} {choice.rules} {order} {choice.system}", *others[: _REMEMBERED - 1])
    state = replace(state, settings=replace(state.settings, logs=logs))
    return taken(state, Opened.of(screen.game), by_history=True)
