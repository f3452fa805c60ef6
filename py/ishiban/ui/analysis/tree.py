"""A record's moves as running text, with each variation indented under the move it replaces."""

from collections.abc import Iterator
from functools import lru_cache

from ishiban.records.record import ROOT, Record
from ishiban.ui.common.moves import move_button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.words import Words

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
        if here.comment:
            yield h("bdi.comment", here.comment)

    runs = [
        h("div.run", map(items, nodes), data_depth=min(depth, _DEEPEST_INDENT), data_opens=opens)
        for depth, opens, nodes in _runs(record)
    ]
    return h("div.tree", runs, data_steps=True)


def _runs(record: Record) -> Iterator[tuple[int, bool, list[int]]]:
    """Yield each unbroken run of moves with its depth, and whether it opens a variation."""
    waiting = [(0, False, ROOT)]
    while waiting:
        depth, opens, node = waiting.pop()
        run = [node]
        rivals = () if opens or node == ROOT else record[record[node].parent].children[1:]
        while not rivals and record[node].children:
            node, *others = record[node].children
            run.append(node)
            rivals = tuple(others)
        yield depth, opens, run
        waiting += [(depth, False, child) for child in record[node].children[:1]]
        waiting += [(depth + 1, True, rival) for rival in reversed(rivals)]
