"""What a teacher draws on a position, and how a record's comments carry it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from urllib.parse import quote, unquote

from ishiban.games.game import Game

LONGEST_LABEL = 3


class Shape(Enum):
    """A member's value is its command in a comment."""

    CIRCLE = "csl"
    ARROW = "cal"
    LABEL = "lbl"
    NUMBERS = "num"
    """Each stone bears the number of the move that put it there."""


class Ink(Enum):
    GREEN = "G"
    RED = "R"
    BLUE = "B"
    YELLOW = "Y"


@dataclass(frozen=True, slots=True)
class Mark:
    shape: Shape
    cells: tuple[int, ...] = ()
    """One for a circle or a label; an arrow's tail and head."""
    ink: Ink = Ink.GREEN
    text: str = ""
    """A label's letters or digits."""

    @property
    def spot(self) -> tuple[Shape, tuple[int, ...]]:
        """A position has at most one mark on each spot."""
        return self.shape, self.cells

    def fits(self, game: Game) -> bool:
        labelled = 0 < len(self.text) <= LONGEST_LABEL and self.text.isprintable()
        return (
            len(self.cells) == len(set(self.cells)) == _CELLS[self.shape]
            and all(0 <= cell < len(game.start.stones) for cell in self.cells)
            and (labelled if self.shape is Shape.LABEL else not self.text)
            and (bool(self.cells) or self.ink is Ink.GREEN)
        )


Marks = tuple[Mark, ...]

_CELLS = {Shape.CIRCLE: 1, Shape.ARROW: 2, Shape.LABEL: 1, Shape.NUMBERS: 0}
_ORDER = {shape: place for place, shape in enumerate(Shape)}
_NAME = "|".join(shape.value for shape in Shape)
_COMMAND = rf"\[%({_NAME})(?:\s++([^\[\]]*+))?\]"
_ITEM = r"([GRBY])([a-z]{1,2}[0-9]{1,2})([a-z]{1,2}[0-9]{1,2})?(?::([!-~]++))?"


def tidied(marks: Iterable[Mark]) -> Marks:
    """Return marks in the one order in which they are kept. On a spot, the last stands."""
    kept = {mark.spot: mark for mark in marks}
    return tuple(sorted(kept.values(), key=lambda mark: (_ORDER[mark.shape], mark.cells)))


def toggled(marks: Marks, mark: Mark) -> Marks:
    """Add a mark, or take it away if it is there."""
    return tuple(m for m in marks if m != mark) if mark in marks else tidied((*marks, mark))


def with_commands(game: Game, text: str, marks: Marks) -> str:
    """Return a comment as a record holds it. Text that looks like a command gains a `%`.

    >>> from ishiban.games.catalogue import game_named
    >>> with_commands(game_named("yavalath"), "[%num]?", (Mark(Shape.ARROW, (30, 0), Ink.RED),))
    '[%%num]? [%cal Re5a1]'
    """
    if "[%" in text:
        text = re.sub(rf"\[(%++(?:{_NAME}))", r"[%\1", text)
    if not marks:
        return text
    commands = ""
    for shape in Shape:
        if alike := [_item(game, mark) for mark in marks if mark.shape is shape]:
            commands += f"[%{shape.value} {','.join(alike)}".rstrip() + "]"
    return f"{text} {commands}" if text else commands


def _item(game: Game, mark: Mark) -> str:
    label = f":{quote(mark.text, safe='')}" if mark.text else ""
    return mark.ink.value + "".join(map(game.cell_name, mark.cells)) + label if mark.cells else ""


def without_commands(game: Game, comment: str) -> tuple[str, Marks]:
    """Part a record's comment into its text and marks. A command that is not sound stays text."""
    if "[%" not in comment:
        return comment, ()
    marks: list[Mark] = []

    def lifted(command: re.Match[str]) -> str:
        shape, items = Shape(command[1]), (command[2] or "").split(",")
        found = [_mark(game, shape, item.strip()) for item in items]
        if not all(found):
            return command[0]
        marks.extend(filter(None, found))
        return ""

    text = re.sub(_COMMAND, lifted, comment)
    if marks:
        ours = comment.startswith(text) and text.endswith(" ")
        text = text[:-1] if ours else text.strip()
    return re.sub(rf"\[%(%++(?:{_NAME}))", r"[\1", text), tidied(marks)


def _mark(game: Game, shape: Shape, item: str) -> Mark | None:
    mark = Mark(shape)
    if item:
        found = re.fullmatch(_ITEM, item)
        if not found:
            return None
        cells = tuple(_cells(game).get(name, -1) for name in found.group(2, 3) if name)
        mark = Mark(shape, cells, Ink(found[1]), unquote(found[4] or ""))
    return mark if mark.fits(game) else None


@cache
def _cells(game: Game) -> dict[str, int]:
    return {game.cell_name(cell): cell for cell in range(len(game.start.stones))}
