"""A game for reading in a frame of any shape: the embed, and the self-contained HTML."""

from ishiban.records.model.match import Match
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.sketch import marks_told
from ishiban.ui.common.moves import move_button, stepper
from ishiban.ui.common.tree import tree
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, players_name, title_of
from ishiban.ui.core.narration import standing, verdict
from ishiban.ui.core.words import Words


def viewer(match: Match, node: int, board: Element, url: str, words: Words) -> Element:
    """The note keeps one height through the game, so that the board never jumps."""
    record = match.record
    noted = any(it.comment or len(it.children) > 1 for it in record.nodes)
    return h(
        "div.viewer.noted" if noted else "div.viewer",
        h("h1", caption(match, words)),
        h("div.viewer-board", board, aria_hidden=True),
        h("div.viewer-note", note(record, node, words), tabindex=0, role="status"),
        tree(record, node, words),
        h(
            "div.viewer-bar",
            stepper(words, at_start=node == ROOT, at_end=not record[node].children),
            way_in(url, words) if url else None,
        ),
    )


def caption(match: Match, words: Words) -> str:
    title = title_of(match.name, match.record.game, words)
    named = any(player.name for player in match.players)
    return f"{title} · {players_name(match.players, words)}" if named else title


def way_in(url: str, words: Words) -> Element:
    return h("a.way-in", words("embed.open"), href=url, target="_blank", rel="noopener")


def note(record: Record, node: int, words: Words) -> Child:
    """Tell the move, its comment and marks, and the ways on where the line forks."""
    here, game = record[node], record.game
    move = f"{here.ply}. {move_label(game, here.move, words)}" if node else words("study.start")
    news = verdict(here.position) if node else None
    marks = words.joined(*map(words.of, marks_told(game, here.marks)))
    ways = [
        move_button(game, record[child].move, here.ply + 1, child, words, False, True)
        for child in here.children
    ]
    return (
        h("p.viewer-move", h("b", move), " ", words.of(news or standing(here.position))),
        h("p.viewer-ways", ways) if len(ways) > 1 else None,
        h("p.viewer-comment", here.comment, dir="auto") if here.comment else None,
        h("p.unseen", marks) if marks else None,
    )
