"""The review screen."""

from functools import lru_cache

from ishiban.app.analysis import Review
from ishiban.app.analysis.appraisal import summed_up
from ishiban.app.analysis.commentary import (
    fatal_block,
    is_forced,
    kind_of,
    outlook,
    remarks,
    step_told,
)
from ishiban.app.analysis.replay import Replay
from ishiban.app.analysis.review import GLYPHS, game_node, inquiry_of
from ishiban.app.matches import in_hand
from ishiban.app.narration import verdict
from ishiban.app.state import State
from ishiban.study.grades import Report
from ishiban.study.review import Inquiry
from ishiban.views.analysis.graph import graph
from ishiban.views.analysis.summary import summary
from ishiban.views.board import stone_icon
from ishiban.views.controls import button
from ishiban.views.markup import Child, Element, h
from ishiban.views.names import move_label, rules_name
from ishiban.views.table import (
    aids_tool,
    declarations,
    move_box,
    move_list,
    share_panel,
    status,
    table,
)
from ishiban.views.words import Words


def review_view(state: State, screen: Review, words: Words) -> Element:
    match, inquiry = in_hand(state), inquiry_of(state)
    game = inquiry.record.game
    more = h(
        "div.study-more",
        None
        if match.study
        else button(words("study.to_game"), "leave-review", symbol="back", look="tool"),
        button(words("play.analyse"), "explore", symbol="analyse", look="tool"),
        aids_tool("study_aids", state.settings.study_aids, words),
        button(words("share.title"), "share", symbol="share", look="tool"),
    )
    panel = (
        share_panel(state, match, game_node(state, screen.ply), words),
        _replay(screen.replay, words) if screen.replay else None,
        h(
            "section.card.summary",
            graph(inquiry, screen.ply, words),
            summary(inquiry, match.seats, words),
            aria_label=words("review.summary"),
        ),
        h(
            "section.card.history.graded",
            _moves(inquiry, screen.ply, words),
            _jumps(inquiry.report, screen.ply, words),
            aria_label=words("play.moves"),
        ),
        move_box(game.family, words),
        more,
    )
    return table(
        state,
        words,
        title=f"{words('play.review')}: {match.name or rules_name(game, words)}",
        status=_status(state, screen, inquiry, words),
        tools=_tools(state, screen, inquiry, words),
        panel=panel,
    )


def _status(state: State, screen: Review, inquiry: Inquiry, words: Words) -> Element:
    if inquiry.report is None:
        waiting = {"loading": words("play.engine_loading"), "failed": words("review.stalled")}
        return status(
            words("review.working"),
            waiting.get(state.engine) or f"{inquiry.progress:.0%}",
            aside=button(words("common.cancel"), "leave-review"),
            progress=(inquiry.progress, words("review.working")),
        )
    if replay := screen.replay:
        return status(
            _replay_title(replay, words),
            words.joined(*map(words.of, step_told(replay.record, replay.node))),
            aside=button(
                words("review.to_game"), "goto", str(screen.ply), symbol="close", look="bare"
            ),
        )
    judgement, swap = screen.judgement(state), declarations(screen.scene(state), words)
    if judgement is None:
        return _start(inquiry, inquiry.report, words)
    game, kind = inquiry.record.game, screen.kind(state)
    before, after = inquiry.positions[screen.ply - 1 : screen.ply + 1]
    move = move_label(game, judgement.move, words)
    said = remarks(game, judgement, before, after) if kind else [outlook(judgement, after)]
    return status(
        words(f"review.move.{kind or 'plain'}", n=judgement.ply, move=move),
        words.joined(*map(words.of, said)),
        colour=before.colours[judgement.seat],
        tone=f"fault.{kind}" if kind else "",
        aside=None if kind else swap,
    )


def _start(inquiry: Inquiry, report: Report, words: Words) -> Element:
    found, position = inquiry.findings[0], inquiry.positions[0]
    assert found is not None
    doomed = [seat for seat, decisive in report.defeats if decisive is None]
    return status(
        words("review.doomed" if doomed else "study.start_position"),
        words.of(summed_up(position, found)),
        colour=position.colours[doomed[0]] if doomed else None,
    )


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
            "replay",
            kind,
            symbol=symbol,
            look="tool.primary" if kind in suggested else "tool",
            pressed=bool(replay and replay.kind == kind),
            off=kind not in available,
        )
        for kind, symbol in (("why", "play"), ("better", "hint"))
    ]
    return (
        button(words("step.back"), "step", "-1", symbol="back", look="bare.step", off=at_start),
        button(words("step.forward"), "step", "1", symbol="forward", look="bare.step", off=at_end),
        replays,
        button(words("review.retry"), "retry", symbol="rematch", look="tool"),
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
            data_action="replay-step",
            data_value=node,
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


@lru_cache(maxsize=1)
def _moves(inquiry: Inquiry, shown: int, words: Words) -> Element:
    report, glyphs = inquiry.report, None
    if report:
        glyphs = {fault.ply: _glyph(kind_of(report, fault), words) for fault in report.faults}
    return move_list(inquiry.record.game, inquiry.moves, shown, words, glyphs)


@lru_cache(maxsize=8)
def _glyph(kind: str, words: Words) -> Element:
    name = words(f"review.kind.{kind}")
    return h(f"span.fault.{kind}", GLYPHS[kind], role="img", aria_label=name, title=name)


def _jumps(report: Report | None, shown: int, words: Words) -> Element:
    plies = [fault.ply for fault in report.faults] if report else []
    earlier = max((ply for ply in plies if ply < shown), default=0)
    later = min((ply for ply in plies if ply > shown), default=0)
    return h(
        "div.edits",
        button(
            words("review.previous"),
            "goto",
            str(earlier),
            symbol="first",
            look="quiet",
            off=not earlier,
        ),
        button(
            words("review.next"), "goto", str(later), symbol="last", look="quiet", off=not later
        ),
    )
