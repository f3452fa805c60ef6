"""A hint in two steps: where to look, and then the move with its reason."""

from dataclasses import dataclass

from ishiban.games.game import Game
from ishiban.study.review.reasons import Hint, Motive, Way
from ishiban.ui.core.narration import move_named
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind

_TEASERS = {
    **dict.fromkeys((Motive.WINS, Motive.FORCES, Motive.BOOK), "win"),
    **dict.fromkeys((Motive.BLOCKS, Motive.ONLY, Motive.DELAYS), "danger"),
    Motive.SWAPS: "swap",
}


@dataclass(frozen=True, slots=True)
class Hinting:
    node: int
    """The position asked about. A hint lapses when the game moves on."""
    hint: Hint | None = None
    """None while the engine thinks."""
    revealed: bool = False

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (Mark(MarkKind.BEST, self.hint.move),) if self.hint and self.revealed else ()

    @property
    def spotlight(self) -> tuple[int, ...]:
        if not (self.hint and self.revealed):
            return self.hint.look if self.hint else ()
        return self.hint.crux.cells if self.hint.crux else self.hint.cells

    def told(self, game: Game) -> list[Phrase]:
        if (hint := self.hint) is None:
            return []
        if not self.revealed:
            return [phrase(f"hint.look.{_TEASERS.get(hint.motive, 'plain')}")]
        move, crux = move_named(game, hint.move), hint.crux
        motive = hint.motive.value
        cells = hint.cells
        if crux and crux.way is Way.TRAP:
            motive, cells = "traps", crux.cells[:1]
        names = ", ".join(map(game.cell_name, cells))
        return [phrase(f"hint.why.{motive}", move=move, n=hint.count, cells=names)]

    def spoken(self, game: Game) -> list[Phrase]:
        """The cells that are lit are named too, for those who cannot see them."""
        names = ", ".join(map(game.cell_name, self.spotlight))
        return self.told(game) + ([] if self.revealed else [phrase("hint.cells", cells=names)])
