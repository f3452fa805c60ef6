"""How a game plugs into the engine: its kernel, the kernel's options, and its eight levels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.games.game import Game
from ishiban.games.position import Position


@dataclass(frozen=True, slots=True)
class Options:
    """A kernel's subclass has a number for each option, by default at full strength."""


Own = TypeVar("Own", bound=Options)


@dataclass(frozen=True, slots=True)
class Level:
    """A level with `nodes` plays alike on every device."""

    nodes: int | None = None
    seconds: float | None = None
    temperature: float = 0.0
    """Moves not proven lost are drawn by (visits + prior) ** (1 / temperature); 0 is the best."""
    options: Options | None = None
    """None is the kernel at full strength."""


@dataclass(frozen=True, slots=True)
class Family(Generic[Own]):
    kernel: Callable[[Game, Own], Kernel]
    options: Own
    """At full strength. UGI offers each field under its name."""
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
