"""Many exact questions about one position, which share the prover's table."""

from functools import cache

from ishiban.engine.family import load
from ishiban.engine.kernels.search.prover import Prover
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.games.position import Position

_SLICE, _GLANCE = 2000, 40


class TooDeepError(Exception):
    """A question took more work than it may."""


class Oracle:
    """Only the latest oracle may be asked. `work` limits a question, in about microseconds."""

    def __init__(self, engine: Engine, game: Game, position: Position, work: int) -> None:
        assert position.seat is not None
        self.seat = position.seat
        self._kernel = engine.kernel(game)
        load(self._kernel, position)
        self._prover = _prover(engine)
        self._prover.reset(self._kernel)
        self._slices = work // _SLICE

    @property
    def nodes(self) -> int:
        return int(self._prover.nodes)

    def ask(self, moves: list[int], attacker: int, plies: int) -> tuple[bool, int | None]:
        """Say if a seat wins in time after some moves, and by what move the mover has its way."""
        self._prover.ask(moves, attacker, plies)
        for _ in range(self._slices):
            if result := self._prover.run(_SLICE):
                return result
        raise TooDeepError

    def plainly_wins(self, moves: list[int], attacker: int, plies: int) -> bool:
        """Say if a win shows at a glance, as a run of threats does."""
        self._prover.ask(moves, attacker, plies)
        result = self._prover.run(_GLANCE)
        return result is not None and result[0]

    def shortest(self, moves: list[int], attacker: int, most: int) -> int:
        """Return the plies of the quickest win, or 0 if there is none in so many."""
        return next((n for n in range(1, most + 1) if self.ask(moves, attacker, n)[0]), 0)


@cache
def _prover(engine: Engine) -> Prover:
    """A prover's table is large, so it is made once."""
    return Prover(engine.kernel(game_named("yavalath")))
