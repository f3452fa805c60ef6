"""The guide's board, and the table of moves beside it."""

from collections import Counter

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.game import move_name
from ishiban.study.openings.data import board_of, distinct, first_move_value, pie_name, twins
from ishiban.study.openings.guide import SAFE_PERCENT, replies_after
from ishiban.study.openings.repertoire import repertoire_of
from ishiban.study.openings.results import line_key, own_results
from ishiban.study.openings.values import LOSS, OPEN
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.exercise_view import coached_table, link_band, tool
from ishiban.ui.common.layout import move_box
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button, select, sends, switch
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, rules_name
from ishiban.ui.core.routes import HINT, MOVE, RETRY, RULES, STEP
from ishiban.ui.core.scene import SHADES, shade_range
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.openings.actions import ANALYSE_OPENING, DRILL, END_DRILL, PLAY_OPENING, can_drill
from ishiban.ui.openings.drill import Drill
from ishiban.ui.openings.guide import Guide
from ishiban.ui.openings.wording import swap_advice, worth

_ROWS, _FIRST_ROWS = 6, 12


def _view(state: State, screen: Guide, words: Words) -> Element:
    position = screen.here.position
    drill = screen if isinstance(screen, Drill) else None
    seat = drill.seat if drill else position.seat
    line = screen.viewed(screen.ply).route().text.replace("/", "&moves=")
    return coached_table(
        state,
        screen,
        words,
        title=words("openings.title"),
        look="openings",
        colour=None if seat is None else position.colours[seat],
        tools=_drill_tools(drill, words) if drill else _tools(screen, words),
        panel=(
            None if drill or position.over else _moves(state, screen, words),
            _boards(screen, words),
            history(screen.game, screen.moves, screen.ply, words) if screen.moves else None,
            move_box(screen.game.family, words),
            h(
                "div.row.even",
                button(words("openings.play"), PLAY_OPENING(), symbol="play", off=position.over),
                button(words("play.analyse"), ANALYSE_OPENING(), symbol="analyse"),
            ),
            link_band(state, words("openings.link"), f"openings={line}", words),
        ),
    )


def _tools(screen: Guide, words: Words) -> Child:
    at_end, off = screen.ply == len(screen.moves), not can_drill(screen)
    onward = words("openings.best" if at_end else "exercise.forward")
    sides = map(words.colour, screen.here.position.colours if screen.weighs_all else ())
    return (
        tool(words("lesson.back"), STEP(-1), symbol="back", off=not screen.ply),
        tool(onward, STEP(1), symbol="forward", off=at_end and not screen.here.entry.main),
        [
            tool(words("openings.drill", colour=side), DRILL(seat), symbol="learn", off=off)
            for seat, side in enumerate(sides)
        ],
    )


def _drill_tools(screen: Drill, words: Words) -> Child:
    hint = tool(words("play.hint"), HINT(), symbol="hint", off=not screen.user_to_move)
    retry = tool(words("exercise.retry"), RETRY(), symbol="undo", next_=True)
    done = screen.ended and screen.slip is None
    return (
        tool(words("openings.end_drill"), END_DRILL(), symbol="eye"),
        hint if screen.slip is None else retry,
        tool(words("openings.again"), DRILL(screen.seat), symbol="rematch", next_=done),
    )


def _boards(screen: Guide, words: Words) -> Element:
    game, board = screen.game, board_of(screen.game.name)
    families = (family for family in FORMS if syllabus_of(family).openings)
    names = dict.fromkeys([*(name for f in families for name in repertoire_of(f).guided), board])
    options = [(name, rules_name(game_named(name), words)) for name in names]
    pie = switch(words("openings.pie"), RULES, "pie", game.name != board)
    return h(
        "section.card.boards",
        select(words("openings.board"), RULES, "board", options, board),
        pie if pie_name(game) else None,
    )


def _moves(state: State, screen: Guide, words: Words) -> Element:
    """List the best moves once under symmetry, and any other that the player has met."""
    game, position, entry = screen.game, screen.here.position, screen.here.entry
    results = own_results(game, screen.played, state[Listed].games)
    legal = game.legal_moves(position)
    every = distinct(game, position, [*entry.main, *entry.values, *legal])
    every.sort(key=lambda move: -entry.values.get(move, OPEN).worth)
    swaps = not screen.ply and pie_name(game) is not None
    listed = [
        move
        for move in every
        if swaps or move in entry.main or entry.values.get(move, OPEN) not in (OPEN, LOSS)
    ][: _FIRST_ROWS if swaps else _ROWS]
    met = {m: results.get(line_key(game, (*screen.played, m))) for m in every if results}
    listed += [move for move in every if met.get(move) and move not in listed]
    shown = {twin for move in listed for twin in twins(game, position, move)}
    rest = Counter(entry.values.get(move, OPEN) == LOSS for move in legal if move not in shown)
    heads = [
        "move",
        "value",
        *["safe"] * screen.weighs_all,
        *["swap"] * swaps,
        *["yours"] * any(met.values()),
    ]
    return h(
        "section.card.opening-moves",
        h(
            "table",
            h("thead", h("tr", (h("th", words(f"openings.head.{n}"), scope="col") for n in heads))),
            h("tbody", (_row(screen, move, heads, met.get(move), words) for move in listed)),
        )
        if listed
        else None,
        h("p.note", words("openings.others_lose", n=rest[True])) if rest[True] else None,
        _key(screen, words),
        aria_label=words("openings.moves"),
    )


def _row(
    screen: Guide, move: int, heads: list[str], scores: Counter[float] | None, words: Words
) -> Element:
    game, value = screen.game, screen.here.entry.values.get(move, OPEN)
    copies = len(twins(game, screen.here.position, move))
    more = h("small", words("openings.twins", n=copies - 1)) if copies > 1 else None
    act = sends(MOVE(move_name(game, move)))
    cells = [
        h(
            "th",
            h("button", move_label(game, move, words), more, type="button", **act),
            scope="row",
        ),
        h(f"td.{value.verdict.value}", words.of(worth(value))),
    ]
    if "safe" in heads:
        known = replies_after(game, screen.here.position, move, value)
        cells.append(h("td", f"{known.safe}{'+' * bool(known.unknown)}" if known else "?"))
    if "swap" in heads:
        cells.append(h("td", words(f"openings.swap.{swap_advice(first_move_value(game, move))}")))
    if "yours" in heads:
        key = "openings.results_drawn" if scores and scores[0.5] else "openings.results"
        tally = words(key, won=scores[1], drawn=scores[0.5], lost=scores[0]) if scores else ""
        cells.append(h("td", tally))
    return h("tr", cells)


def _key(screen: Guide, words: Words) -> Child:
    tints = screen.here.tints
    if screen.weighs_all:
        return h("p.note", words("openings.key", percent=SAFE_PERCENT))
    if not tints:
        return h("p.note", words("openings.key_map"))
    least, most = shade_range(tints)
    shades = [h(f"span.shade-{shade}") for shade in range(SHADES)]
    scale = h("p.shades", f"{least}%", h("span", shades, aria_hidden=True), f"{most}%")
    verdicts = {tint.verdict for tint in tints}
    return (
        (scale, h("p.note", words("openings.key_map"))) if "open" in verdicts else None,
        h("p.note", words("openings.key_proven")) if verdicts - {"open"} else None,
    )


view_of(Guide)(_view)
view_of(Drill)(_view)
