"""The review screen."""

from functools import cache

from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.board import stone_icon
from ishiban.ui.coach.api import ME_PANEL
from ishiban.ui.common.fight import appraisal
from ishiban.ui.common.layout import (
    aids_tool,
    declarations,
    move_box,
    share_panel,
    status,
    table,
)
from ishiban.ui.common.moves import move_list
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.names import move_label, title_of
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.routes import (
    FIND_BETTER,
    GOTO,
    PLAY,
    RETRY,
    SHARE,
    STEP,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.review.commentary import (
    GLYPHS,
    fatal_block,
    grade_name,
    is_forced,
    outlook,
    remarks,
    standing,
    step_told,
)
from ishiban.ui.review.graph import graph
from ishiban.ui.review.reason import crux_title
from ishiban.ui.review.replay import Replay
from ishiban.ui.review.state import (
    ANALYSE_HERE,
    CANCEL_REVIEW,
    REPLAY,
    REPLAY_STEP,
    SHARE_LINE,
    Review,
    game_node,
    inquiry_of,
    own_seats,
    reasons,
)
from ishiban.ui.review.summary import summary


@view_of(Review)
def review_view(state: State, screen: Review, words: Words) -> Element:
    match, inquiry = in_hand(state), inquiry_of(state)
    game = inquiry.record.game
    more = h(
        "div.study-more",
        None if match.study else button(words("study.to_game"), PLAY(), symbol="back", look="tool"),
        button(words("review.retry"), RETRY(), symbol="rematch", look="tool"),
        button(words("play.analyse"), ANALYSE_HERE(), symbol="analyse", look="tool"),
        aids_tool("study_aids", state.settings.study_aids, words),
        button(
            words("share.title"),
            SHARE_LINE() if screen.replay else SHARE(),
            symbol="share",
            look="tool",
        ),
    )
    panel = (
        share_panel(state, match, game_node(state, screen.ply), words),
        ME_PANEL.call(state, match, words),
        _replay(screen.replay, words) if screen.replay else _reason(state, screen, words),
        h(
            "section.card.summary",
            graph(inquiry, screen.ply, words),
            summary(inquiry, match.players, screen.ply, words),
            aria_label=words("review.summary"),
            data_review="done" if inquiry.report else "draft" if inquiry.findings else "working",
        ),
        h(
            "section.card.history.graded",
            _moves(inquiry, screen.ply, words),
            aria_label=words("play.moves"),
        ),
        move_box(game.family, words),
        more,
    )
    return table(
        state,
        words,
        title=f"{words('play.review')}: {title_of(match.name, game, words)}",
        status=appraisal(
            _status(state, screen, inquiry, words), state, *_chances(state, screen), words
        ),
        tools=_tools(state, screen, inquiry, words),
        panel=panel,
    )


def _chances(state: State, screen: Review) -> tuple[tuple[float, ...], bool]:
    """A replayed line is best play, so it keeps the chances of the position that it starts from."""
    found = inquiry_of(state).findings[screen.replay.start if screen.replay else screen.ply :]
    if not found:
        return (), False
    return found[0].chances, found[0].proof is not None


def _status(state: State, screen: Review, inquiry: Inquiry, words: Words) -> Element:
    if inquiry.report is None:
        waiting = {"loading": words("play.engine_loading"), "failed": words("review.stalled")}
        stage = "review.checking" if inquiry.findings else "review.drafting"
        return status(
            words("review.working"),
            waiting.get(state.engine) or words(stage, percent=round(100 * inquiry.progress)),
            aside=button(words("common.cancel"), CANCEL_REVIEW()),
            progress=(inquiry.progress, words("review.working")),
        )
    if replay := screen.replay:
        return status(
            _replay_title(replay, words),
            words.joined(*map(words.of, step_told(replay.record, replay.node))),
            aside=button(words("review.to_game"), GOTO(screen.ply), symbol="close", look="bare"),
        )
    judgement, swap = screen.judgement(state), declarations(state.scene, words)
    if judgement is None:
        return status(words("study.start_position"), words.of(standing(inquiry, 0)))
    game, kind = inquiry.record.game, screen.kind(state)
    before = inquiry.positions[screen.ply - 1]
    move = move_label(game, judgement.move, words)
    said = remarks(inquiry, judgement) if kind else [outlook(inquiry, screen.ply)]
    return status(
        words(f"review.move.{kind or 'plain'}", n=judgement.ply, move=move),
        words.joined(*map(words.of, said)),
        colour=before.colours[judgement.seat],
        tone=f"fault.{grade_name(inquiry.report, judgement)}" if kind else "",
        aside=None if kind else swap,
    )


def _reason(state: State, screen: Review, words: Words) -> Element | None:
    if screen.crux is None:
        return None
    title = words.of(crux_title(screen.crux))
    told = words.joined(*map(words.of, reasons(state, screen)))
    return h("section.card.reason", h("b", title), h("p", told), aria_label=title)


def _find_better(state: State, screen: Review, words: Words) -> Element:
    """Of several people at this device, it is for the one whose move is on show."""
    report, shown = inquiry_of(state).report, screen.judgement(state)
    seats = sorted(own_seats(state), key=lambda seat: not (shown and shown.seat == seat))
    lessons = [moment for seat in seats for moment in report.lessons(seat)] if report else []
    act = FIND_BETTER(lessons[0].ply if lessons else 0)
    return button(words("review.find_better"), act, look="tool.roomy", off=not lessons)


def _replay_title(replay: Replay, words: Words) -> str:
    kind = "likely" if replay.kind == "why" and not replay.proven else replay.kind
    step, steps = replay.node - replay.start, replay.record.end() - replay.start
    return words(f"review.line.{kind}", n=step, total=steps)


def _tools(state: State, screen: Review, inquiry: Inquiry, words: Words) -> Child:
    replay, fault = screen.replay, screen.kind(state)
    at_start = not (replay or screen.ply)
    at_end = replay.at_end if replay else screen.ply == len(inquiry.moves)
    available = [kind for kind in ("why", "better") if screen.line(state, kind)]
    # A move that put its maker out needs no line to explain it.
    telling = [
        kind for kind in available if kind != "why" or not inquiry.positions[screen.ply].verdict
    ]
    suggested = telling[:1] if fault and not replay else []
    replays = [
        button(
            words(f"review.show.{kind}.{'fault' if fault else 'sound'}"),
            REPLAY(kind),
            symbol=symbol,
            look="tool.primary" if kind in suggested else "tool",
            pressed=bool(replay and replay.kind == kind),
            off=kind not in available,
        )
        for kind, symbol in (("why", "play"), ("better", "hint"))
    ]
    return (
        button(words("step.back"), STEP(-1), symbol="back", look="bare.step", off=at_start),
        button(words("step.forward"), STEP(1), symbol="forward", look="bare.step", off=at_end),
        replays,
        _find_better(state, screen, words),
    )


def _replay(replay: Replay, words: Words) -> Element:
    record = replay.record
    nodes = range(replay.start + 1, record.end() + 1)
    moves = [
        h(
            "button.forced" if is_forced(record, node) else "button",
            stone_icon((before := record[node - 1].position).colours[before.seat or 0]),
            move_label(record.game, record[node].move, words),
            h("small", f" {words('review.forced_tag')}") if is_forced(record, node) else None,
            type="button",
            **sends(REPLAY_STEP(node)),
            aria_current="step" if node == replay.node else None,
        )
        for node in nodes
    ]
    end = record.end()
    ending = words.of(verdict(record[end].position) or "")
    last = record[end - 1].position
    if len(last.live) == 2 and fatal_block(record.game, last) is not None:
        ending = words.joined(ending, words("review.or_later"))
    return h(
        "section.card.replay",
        h("div", moves),
        h("p.note", ending) if ending else None,
        aria_label=words("review.line"),
    )


def _moves(inquiry: Inquiry, shown: int, words: Words) -> Element:
    report = inquiry.report
    glyphs = (
        {f.ply: _glyph(grade_name(report, f), words) for f in report.faults} if report else None
    )
    return move_list(inquiry.record.game, inquiry.moves, shown, words, glyphs)


@cache
def _glyph(grade: str, words: Words) -> Element:
    """The move list knows a glyph by its identity."""
    name = words(f"review.kind.{grade}")
    return h(f"span.fault.{grade}", GLYPHS[grade], role="img", aria_label=name, title=name)
