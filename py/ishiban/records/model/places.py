"""Names for the nodes of a tree that outlast saving and sharing, as their numbers do not."""

from ishiban.records.model.record import ROOT, Record


def place_of(record: Record, node: int) -> str:
    """Name a node in a way that outlasts saving: its ply, and each turn off the main line.

    >>> from ishiban.games.catalogue import game_named
    >>> record, _ = Record.new(game_named("yavalath")).extended(ROOT, [30, 31])
    >>> place_of(*record.extended(1, [5, 6]))
    '3 2:5'
    """
    steps = [(step, record[step]) for step in record.path_to(node)[1:]]
    turns = (f"{n.ply}:{n.move}" for step, n in steps if record[n.parent].children[0] != step)
    return " ".join([str(record[node].ply), *turns])


def node_at(record: Record, place: str) -> int:
    """Return the node at a place, or the nearest before it that the record still has."""
    depth, *turns = place.split()
    moves = dict(turn.split(":") for turn in turns)
    node = ROOT
    for ply in range(1, int(depth) + 1):
        wanted = moves.get(str(ply))
        onward = [c for c in record[node].children if wanted in (None, str(record[c].move))]
        if not onward:
            break
        node = onward[0]
    return node


def place_along(moves: tuple[int, ...]) -> str:
    """Name the node that these moves lead to, in any tree that has them."""
    return " ".join([str(len(moves)), *(f"{ply}:{move}" for ply, move in enumerate(moves, 1))])
