"""A game as a tree of moves. Every move in it has passed the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.games.setup import write_setup

ROOT = 0


@dataclass(frozen=True, slots=True)
class Node:
    """A position and the move that led to it. The root's `parent` and `move` mean nothing."""

    parent: int
    move: int
    ply: int
    position: Position
    comment: str = ""
    children: tuple[int, ...] = ()
    """The main continuation first."""


@dataclass(frozen=True, slots=True)
class Record:
    """Nodes are kept flat, so no depth overflows a stack, and edits never renumber them.

    >>> from ishiban.games.catalogue import game_named
    >>> record, end = Record.new(game_named("yavalath")).extended(ROOT, [30, 31])
    >>> record.extended(ROOT, [0])[0].moves_to(end)
    (30, 31)
    """

    game: Game
    nodes: tuple[Node, ...]
    headers: tuple[tuple[str, str], ...] = ()
    """All but `Rules` and `Setup`, which the game and the root stand for."""
    _last_end: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)
    _last_line: dict[int, tuple[int, ...]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @staticmethod
    def new(game: Game, start: Position | None = None) -> "Record":
        return Record(game, (Node(ROOT, 0, 0, start or game.start),))

    def __getitem__(self, node: int) -> Node:
        return self.nodes[node]

    @property
    def setup(self) -> str:
        """The set-up as text, or nothing for a game from the usual start."""
        start = self.nodes[ROOT].position
        return "" if start == self.game.start else write_setup(self.game, start)

    def path_to(self, node: int) -> list[int]:
        """Return the nodes from the root to this one, both included."""
        path = [node]
        while path[-1] != ROOT:
            path.append(self.nodes[path[-1]].parent)
        return path[::-1]

    def moves_to(self, node: int) -> tuple[int, ...]:
        """Return the moves from the root. Each redraw asks several times, so they are kept."""
        if node not in self._last_line:
            self._last_line.clear()
            self._last_line[node] = tuple([self.nodes[at].move for at in self.path_to(node)[1:]])
        return self._last_line[node]

    def end(self, node: int = ROOT) -> int:
        """Follow the main continuations from a node to the last one. This too is kept."""
        if node not in self._last_end:
            last = node
            while children := self.nodes[last].children:
                last = children[0]
            self._last_end.clear()
            self._last_end[node] = last
        return self._last_end[node]

    def extended(self, node: int, moves: Iterable[int]) -> "tuple[Record, int]":
        """Play moves from a node, or raise Refusal. Return the new record and the node reached."""
        builder = Builder(self)
        for move in moves:
            node = builder.add(node, move)
        return builder.record(), node

    def commented(self, node: int, comment: str) -> "Record":
        return self._with(node, replace(self.nodes[node], comment=comment))

    def promoted(self, node: int) -> "Record":
        """Make the line through a node the main line."""
        nodes = list(self.nodes)
        for step in self.path_to(node)[1:]:
            parent = nodes[nodes[step].parent]
            others = (child for child in parent.children if child != step)
            nodes[nodes[step].parent] = replace(parent, children=(step, *others))
        return replace(self, nodes=tuple(nodes))

    def pruned(self, node: int) -> "Record":
        """Cut a move, and all that follows it, from the tree. Its nodes stay, unreachable."""
        parent = self.nodes[node].parent
        children = tuple(child for child in self.nodes[parent].children if child != node)
        return self._with(parent, replace(self.nodes[parent], children=children))

    def _with(self, index: int, node: Node) -> "Record":
        return replace(self, nodes=(*self.nodes[:index], node, *self.nodes[index + 1 :]))


class Builder:
    """Grows a record by many moves in linear time."""

    def __init__(self, record: Record) -> None:
        self._base = record
        self.nodes = list(record.nodes)

    def add(self, parent: int, move: int) -> int:
        """Play a move, or raise Refusal. A move that is already there is followed, not doubled."""
        before = self.nodes[parent]
        for child in before.children:
            if self.nodes[child].move == move:
                return child
        position = play(self._base.game, before.position, move)
        added = len(self.nodes)
        self.nodes.append(Node(parent, move, before.ply + 1, position))
        self.nodes[parent] = replace(before, children=(*before.children, added))
        return added

    def set_comment(self, node: int, comment: str) -> None:
        self.nodes[node] = replace(self.nodes[node], comment=comment)

    def record(self) -> Record:
        return replace(self._base, nodes=tuple(self.nodes))
