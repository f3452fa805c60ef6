"""A tree as a list of lines, which is how saves and shared links hold it."""

from dataclasses import dataclass

from ishiban.records.model.record import ROOT, Node, Record


@dataclass(frozen=True, slots=True)
class Lines:
    """Moves are numbered from 1 as they are listed, through the main line and each variation."""

    main: list[int]
    variations: list[tuple[int, list[int]]]
    """The number of the move that a line follows, and its moves."""
    order: list[int]
    """The node that has each number."""
    noted: list[tuple[int, Node]]
    """Each node that has a comment or marks, after its number."""


def lines_of(record: Record) -> Lines:
    nodes = record.nodes
    lines: list[tuple[int, list[int]]] = [(0, [])]
    order = [ROOT]
    for _, line in lines:
        order += line
        children = nodes[line[0] if line else ROOT].children
        while children:
            if len(children) > 1:
                lines += [(len(order) - 1, [other]) for other in children[1:]]
            line.append(children[0])
            order.append(children[0])
            children = nodes[children[0]].children
    (_, main), *variations = [(start, [nodes[at].move for at in line]) for start, line in lines]
    written = enumerate(nodes[at] for at in order)
    return Lines(main, variations, order, [(n, it) for n, it in written if it.comment or it.marks])
