"""A record in the course of being read."""

from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.games.setup import read_setup
from ishiban.records.model.marks import Marks, without_commands
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT, Node, Record


class Partial(Refusal):
    """A refusal part of the way through the moves. `record` holds the good ones before it."""

    def __init__(self, refusal: Refusal, record: Record) -> None:
        super().__init__(refusal.reason, refusal.cells, refusal.because, **refusal.details)
        self.record = record


class Draft:
    """Takes moves just as they are written, in linear time however they branch.

    A variation that repeats a move stays a line of its own, so it never lengthens the main line.
    """

    def __init__(self, game: Game, setup: str = "") -> None:
        self.game = game
        self.positions: list[Position] = [read_setup(game, setup) if setup else game.start]
        self.parents = [ROOT]
        self.plies = [0]
        self._moves = [0]
        self._comments: dict[int, list[str]] = {}
        self.notes: dict[int, tuple[str, Marks]] = {}
        """Comments and marks that come apart, as in a save, and so hold no commands."""

    def add(self, parent: int, move: int) -> int:
        """Play a move and return its node, or raise Refusal."""
        self.positions.append(play(self.game, self.positions[parent], move))
        self.parents.append(parent)
        self.plies.append(self.plies[parent] + 1)
        self._moves.append(move)
        return len(self._moves) - 1

    def add_line(self, node: int, moves: list[int]) -> None:
        """Play moves from a node, or raise a Refusal that names the bad one."""
        for move in moves:
            try:
                node = self.add(node, move)
            except Refusal as why:
                number, text = self.plies[node] + 1, move_name(self.game, move)
                raise Refusal(BadRecord.BAD_MOVE, because=why, number=number, text=text) from None

    def comment(self, node: int, text: str) -> None:
        """Add a record's comment, whose commands become marks."""
        if text:
            self._comments.setdefault(node, []).append(text)

    def record(self, headers: tuple[tuple[str, str], ...] = ()) -> Record:
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents[1:], 1):
            children[parent].append(node)
        comments, marks = [""] * len(children), [Marks()] * len(children)
        for node, texts in self._comments.items():
            comments[node], marks[node] = without_commands(self.game, " ".join(texts))
        for node, note in self.notes.items():
            comments[node], marks[node] = note
        columns = self.parents, self._moves, self.plies, self.positions, comments
        return Record(self.game, tuple(map(Node, *columns, map(tuple, children), marks)), headers)
