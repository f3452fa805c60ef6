"""What the play screen points out: a tip, a hint or a warning."""

from dataclasses import dataclass

from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.scene import Mark


@dataclass(frozen=True, slots=True)
class Advice:
    said: tuple[Phrase, ...] = ()
    """Nothing while the engine works on it."""
    spotlight: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()
    title: Phrase | None = None
    """It stands in place of whose turn it is."""
    stops: bool = False
    """Play waits until the last move is taken back or kept."""

    @property
    def spoken(self) -> tuple[Phrase, ...]:
        return (
            (phrase("told.standing", standing=self.title), *self.said) if self.title else self.said
        )
