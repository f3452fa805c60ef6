"""The guide's board, and the table of moves beside it."""

from collections import Counter
from dataclasses import replace

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.yavalath import Yavalath
from ishiban.study.openings.data import GUIDED, LOSS, OPEN, twins
from ishiban.study.openings.guide import distinct, first_move_value, line_key, own_results
from ishiban.ui.common.layout import declarations, link_field, move_box, status, table
from ishiban.ui.common.links import link_to
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button, select, sends, switch
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, rules_name
from ishiban.ui.core.routes import HINT, MOVE, RULES, STEP
from ishiban.ui.core.scene import SHADES, shade_range
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.openings.actions import ANALYSE_OPENING, DRILL, END_DRILL, PLAY_OPENING
from ishiban.ui.openings.guide import Drill, Guide
from ishiban.ui.openings.wording import swap_advice, worth

_ROWS, _FIRST_ROWS = 6, 12


@view_of(Guide)
def guide_view(state: State, screen: Guide, words: Words) -> Element:
    said, position, drill = screen.told(state), screen.here.position, screen.drill
    seat = drill.seat if drill else position.seat
    progress = next((search.progress for search in state.searches.values()), 0.0)
    above = status(
        words.of(said.headline),
        words.joined(*map(words.of, said.sentences)),
        colour=None if seat is None else position.colours[seat],
        tone=said.tone,
        progress=(progress, words("play.thinking")) if screen.request else None,
    )
    laid_out = table(
        state,
        words,
        title=words("openings.title"),
        status=above,
        tools=_drill_tools(screen, drill, words) if drill else _tools(screen, words),
        panel=(
            h("div.row.even", declarations(state.scene, words)),
            None if drill or position.over or not screen.loaded else _moves(state, screen, words),
            _boards(screen, words),
            history(screen.game, screen.moves, screen.ply, words) if screen.moves else None,
            move_box(screen.game.family, words),
            h(
                "div.row.even",
                button(words("openings.play"), PLAY_OPENING(), symbol="play", off=position.over),
                button(words("play.analyse"), ANALYSE_OPENING(), symbol="analyse"),
            ),
            _link(state, screen, words),
        ),
    )
    return h("div.exercise.openings", laid_out)


def _tools(screen: Guide, words: Words) -> Child:
    if not screen.loaded:
        return button(words("exercise.retry"), screen.route(), symbol="rematch", look="tool")
    colours = screen.here.position.colours
    no_lines = replace(screen, drill=Drill(0, 0, 0)).drill_ended
    no_lines |= screen.game.family == "edgecut"
    at_end = screen.ply == len(screen.moves)
    onward = "openings.best" if at_end else "openings.forward"
    stuck = at_end and not screen.here.entry.main
    return (
        button(words("lesson.back"), STEP(-1), symbol="back", look="tool", off=not screen.ply),
        button(words(onward), STEP(1), symbol="forward", look="tool", off=stuck),
        [
            button(
                words("openings.drill", colour=words.colour(colour)),
                DRILL(seat),
                symbol="learn",
                look="tool",
                off=no_lines,
            )
            for seat, colour in enumerate(colours if screen.game.family == "yavalath" else ())
        ],
    )


def _drill_tools(screen: Guide, drill: Drill, words: Words) -> Child:
    again = "tool.primary" if screen.drill_ended else "tool"
    idle = screen.drill_ended or screen.page_to_move
    return (
        button(words("openings.end_drill"), END_DRILL(), symbol="eye", look="tool"),
        button(words("play.hint"), HINT(), symbol="hint", look="tool", off=idle),
        button(words("openings.again"), DRILL(drill.seat), symbol="rematch", look=again),
    )


def _boards(screen: Guide, words: Words) -> Element:
    game, board = screen.game, screen.game.name.removesuffix("-swap")
    names = dict.fromkeys([*GUIDED, board])
    options = [(name, rules_name(game_named(name), words)) for name in names]
    pie = switch(words("openings.pie"), RULES, "pie", game.name != board)
    return h(
        "section.card.boards",
        select(words("openings.board"), RULES, "board", options, board),
        pie if isinstance(game, Yavalath) else None,
    )


def _moves(state: State, screen: Guide, words: Words) -> Element:
    """List the best moves once under symmetry, and any other that the player has met."""
    game, position, entry = screen.game, screen.here.position, screen.here.entry
    results = own_results(game, screen.played, state[Listed].games)
    legal = game.legal_moves(position)
    every = distinct(game, position, [*entry.main, *entry.values, *legal])
    every.sort(key=lambda move: -entry.values.get(move, OPEN).worth)
    swaps = not screen.ply and isinstance(game, Yavalath)
    listed = [
        move
        for move in every
        if swaps or move in entry.main or entry.values.get(move, OPEN) not in (OPEN, LOSS)
    ][: _FIRST_ROWS if swaps else _ROWS]
    met = {m: results.get(line_key(game, (*screen.played, m))) for m in every if results}
    listed += [move for move in every if met.get(move) and move not in listed]
    shown = {twin for move in listed for twin in twins(game, position, move)}
    rest = Counter(entry.values.get(move, OPEN) == LOSS for move in legal if move not in shown)
    heads = ["move", "value", *["swap"] * swaps, *["yours"] * any(met.values())]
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
        _key(state, screen, words),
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
    if "swap" in heads:
        cells.append(h("td", words(f"openings.swap.{swap_advice(first_move_value(game, move))}")))
    if "yours" in heads:
        key = "openings.results_drawn" if scores and scores[0.5] else "openings.results"
        tally = words(key, won=scores[1], drawn=scores[0.5], lost=scores[0]) if scores else ""
        cells.append(h("td", tally))
    return h("tr", cells)


def _key(state: State, screen: Guide, words: Words) -> Child:
    if screen.game.family == "yavalath" or not state.scene or not state.scene.tints:
        return h("p.note", words("openings.key"))
    least, most = shade_range(state.scene.tints)
    shades = [h(f"span.shade-{shade}") for shade in range(SHADES)]
    scale = h("p.shades", f"{least}%", h("span", shades, aria_hidden=True), f"{most}%")
    verdicts = {tint.verdict for tint in state.scene.tints}
    return (
        (scale, h("p.note", words("openings.key_map"))) if "open" in verdicts else None,
        h("p.note", words("openings.key_proven")) if verdicts - {"open"} else None,
    )


def _link(state: State, screen: Guide, words: Words) -> Element:
    link = link_to(state.device, f"openings={screen.route().text.replace('/', '&moves=')}")
    return h(
        "details.band",
        h("summary", h("b", words("openings.link"))),
        h("div.stack", link_field(link, words)),
    )
