"""A record's moves as running text, with each variation indented under the move it replaces.

Of a large tree only the stretch around the move shown is made, so a redraw does not grow with it.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from ishiban.records.model.record import ROOT, Record
from ishiban.ui.common.moves import move_button
from ishiban.ui.core.controls import sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import GOTO
from ishiban.ui.core.words import Words

STRETCH = 500
"""The most moves that are listed at once."""
_LEAD = 100
_DEEPEST_INDENT = 5


@lru_cache(maxsize=1)
def tree(record: Record, shown: int, words: Words) -> Element:
    """Tab stops at the move shown, and where the line forks after it at each way on."""
    onward = record[shown].children
    stops = {shown, *(onward if len(onward) > 1 else ())}

    def items(node: int) -> Iterator[Element]:
        here = record[node]
        yield move_button(
            record.game, here.move, here.ply, node, words, node == shown, node in stops
        )
        if here.marks:
            yield h("span.marked", "◎", title=words("marks.title"))
        if here.comment:
            yield h("bdi.comment", here.comment)

    def more(node: int | None, label: str) -> Element | None:
        return None if node is None else h("button.more", label, type="button", **sends(GOTO(node)))

    nodes = list(islice(_walk(record, _first(record, shown), _next), STRETCH))
    runs = [
        h("div.run", map(items, run), data_depth=min(depth, _DEEPEST_INDENT), data_opens=opens)
        for depth, opens, run in _runs(record, nodes)
    ]
    return h(
        "div.tree",
        more(_previous(record, nodes[0]), words("tree.earlier")),
        runs,
        more(_next(record, nodes[-1]), words("tree.later")),
        data_steps=True,
    )


def _first(record: Record, shown: int) -> int:
    """Start at a node with a round number, so that most steps leave the stretch as it is."""
    if len(record.nodes) <= STRETCH:
        return ROOT
    before = list(islice(_walk(record, shown, _previous), 3 * _LEAD))
    return next((node for node in before[_LEAD:] if node % _LEAD == 0), before[-1])


def _walk(
    record: Record, node: int | None, step: Callable[[Record, int], int | None]
) -> Iterator[int]:
    while node is not None:
        yield node
        node = step(record, node)


def _siblings(record: Record, node: int) -> tuple[int, ...]:
    return (ROOT,) if node == ROOT else record[record[node].parent].children


def _next(record: Record, node: int) -> int | None:
    """A move is followed by each of its rivals with all that follows that, and then goes on."""
    main, *rivals = _siblings(record, node)
    if node == main and rivals:
        return rivals[0]
    if record[node].children:
        return record[node].children[0]
    while node != ROOT:
        siblings = _siblings(record, node)
        place = siblings.index(node)
        if place and (onward := siblings[place + 1 :] or record[siblings[0]].children):
            return onward[0]
        node = record[node].parent
    return None


def _previous(record: Record, node: int) -> int | None:
    if node == ROOT:
        return None
    siblings = _siblings(record, node)
    if place := siblings.index(node):
        return siblings[0] if place == 1 else _last(record, siblings[place - 1])
    parent = record[node].parent
    main, *rivals = _siblings(record, parent)
    return _last(record, rivals[-1]) if parent == main and rivals else parent


def _last(record: Record, node: int) -> int:
    """Return the last move that is listed of a variation."""
    while children := record[node].children:
        node = children[0] if record[children[0]].children else children[-1]
    return node


def _runs(record: Record, nodes: list[int]) -> list[tuple[int, bool, list[int]]]:
    """Return each unbroken run of moves with its depth, and whether it opens a variation."""
    depths = {ROOT: 0}
    for node in (*record.path_to(nodes[0]), *nodes):
        parent, siblings = record[node].parent, _siblings(record, node)
        depths[node] = depths[parent] + (node != siblings[0])
        depths[siblings[0]] = depths[parent]
    runs: list[tuple[int, bool, list[int]]] = []
    for node in nodes:
        opens = node != _siblings(record, node)[0]
        if runs and not opens and runs[-1][2][-1] == record[node].parent:
            runs[-1][2].append(node)
        else:
            runs.append((depths[node], opens, [node]))
    return runs
