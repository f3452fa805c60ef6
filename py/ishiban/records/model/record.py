"""A game as a tree of moves. Every move in it has passed the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.games.setup import write_setup
from ishiban.records.model import limits
from ishiban.records.model.marks import Mark, Marks, tidied, with_commands
from ishiban.records.model.reasons import BadRecord, OverLimit

ROOT = 0

_MOVE_BYTES = 22
"""The most that a move takes in a record, with its number and brackets."""
_ROOM = limits.RECORD_BYTES - 2**14
"""What is left of a record beside its set-up, its name and its players."""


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
    marks: Marks = ()


@dataclass(frozen=True, slots=True)
class Record:
    """Nodes are kept flat, so no depth overflows a stack, and edits never renumber them.

    Edits know no limits. Pass one that is to be kept through `within_limits`.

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
    _load: list[int] = field(default_factory=list, init=False, repr=False, compare=False)

    @staticmethod
    def new(game: Game, start: Position | None = None) -> "Record":
        return Record(game, (Node(ROOT, 0, 0, start or game.start),))

    def __hash__(self) -> int:
        """Views are cached by their record, and must not pay for its size."""
        return hash((self.game, len(self.nodes)))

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

    @property
    def main_line(self) -> tuple[int, ...]:
        return self.moves_to(self.end())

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
        builder = Builder(self)
        builder.set_comment(node, comment)
        return builder.record()

    def marked(self, node: int, marks: Iterable[Mark]) -> "Record":
        """Put these marks on a position, in place of those that it has."""
        builder = Builder(self)
        builder.set_marks(node, marks)
        return builder.record()

    def promoted(self, node: int) -> "Record":
        """Make the line through a node the main line."""
        nodes = list(self.nodes)
        for step in self.path_to(node)[1:]:
            parent = nodes[nodes[step].parent]
            others = (child for child in parent.children if child != step)
            nodes[nodes[step].parent] = replace(parent, children=(step, *others))
        return replace(self, nodes=tuple(nodes))._after(self)

    def pruned(self, node: int) -> "Record":
        """Cut a move, and all that follows it, from the tree. Its nodes stay, unreachable."""
        parent = self.nodes[node].parent
        children = tuple(child for child in self.nodes[parent].children if child != node)
        cut = replace(self.nodes[parent], children=children)
        nodes = (*self.nodes[:parent], cut, *self.nodes[parent + 1 :])
        return replace(self, nodes=nodes)._after(self)

    def within_limits(self, before: "Record") -> "Record":
        """Return this edit of a record, or raise Refusal if its text could not be read back.

        A record that was over a limit already may still be edited, as long as it does not grow.
        """
        (moves, size), (old_moves, old_size) = self._measured(), before._measured()
        if moves > max(limits.MOVES, old_moves):
            raise Refusal(OverLimit.FULL_OF_MOVES)
        if size > max(_ROOM, old_size):
            raise Refusal(OverLimit.FULL_OF_TEXT)
        if (depth := self._depth()) > limits.DEPTH and depth > before._depth():
            raise Refusal(OverLimit.NESTED_TOO_DEEP)
        return self

    def check_depth(self) -> None:
        """Raise Refusal if the variations nest more deeply than a record's text may."""
        if self._depth() > limits.DEPTH:
            raise Refusal(OverLimit.VARIATIONS_TOO_DEEP)

    def check_limits(self) -> None:
        """Raise Refusal if this record's text could not be read back."""
        self.check_depth()
        if self._measured()[1] > _ROOM:
            raise Refusal(OverLimit.RECORD_TOO_LARGE)

    def _after(self, before: "Record") -> "Record":
        """Drop a stated result once the main line no longer ends where it was stated."""
        kept = tuple(header for header in self.headers if not states_result(header))
        return (
            self
            if kept == self.headers or self.end() == before.end()
            else replace(self, headers=kept)
        )

    def _depth(self) -> int:
        depth, lines = -1, [ROOT]
        while lines:
            depth += 1
            waiting, lines = lines, []
            for node in waiting:
                while children := self.nodes[node].children:
                    lines += children[1:]
                    node = children[0]
        return depth

    def _measured(self) -> list[int]:
        """Return the moves, and the most bytes that the text takes. Edits hand these on."""
        if not self._load:
            reached = [self.nodes[ROOT]]
            for node in reached:
                reached += [self.nodes[child] for child in node.children]
            notes = sum(_note_bytes(self.game, node) for node in reached)
            headers = sum(_bytes(key + value) for key, value in self.headers)
            self._load.extend([len(reached) - 1, _MOVE_BYTES * len(reached) + notes + headers])
        return self._load


def states_result(header: tuple[str, str]) -> bool:
    return header[0].lower() in ("result", "結果", "termination")


def _note_bytes(game: Game, node: Node) -> int:
    noted = node.comment or node.marks
    return _bytes(with_commands(game, node.comment, node.marks)) if noted else 0


def _bytes(text: str) -> int:
    """Return no less than a text takes in a record, with its escapes and brackets."""
    odd = 0 if text.isprintable() else sum(not char.isprintable() for char in text)
    return len(text.encode(errors="replace")) + sum(map(text.count, '\\}"')) + 5 * odd + 6


class Builder:
    """Makes many edits in linear time."""

    def __init__(self, record: Record) -> None:
        self._base = record
        self.nodes = list(record.nodes)
        self._moves, self._bytes = record._measured()

    def add(self, parent: int, move: int) -> int:
        """Play a move, or raise Refusal. A move that is already there is followed, not doubled."""
        before = self.nodes[parent]
        for child in before.children:
            if self.nodes[child].move == move:
                return child
        position = play(self._base.game, before.position, move)
        self._bytes += _MOVE_BYTES
        self._moves += 1
        added = len(self.nodes)
        self.nodes.append(Node(parent, move, before.ply + 1, position))
        self.nodes[parent] = replace(before, children=(*before.children, added))
        return added

    def set_comment(self, node: int, comment: str) -> None:
        self._note(node, replace(self.nodes[node], comment=comment))

    def set_marks(self, node: int, marks: Iterable[Mark]) -> None:
        marks = tidied(marks)
        if not all(mark.fits(self._base.game) for mark in marks):
            raise Refusal(BadRecord.BAD_MARK)
        self._note(node, replace(self.nodes[node], marks=marks))

    def record(self) -> Record:
        record = replace(self._base, nodes=tuple(self.nodes))._after(self._base)
        record._load.extend([self._moves, self._bytes])
        return record

    def _note(self, at: int, node: Node) -> None:
        game = self._base.game
        self._bytes += _note_bytes(game, node) - _note_bytes(game, self.nodes[at])
        self.nodes[at] = node
