"""The tool with which marks are drawn, and what choosing a cell with it does."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

from ishiban.games.game import move_cells
from ishiban.records.model.marks import LONGEST_LABEL, Ink, Mark, Marks, Shape, tidied, toggled
from ishiban.records.model.record import Record

TOOLS = ("circle", "arrow", "letter", "number")


@dataclass(frozen=True, slots=True)
class Pen:
    tool: str = "circle"
    ink: Ink = Ink.GREEN
    tail: int | None = None
    """The cell from which an arrow has been begun."""

    def used(self, record: Record, node: int, cell: int) -> "tuple[Pen, Marks]":
        """Return the pen and the position's marks after a cell is chosen."""
        marks = record[node].marks
        if self.tool == "arrow":
            if self.tail in (None, cell):
                return replace(self, tail=cell if self.tail is None else None), marks
            assert self.tail is not None
            arrow = Mark(Shape.ARROW, (self.tail, cell), self.ink)
            return replace(self, tail=None), toggled(marks, arrow)
        if self.tool == "circle":
            return self, toggled(marks, Mark(Shape.CIRCLE, (cell,), self.ink))
        others = tuple(mark for mark in marks if mark.spot != (Shape.LABEL, (cell,)))
        if others != marks:
            return self, others
        text = _letter(marks) if self.tool == "letter" else _number(record, node, cell)
        return self, tidied((*marks, Mark(Shape.LABEL, (cell,), self.ink, text)))


def _letter(marks: Marks) -> str:
    taken = {mark.text for mark in marks}
    letters = (a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase)
    return next((letter for letter in letters if letter not in taken), "?")


def _number(record: Record, node: int, cell: int) -> str:
    """A stone takes the number of its move. Other cells count on, to show a sequence."""
    moves = enumerate(record.moves_to(node), 1)
    played = [number for number, move in moves if cell in move_cells(record.game, move)]
    shown = [int(mark.text) for mark in record[node].marks if mark.text.isdecimal()]
    return str(played[-1] if played else max(shown, default=0) + 1)[-LONGEST_LABEL:]
