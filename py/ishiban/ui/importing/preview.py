"""A pasted log on a board, to be checked and adjusted before anything is stored."""

from dataclasses import dataclass, replace

from ishiban.games.catalogue import game_named
from ishiban.records.formats.reader import tells_its_format
from ishiban.records.formats.text.tokens import COLOURS, WORDS
from ishiban.records.logs.lines import Log, pick
from ishiban.records.logs.readings import Choice, Reading, reading, readings, systems
from ishiban.records.model.record import Record
from ishiban.ui.common.layout import status, table
from ishiban.ui.common.moves import history
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.controls import button, choices, select
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.narration import arrival, standing
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.lineup.api import rules_chosen, rules_fields

READ_AS = Action("read-as", Field())
KEEP_LOG = Action("keep-log", None)

_MOST_OFFERED = 12
_MOST_LEFT_OUT = 20
_RECORD_WORDS = {*COLOURS, *WORDS, "move", "moves", "手目"}


@dataclass(frozen=True, slots=True)
class Preview(Screen):
    text: str
    log: Log
    legal: tuple[Reading, ...]
    """The likeliest first."""
    shown: Reading
    record: Record
    ply: int

    def route(self) -> Act:
        return routes.IMPORT(self.text)

    def phase(self, state: State) -> str:
        return "over" if self.shown.over else "human"

    def usual_rules(self, state: State) -> None:
        return None

    def scene(self, state: State) -> Scene:
        record = self.record
        return Scene(record.game, record[self.ply].position, record.moves_to(self.ply))

    def stepped(self, state: State, steps: int) -> State:
        ply = max(0, min(self.ply + steps, len(self.shown.moves)))
        return state.showing(replace(self, ply=ply)).saying(*arrival(self.record, ply))

    def reading(self, shown: Reading) -> "Preview":
        return replace(self, shown=shown, record=shown.record(), ply=len(shown.moves))


def previewed(state: State, text: str, expected: str | None) -> State | None:
    """Show a text as a log, or return None if it is none.

    A list of bare moves is a record, whose numbers and colours a preview must not overrule.
    """
    log = pick(text)
    if log is None or tells_its_format(text):
        return None
    lines = [entry.line for entry in log.entries if entry.places]
    worded = sum(bool(line.features - _RECORD_WORDS) for line in lines)
    if log.lettered and 2 * worded <= len(lines):
        return None
    best, *_ = found = readings(log, expected)
    if not best.moves:
        return None
    legal = tuple(each for each in found if each.refusal is None)
    screen = Preview(text, log, legal, best, best.record(), len(best.moves))
    return replace(state, dialog=None).showing(screen).saying(phrase("preview.title"))


@routes.GOTO.on(Preview)
def _goto(state: State, screen: Preview, ply: int) -> State:
    return screen.stepped(state, ply - screen.ply)


@routes.RULES.on(Preview)
def _rules(state: State, screen: Preview, field: Field) -> State:
    """Other rules keep the order and the coordinates, unless only others make a legal game."""
    rules, choice = rules_chosen(state, screen.record.game, field).name, screen.shown.choice
    known = systems(screen.log, rules)
    system = choice.system if choice.system in known else known[0]
    same = reading(screen.log, Choice(rules, choice.newest_first, system))
    legal = (each for each in (same, *screen.legal) if not each.refusal)
    return _shown(state, screen, next((it for it in legal if it.choice.rules == rules), same))


@READ_AS.on(Preview)
def _read_as(state: State, screen: Preview, field: Field) -> State:
    choice = screen.shown.choice
    if field.name == "reading":
        return _shown(state, screen, screen.legal[int(field.value)]) if field.value else state
    if field.name == "order":
        choice = replace(choice, newest_first=field.value == "newest")
    else:
        choice = replace(choice, system=field.value)
    return _shown(state, screen, reading(screen.log, choice))


def _shown(state: State, screen: Preview, shown: Reading) -> State:
    told = (
        phrase("preview.illegal") if shown.refusal else phrase("library.moves", n=len(shown.moves))
    )
    return state.showing(screen.reading(shown)).saying(told)


@view_of(Preview)
def _preview_view(state: State, screen: Preview, words: Words) -> Element:
    shown, record = screen.shown, screen.record
    count, end = len(shown.moves), record[record.end()].position
    if shown.refusal:
        told = status(words("preview.illegal"), words("preview.try_other"), tone="bad")
    else:
        headline = f"{words('library.moves', n=count)} · {words.of(standing(end))}"
        if shown.contradicted:
            told = status(headline, words("preview.contradicted"), tone="bad")
        else:
            told = status(headline, words("preview.check", n=len(screen.legal)))
    keep = words("report.keep_part", n=count) if shown.refusal else words("preview.keep")
    tools = (
        button(keep, KEEP_LOG(), look="" if shown.refusal else "primary.grow", off=not count),
        button(words("common.cancel"), routes.LIBRARY()),
    )
    panel = (
        h("p.card.note.bad", words.of(shown.refusal)) if shown.refusal else None,
        _doubts(screen, words),
        h("section.card.read-as", _choices(screen, words), aria_label=words("preview.reading")),
        history(record.game, shown.moves, screen.ply, words),
        h(
            "section.card.study-rules",
            rules_fields(record.game, routes.RULES, words),
            aria_label=words("common.rules"),
        ),
    )
    return table(state, words, title=words("preview.title"), status=told, tools=tools, panel=panel)


def _choices(screen: Preview, words: Words) -> list[Element | None]:
    choice = screen.shown.choice
    offered = {
        str(index): each.choice
        for index, each in enumerate(screen.legal)
        if index < _MOST_OFFERED or each.choice == choice
    }
    chosen = next((index for index, each in offered.items() if each == choice), "")
    options = [("", "—")] * (not chosen) + [(i, _name(c, words)) for i, c in offered.items()]
    legal = {each.choice for each in screen.legal}
    named = [
        (name, words(f"system.{name}") + " ✓" * (replace(choice, system=name) in legal))
        for name in systems(screen.log, choice.rules)
    ]
    orders = [(order, words(f"preview.{order}")) for order in ("oldest", "newest")]
    label = words("preview.legal", n=len(screen.legal))
    return [
        select(label, READ_AS, "reading", options, chosen)
        if screen.legal
        else h("p.note", words("preview.none_legal")),
        choices(words("preview.order"), READ_AS, "order", orders, orders[choice.newest_first][0]),
        select(words("preview.system"), READ_AS, "system", named, choice.system),
    ]


def _name(choice: Choice, words: Words) -> str:
    order = words("preview.newest" if choice.newest_first else "preview.oldest")
    rules = rules_name(game_named(choice.rules), words)
    return " · ".join([rules, order, words(f"system.{choice.system}")])


def _doubts(screen: Preview, words: Words) -> Element | None:
    """List the lines that might tell of a move and were not used."""
    lines = (*screen.log.left_out, *screen.shown.unused)
    if not lines:
        return None
    items = [h("li", isolated(line[:200])) for line in lines[:_MOST_LEFT_OUT]]
    return h(
        "section.card.left-out", h("h2", words("preview.left_out", n=len(lines))), h("ul", items)
    )
