"""A line of the engine's, shown move by move in a review and never saved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import move_cells
from ishiban.records.model.record import Record
from ishiban.ui.core.scene import Mark, MarkKind
from ishiban.ui.review.commentary import fatal_block, is_forced


@dataclass(frozen=True, slots=True)
class Replay:
    kind: str
    """`why` follows the move played, and `better` stands in its place."""
    record: Record
    """The game up to the line, and the line. A node's number is its ply."""
    start: int
    node: int
    proven: bool
    """The line is a proven win, so it is worth following to the end of the game."""
    stuck: bool = False
    """The engine could not prove the rest of it again."""
    due: float | None = None
    """When the next move is shown, unless the user has taken over."""

    @property
    def at_end(self) -> bool:
        return self.node == self.record.end()

    @property
    def marks(self) -> tuple[Mark, ...]:
        """Number the stones placed. A move that only rearranges stones is marked while last."""
        record = self.record
        return tuple(
            Mark(
                MarkKind.FORCED if is_forced(record, node) else MarkKind.BEST,
                record[node].move,
                str(node - self.start),
            )
            for node in range(self.start + 1, self.node + 1)
            if node == self.node or len(move_cells(record.game, record[node].move)) == 1
        )

    def continued(self, moves: Iterable[int]) -> "Replay":
        """Add moves. The longest defence declines a block that would lose at once, but that block
        is the very thing to see, so the line ends with it.
        """
        record, end = self.record, self.record.end()
        for move in moves:
            block = fatal_block(record.game, record[end].position)
            if block is not None and len(record[end].position.live) == 2:
                return replace(self, record=record.extended(end, [block])[0])
            record, end = record.extended(end, [move])
        return replace(self, record=record)

    def request(self, nodes: int) -> Request | None:
        """Ask for the rest of a proven line, as a search may report only its first moves."""
        record, end = self.record, self.record.end()
        if self.stuck or not self.proven or record[end].position.over:
            return None
        return Request(
            0, record.game.name, record.setup, record.moves_to(end), nodes=nodes, book=False
        )

    def answered(self, answer: Answer) -> "Replay":
        if answer.proof is None:
            return replace(self, stuck=True)
        return self.continued(answer.lines[0].moves)
