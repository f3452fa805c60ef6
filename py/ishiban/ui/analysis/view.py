"""The analysis board."""

from ishiban.engine.messages import Line
from ishiban.games.game import Game, move_name
from ishiban.games.position import Position
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.analysis import marking
from ishiban.ui.analysis.state import COMMENT, DEEPER, ENGINE, LINES, PROMOTE, PRUNE, Explorer
from ishiban.ui.common.appraisal import appraised, percent, proven, settles
from ishiban.ui.common.fight import appraisal
from ishiban.ui.common.layout import (
    aids_tool,
    declarations,
    move_box,
    share_panel,
    status,
    table,
)
from ishiban.ui.common.moves import stepper
from ishiban.ui.common.tree import tree
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.names import move_label, rules_name, title_of
from ishiban.ui.core.narration import standing, verdict
from ishiban.ui.core.routes import (
    EDIT,
    MOVE,
    NEW_ANALYSIS,
    PLAY,
    PLAY_ON,
    REVIEW,
    RULES,
    SHARE,
    UNDO,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.lineup.api import rules_fields

_LONGEST_COMMENT = 4000
_MOVES_SHOWN = 16


@view_of(Explorer)
def explorer_view(state: State, screen: Explorer, words: Words) -> Element:
    match = in_hand(state)
    record, node = match.record, screen.node
    game, position = record.game, record[node].position
    pen = screen.pen
    blank = not (
        record[ROOT].children or record[ROOT].comment or record[ROOT].marks or record.setup
    )
    tools = (
        stepper(words, at_start=node == ROOT, at_end=not record[node].children),
        button(
            words("study.undo"), UNDO(), symbol="undo", look="tool" + ".dim" * (not screen.earlier)
        ),
        button(words("play.review"), REVIEW(), symbol="review", look="tool"),
        button(words("share.title"), SHARE(), symbol="share", look="tool"),
    )
    more = h(
        "div.study-more",
        button(words("study.play_on"), PLAY_ON(), symbol="play", look="tool", off=position.over),
        button(
            words("marks.title"), marking.MARKING(), symbol="mark", look="tool", pressed=bool(pen)
        ),
        button(words("study.edit"), EDIT(), symbol="edit", look="tool"),
        aids_tool("study_aids", state.settings.study_aids, words),
        button(words("study.new"), NEW_ANALYSIS(game.family), symbol="plus", look="tool"),
        None if match.study else button(words("study.to_game"), PLAY(), symbol="back", look="tool"),
    )
    cards = [
        _lines(screen, game, position, words) if screen.engine and not pen else None,
        _rules(game, words) if blank and not pen else _history(record, node, words),
    ]
    heading = h("h2.study-title", match.name, dir="auto") if match.name else None
    panel = (
        share_panel(state, match, node, words),
        marking.marks_aloud(state, node, words),
        marking.marking_card(state, pen, node, words) if pen else None,
        (heading, *reversed(cards)) if screen.reading else cards,
        move_box(game.family, words),
        more,
    )
    title = f"{words('play.analyse')}: {title_of(match.name, game, words)}"
    answer = screen.answer
    said = (
        marking.marking_status(pen, words) if pen else _status(state, screen, game, position, words)
    )
    chances = position.scores() or (answer.chances if answer else ())
    laid_out = table(
        state,
        words,
        title=title,
        status=appraisal(
            said, state, chances, position.over or bool(answer and answer.proof), words
        ),
        tools=marking.marking_tools(pen, bool(screen.earlier), words) if pen else tools,
        panel=panel,
    )
    return h("div", laid_out, data_sketch=pen.tool if pen else "")


def _status(
    state: State, screen: Explorer, game: Game, position: Position, words: Words
) -> Element:
    answer, headline = screen.answer, words.of(standing(position))
    seat = position.winner if position.over else position.seat
    searching = screen.question(state) is not None and state.engine != "failed"
    if position.over:
        detail = words.of(verdict(position) or "")
    elif answer:
        detail = words.of(appraised(game, position, answer))
    elif searching:
        detail = words("play.engine_loading" if state.engine == "loading" else "play.thinking")
    else:
        detail = rules_name(game, words)
    swap = declarations(state.scene, words)
    look = "bare" if swap else ""
    engine = button(
        words("study.engine"), ENGINE(), symbol="hint", look=look, pressed=screen.engine
    )
    return status(
        headline,
        detail,
        colour=None if seat is None else position.colours[seat],
        tone="proven" if answer and answer.proof else "",
        aside=(swap, engine),
        progress=(answer.progress if answer else 0.0, words("play.thinking"))
        if searching
        else None,
    )


def _lines(screen: Explorer, game: Game, position: Position, words: Words) -> Element:
    """The card keeps its height while the lines come and go, so nothing below it jumps."""
    answer = screen.answer
    lines = answer.lines if answer else ()
    rows = [_line(game, position, line, words) for line in lines]
    note = ""
    if answer and position.seat is not None:
        colour = words.colour(position.colours[position.seat])
        exact = settles(answer.lines[0].proof, position.seat)
        note = words("study.proof_note") if exact else words("study.estimate_note", colour=colour)
        if answer.proof and answer.proof.book:
            note = words("study.book_note")
    open_ended = answer and answer.final and not answer.proof
    return h(
        "section.card.lines",
        h("div", rows, [h("div.line") for _ in range(LINES - len(rows))]),
        h(
            "div.card-head",
            h("p.note", note),
            button(words("study.deeper"), DEEPER(), look="quiet") if open_ended else None,
        ),
        aria_label=words("study.lines"),
    )


def _line(game: Game, position: Position, line: Line, words: Words) -> Element:
    """Pressing a line plays its first move."""
    seat, (first, *rest) = position.seat or 0, line.moves[:_MOVES_SHOWN]
    worth = h("span.worth", f"{percent(line.chances[seat])}%")
    if line.proof and settles(line.proof, seat):
        won = line.proof.winner == seat
        look = "won" if won else "lost" if seat in line.proof.losers else "drawn"
        said = proven(position, line.proof, first in game.declarations(position))
        worth = h(
            f"span.worth.{look}", words(f"study.book.{look}") if line.proof.book else words.of(said)
        )
    return h(
        "button.line",
        h("b", move_label(game, first, words)),
        h("span.onward", " ".join(move_name(game, move) for move in rest)),
        worth,
        type="button",
        **sends(MOVE(move_name(game, first))),
    )


def _rules(game: Game, words: Words) -> Element:
    return h(
        "section.card.study-rules",
        h("p.note", words("study.blank")),
        rules_fields(game, RULES, words),
        aria_label=words("common.rules"),
    )


def _history(record: Record, node: int, words: Words) -> Element:
    main_line = node in record.path_to(record.end())
    about = words("study.comment", n=record[node].ply) if node else words("study.comment_start")
    comment = h(
        "textarea",
        record[node].comment,
        key=node,
        name=node,
        rows=1,
        maxlength=_LONGEST_COMMENT,
        dir="auto",
        data_comment=True,
        data_input=COMMENT.name,
        aria_label=about,
        placeholder=about,
    )
    return h(
        "section.card.history.variations",
        tree(record, node, words),
        comment,
        h(
            "div.edits",
            button(words("study.promote"), PROMOTE(), symbol="up", look="quiet", off=main_line),
            button(words("study.prune"), PRUNE(), symbol="trash", look="quiet", off=node == ROOT),
        ),
        aria_label=words("play.moves"),
    )
