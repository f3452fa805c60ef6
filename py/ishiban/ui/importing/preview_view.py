"""The preview's board, its lines and its choices."""

from functools import lru_cache

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.records.logs.readings import Choice, systems
from ishiban.ui.common.layout import status, table
from ishiban.ui.common.moves import stepper
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Field
from ishiban.ui.core.controls import button, choices, dialog, select, sends, text_field
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, rules_name
from ishiban.ui.core.narration import standing
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.importing.preview import (
    KEEP_LOG,
    NAME_SEAT,
    READ_AS,
    SWITCH_LINE,
    UNFINISHED,
    HowItEnded,
    Preview,
)

_LONGEST = 300


@view_of(Preview)
def _preview_view(state: State, screen: Preview, words: Words) -> Element:
    shown, game, count = screen.shown, screen.game, len(screen.shown.moves)
    keep = words("report.keep_part", n=count) if shown.refusal else words("preview.keep")
    tools = (
        button(keep, KEEP_LOG(), look="grow" if shown.refusal else "primary.grow", off=not count),
        button(words("common.cancel"), routes.LIBRARY()),
    )
    lines = h(
        "section.card.log",
        h("ol.log-lines", _lines(screen, words)),
        stepper(words, at_start=screen.ply == 0, at_end=screen.ply == count),
        aria_label=words("preview.lines"),
        data_log_preview=True,
        data_moves=" ".join(move_name(game.game, move) for move in game.main_line),
    )
    panel = (
        lines,
        h("section.card.read-as", _about(screen, words), aria_label=words("preview.game")),
        h("section.card.read-as", _choices(screen, words), aria_label=words("preview.reading")),
    )
    told = _status(screen, words)
    return table(state, words, title=words("preview.title"), status=told, tools=tools, panel=panel)


def _status(screen: Preview, words: Words) -> Element:
    shown = screen.shown
    if shown.refusal:
        why = words.of(shown.refusal.because or shown.refusal)
        return status(words("preview.illegal_at", n=shown.lines[-1]), why, tone="bad")
    if screen.ending or screen.must_ask:
        end = _ending(screen, screen.ending, words)
    elif shown.position.winner is not None:
        end = _ending(screen, f"wins-{shown.position.winner}", words)
    else:
        end = words.of(standing(shown.position))
    headline = f"{words('library.moves', n=len(shown.moves))} · {end}"
    if shown.out_of_turn:
        return status(headline, words("preview.out_of_turn", n=shown.out_of_turn), tone="bad")
    unread = sum(bool(it.moves) and it.number not in screen.on for it in screen.log.lines)
    detail = [_name(shown.choice, words), *[words("preview.unread", n=unread)] * bool(unread)]
    return status(headline, " · ".join(detail))


def _lines(screen: Preview, words: Words) -> list[Element]:
    shown, read = screen.shown, dict[int, list[int]]()
    for ply, number in enumerate(shown.lines[: len(shown.moves)], 1):
        read.setdefault(number, []).append(ply)
    current = shown.lines[screen.ply - 1] if screen.ply else 0
    faulty = shown.lines[-1] if shown.refusal else shown.out_of_turn
    rows, ply = [], 0
    for line in screen.log.lines[:: -1 if shown.choice.newest_first else 1]:
        plies, on = read.get(line.number, []), line.number in screen.on
        ply = plies[-1] if plies else ply
        names = [move_label(screen.record.game, shown.moves[n - 1], words) for n in plies]
        told = f"{plies[0]}. {' '.join(names)}" if plies else ""
        if line.number == shown.exchanged:
            told = words("preview.exchanged")
        look = "bad" if line.number == faulty else "" if told else "unread"
        if not told and (on or line.moves):
            told = words("preview.not_read")
        row = line.number, line.text[:_LONGEST], told, look, on, ply, line.number == current
        rows.append(_row(*row, words))
    return rows[:: -1 if shown.choice.newest_first else 1]


@lru_cache(maxsize=1024)
def _row(
    number: int, text: str, told: str, look: str, on: bool, ply: int, current: bool, words: Words
) -> Element:
    box = h(
        "input",
        type="checkbox",
        name=number,
        checked=on,
        data_change=SWITCH_LINE.name,
        data_log_line=number,
        aria_label=words("preview.switch", n=number),
    )
    line = h(
        "button",
        h("small", str(number)),
        h("bdi", text),
        h("b", told),
        type="button",
        **sends(routes.GOTO(ply)),
        aria_current="step" if current else None,
    )
    return h(f"li.{look}", h("label", box), line)


def _about(screen: Preview, words: Words) -> Child:
    colours = screen.shown.position.colours
    names = [
        text_field(words.colour(colour), NAME_SEAT, str(seat), screen.name(seat), words("log.name"))
        for seat, colour in enumerate(colours)
    ]
    endings = [""] * screen.must_ask + screen.endings
    options = [(ending, _ending(screen, ending, words)) for ending in endings]
    chosen = screen.ending or ("" if screen.must_ask else UNFINISHED)
    return names, select(
        words("log.ending"), READ_AS, "ending", options, chosen
    ) if options else None


def _ending(screen: Preview, ending: str, words: Words) -> str:
    how, _, seat = ending.partition("-")
    colour = words.colour(screen.shown.position.colours[int(seat or 0)])
    name = isolated(screen.name(int(seat or 0)).strip()) or colour
    return words(f"ending.{how or 'ask'}", name=name)


def _choices(screen: Preview, words: Words) -> Child:
    choice = screen.shown.choice
    rules = [(name, rules_name(game_named(name), words)) for name in screen.rules_offered]
    named = [(it, words(f"system.{it}")) for it in systems(screen.record.game, screen.log.lettered)]
    orders = [(order, words(f"preview.{order}")) for order in ("oldest", "newest")]
    others = [
        button(_name(each.choice, words), READ_AS(Field("other", str(index))))
        for index, each in enumerate(screen.others)
    ]
    return (
        select(words("log.rules"), READ_AS, "rules", rules, choice.rules),
        select(words("preview.system"), READ_AS, "system", named, choice.system),
        choices(words("preview.order"), READ_AS, "order", orders, orders[choice.newest_first][0]),
        h("div.rules-offered", h("p.note", words("preview.others")), others) if others else None,
    )


def _name(choice: Choice, words: Words) -> str:
    order = words("preview.newest" if choice.newest_first else "preview.oldest")
    rules = rules_name(game_named(choice.rules), words)
    return " · ".join([rules, order, words(f"system.{choice.system}")])


@view_of(HowItEnded)
def _ending_view(state: State, _: HowItEnded, words: Words) -> Element:
    screen = state.screen
    assert isinstance(screen, Preview)
    answers = [button(_ending(screen, it, words), KEEP_LOG(it)) for it in screen.endings]
    return dialog(
        words("ending.ask"),
        words("common.close"),
        h("p", words("ending.why")),
        h("div.rules-offered", answers),
    )
