"""A game as one HTML file that steps through its moves with no Python and no request.

Every position is drawn beforehand. What all of them share stands in the file once, and the rest
of each is stored as its difference from the position before.
"""

import json
import re
from collections.abc import Sequence

from ishiban.assets import STATIC
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.match import Match
from ishiban.records.model.record import ROOT
from ishiban.ui.board.export import diagram_style, legible, plain_css, still
from ishiban.ui.common.tree import STRETCH
from ishiban.ui.common.viewer import caption, note, viewer
from ishiban.ui.core.markup import Element, h, inner_html, to_html
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.look import Look

_Drawn = Element | str | None
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_BETWEEN = "\t\t"
"""Parts the changing pieces of a position. No markup has it, as tabs in comments are escaped."""
_PIECE = r'(?=[<M"])'
_SHORTEST_COPY = 12


class BadExport(Reason):
    TOO_LONG_TO_STEP = "one HTML file holds fewer than {most} moves, variations included"


def stepper_html(match: Match, node: int, look: Look, url: str, words: Words) -> str:
    """Return the file, open at a node, or raise Refusal. `url` leads to the game in the app."""
    order = [ROOT]
    for at in order:
        order += match.record[at].children
    if len(order) > STRETCH:
        raise Refusal(BadExport.TOO_LONG_TO_STEP, most=STRETCH)
    record = match.record
    boards = [still(look.scene(record, at), look.drawing, words) for at in order]
    parts: list[list[str]] = [[] for _ in order]
    board = _shared(boards, order.index(node), parts, depth=2)
    assert isinstance(board, Element)
    texts = {
        at: _BETWEEN.join([*own, _ascii(inner_html(h("p", note(record, at, words))))])
        for at, own in zip(order, parts, strict=True)
    }
    frames = {
        at: [
            record[at].parent,
            record[at].children[:1],
            _difference(texts[record[at].parent] if at else "", text),
        ]
        for at, text in texts.items()
    }
    body = _lit(to_html(h("main", viewer(match, node, board, url, words), data_embed=True)))
    classes = {
        *re.findall(
            r"[\w-]+", " ".join(re.findall(r'class="([^"]*)', body + "".join(texts.values())))
        )
    }
    style = _used(diagram_style(look.dark), classes) + plain_css(
        look.dark, "stepper/stepper.css", "css/viewer.css"
    )
    data = json.dumps([node, frames], separators=(",", ":")).replace("</", "<\\/")
    script = " ".join(
        re.sub(r"(?m)^//.*", "", (STATIC / "stepper/stepper.js").read_text("utf-8")).split()
    )
    return legible(
        f'<!doctype html><html lang="{words.language}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,">{to_html(h("title", caption(match, words)))}'
        f"<style>{style}</style>{body}"
        f"<script>const [start, frames] = {data}; {script}</script></html>\n"
    )


def frame_code(source: str, title: str, inline: bool = False) -> str:
    """Return the element to paste into an article: it shows an address, or holds a whole file."""
    allowed = "allow-scripts allow-popups allow-popups-to-escape-sandbox"
    frame = h(
        "iframe",
        title=title,
        src=None if inline else source,
        loading="lazy",
        # With its own origin, a frame shares the browser's cache of the app with the next one.
        sandbox=allowed if inline else f"{allowed} allow-same-origin",
        width=640,
        height=440,
        style="max-width:100%;border:0",
    )
    if not inline:
        return legible(to_html(frame))
    held = source.strip().replace("&", "&amp;").replace("'", "&#39;")
    return legible(to_html(frame)).removesuffix("></iframe>") + f" srcdoc='{held}'></iframe>"


def _shared(twins: Sequence[_Drawn], shown: int, parts: list[list[str]], depth: int) -> _Drawn:
    """Return one element for all positions. What differs is marked, and added to their parts."""
    first = twins[0]
    if all(twin is first for twin in twins):
        return first
    if depth and isinstance(first, Element):
        alike = [
            twin
            for twin in twins
            if isinstance(twin, Element) and _outside(twin) == _outside(first)
        ]
        if len(alike) == len(twins):
            columns = zip(*(twin.children for twin in alike), strict=True)
            inside = tuple(_shared(column, shown, parts, depth - 1) for column in columns)
            return Element(first.tag, first.attributes, inside)
    texts = [_ascii(_lit(to_html(twin))) for twin in twins]
    if len(set(texts)) == 1:
        return first
    for own, text in zip(parts, texts, strict=True):
        own.append(text)
    return h("g", twins[shown], data_part=True)


def _outside(element: Element) -> object:
    return element.tag, element.attributes, len(element.children)


def _lit(markup: str) -> str:
    """Let all positions share the gradients that each names for itself."""
    return re.sub(r'(="url\(#| id=")still-[0-9a-f]+-(?=\w+\)?"[^<>]*>)', r"\1s-", markup)


def _ascii(markup: str) -> str:
    """Python and JavaScript count the characters of other text differently."""
    return legible(markup).encode("ascii", "xmlcharrefreplace").decode().replace("\t", "&#9;")


def _difference(old: str, new: str) -> list[str | list[int]]:
    """Spell a text as literal pieces and the [start, end] of stretches of another.

    >>> _difference('<path d="M1 1h1M2 2h1M3 3h1">', '<path d="M1 1h1M9 9h1M2 2h1M3 3h1">')
    [[0, 16], '9 9h1', [15, 29]]
    """
    starts: dict[str, list[int]] = {}
    at = 0
    for piece in re.split(_PIECE, old):
        starts.setdefault(piece, []).append(at)
        at += len(piece)
    steps: list[str | list[int]] = []
    pieces, done, at, literal = iter(re.split(_PIECE, new)), 0, 0, 0
    for piece in pieces:
        if at >= done and piece:
            found = ((_agreeing(old, start, new, at), start) for start in starts.get(piece, ()))
            length, start = max(found, default=(0, 0))
            if length >= _SHORTEST_COPY:
                steps += [*filter(None, [new[literal:at]]), [start, start + length]]
                done = literal = at + length
        at += len(piece)
    return [*steps, *filter(None, [new[literal:]])]


def _agreeing(old: str, start: int, new: str, at: int) -> int:
    """Return for how many characters two texts agree from these places on."""
    length, step = 0, _SHORTEST_COPY
    while step:
        stretch = new[at + length : at + length + step]
        if len(stretch) == step and old.startswith(stretch, start + length):
            length, step = length + step, step * 2
        else:
            step = step // 2 if length else 0
    return length


def _used(css: str, classes: set[str]) -> str:
    """Drop the rules of a flat style sheet that name a class which is nowhere in use."""
    kept = ""
    for selectors, body in re.findall(r"([^{}]+)(\{[^{}]*\})", css):
        each = (
            it for it in selectors.split(", ") if classes.issuperset(re.findall(r"\.([\w-]+)", it))
        )
        if used := ",".join(each):
            kept += used + body
    return kept
