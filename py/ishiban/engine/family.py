"""How a game plugs into the engine: its kernel, the kernel's options, and its eight levels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.games.game import Game
from ishiban.games.position import Position

Options = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Level:
    """A level with `nodes` plays alike on every device."""

    nodes: int | None = None
    seconds: float | None = None
    temperature: float = 0.0
    """Moves not proven lost are drawn by (visits + prior) ** (1 / temperature); 0 is the best."""
    options: Options = field(default_factory=dict)
    """Changes to the kernel's options, such as a shorter sight."""


@dataclass(frozen=True, slots=True)
class Family:
    kernel: Callable[[Game, Options], Kernel]
    """Make a kernel, given a value for every option."""
    options: Options
    """Every option, at its full-strength value. UGI offers each under the same name."""
    levels: Callable[[Game], tuple[Level, ...]]
    slack: float = 0.0
    """In the opening, well-searched moves this close in chance to the best are drawn by lot."""
    rungs: Callable[[Game], tuple[Level, ...]] | None = None
    """The settings between which ratings lie, weakest first: levels 1 to 7, others that close the
    gaps, and last the nodes that level 8 reaches. Without them, the levels serve."""


def load(kernel: Kernel, position: Position) -> None:
    """Put an unfinished position on a kernel."""
    seat = -1 if position.seat is None else position.seat
    kernel.load(position.stones, seat, position.colours, sum(1 << out for out in position.out))
