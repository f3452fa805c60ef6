"""What the training loop asks of a game."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.games.game import Game

if TYPE_CHECKING:
    from torch import Tensor

Record = dict[str, Any]
"""One game of self-play, as JSON. Its `positions` says how many it has to learn from."""


class Learner(Protocol):
    """A network in PyTorch. Only a learner's own module imports PyTorch."""

    parameters: list["Tensor"]

    def samples(self, record: Record) -> Sequence[Any]:
        """Return a game's positions, in whatever form `losses` takes."""

    def losses(self, batch: Sequence[Any]) -> dict[str, "Tensor"]:
        """Return the mean losses by name, already weighted: their sum is made small."""

    def export(self) -> bytes:
        """Return the weights as the kernel reads them."""


@dataclass(frozen=True, slots=True)
class Plan:
    """The sizes of a round. Each field is also a flag of the command."""

    positions: int = 4000
    nodes: int = 300
    window: int = 10
    reuse: float = 8
    rate: float = 0.004
    batch: int = 128
    gate_games: int = 200
    gate_nodes: int = 200


@dataclass(frozen=True, slots=True)
class Subject:
    """One network that the engine ships."""

    name: str
    shipped: Path
    self_play: Callable[[bytes, int, random.Random], Iterator[Record]]
    """Play without end, given the weights and the nodes a move."""
    learner: Callable[[bytes | None, int], Learner]
    """Take up stored weights, or draw new ones from the seed."""
    kernel: Callable[[Game, bytes], Kernel]
    """Make a kernel at full strength, for the gate."""
    arena: Sequence[Game]
    """The gate takes these in turn."""
    plan: Plan
