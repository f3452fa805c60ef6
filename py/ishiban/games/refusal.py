"""Refusals as data, so that the page can word them in any language and point at cells."""

from collections.abc import Iterable
from enum import Enum


class Reason(Enum):
    """A family of causes. A member's value is its English wording, for the command line.

    The page words a member by the locale key `error.<its name in lower case>`, so names are
    unique across families.
    """


class Refusal(ValueError):
    """The one error that bad input raises. `because` holds an inner cause, if there is one."""

    def __init__(
        self,
        reason: Reason,
        cells: Iterable[int] = (),
        because: "Refusal | None" = None,
        **details: str | int,
    ) -> None:
        self.reason = reason
        self.cells = tuple(cells)
        self.because = because
        self.details = details
        wording = reason.value.format(**details)
        super().__init__(f"{wording}: {because}" if because else wording)


def excerpt(text: str) -> str:
    """Shorten a user's text to something that fits in a one-line message.

    >>> excerpt("one\\ntwo")
    'one two'
    """
    shown = "".join(char if char.isprintable() else " " for char in text[:40])
    return shown + "…" if len(text) > 40 else shown


class BadMove(Reason):
    UNREADABLE_MOVE = '"{text}" is not a move'
    OFF_BOARD = "{cell} is not on the board"
    GAME_OVER = "the game is over"
    NOT_PLAYING = "that colour is not playing"
    OCCUPIED = "{cell} is taken"
    MUST_BLOCK = "the next player's win must be blocked at {blocks}"
    NO_SWAP = "swap is only for the second move of a game with the pie rule"
    NOT_ADJACENT = "{first} and {second} are not side by side"
    NO_CROSSCUT = "the two stones are not in one crosscut"
    CROSSCUT_NEARER = "the swap makes a crosscut nearer the centre"
    CROSSCUT_LEVEL = "the swap makes a crosscut no further from the centre"


class BadRules(Reason):
    UNKNOWN_RULES = '"{name}" is not a rules name'


class BadSetup(Reason):
    SETUP_ROWS = "the set-up has {found} rows, not {wanted}"
    SETUP_ROW_LENGTH = "row {row} of the set-up does not have {wanted} cells"
    SETUP_SYMBOL = '"{text}" does not belong in a set-up of this game'
    SETUP_TURN = "the set-up does not put a player who is still in on turn"
    SETUP_WON = "the set-up is already won"
    SETUP_LOST = "a player who is still in has a losing row in the set-up"
    SETUP_FULL = "the set-up has no empty cell"
    SETUP_ALONE = "the set-up has fewer than two players left"
    SETUP_COUNT = "the set-up has {black} black and {white} white stones, which must be equal"
