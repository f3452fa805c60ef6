"""The engine as the worker and the command use it: one request at a time, in short slices."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from ishiban.engine.book import book_moves, book_verdict
from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.estimate import Estimate
from ishiban.engine.exact import Exact
from ishiban.engine.family import Level, Options, load
from ishiban.engine.kernels.search import kernel as kernels
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.prover import MAX_PLIES, Prover
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import MAX_NODES, Tree
from ishiban.engine.measured import CONFIDENCE
from ishiban.engine.messages import Answer, Proof, Request
from ishiban.engine.scale import model_board
from ishiban.engine.strength import level_at, lot_for
from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, Game, play
from ishiban.games.position import Position
from ishiban.games.refusal import Reason, Refusal
from ishiban.games.setup import read_setup

COMPILED: bool = kernels.COMPILED
_KERNELS_KEPT = 6
"""Enough for a different rating in each seat, each of which may draw lots between two."""

Limit = TypeVar("Limit", int, float)


class BadRequest(Reason):
    BAD_REQUEST = "the engine was asked for an impossible {name}"


class Task(Protocol):
    def steps(self) -> Iterator[None]:
        """Do the work, pausing about every half millisecond."""

    def answer(self, final: bool) -> Answer: ...


@dataclass(frozen=True, slots=True)
class Known:
    """An answer that takes no work."""

    result: Answer

    def steps(self) -> Iterator[None]:
        return iter(())

    def answer(self, final: bool) -> Answer:
        return self.result


class Engine:
    """`options` replace the kernels' own by name, and `clock` measures every limit in seconds.

    The search keeps `pool` nodes at most, and never more than `MAX_NODES`.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter, pool: int = MAX_NODES):
        self.clock = clock
        self.options: dict[str, float] = {}
        self._tree = Tree(min(pool, MAX_NODES))
        self._grower: Kernel | None = None
        """The kernel whose search filled the tree."""
        self._prover: Prover | None = None
        self._kernels: dict[tuple[str, Options], Kernel] = {}
        self._replayed: tuple[Request, Position] | None = None
        self._task: Task | None = None
        self._steps: Iterator[None] = iter(())
        self._last: Answer | None = None
        self._book: tuple[int, ...] = ()
        self._started = 0.0
        self._seconds: float | None = None

    def begin(self, request: Request) -> None:
        """Drop any search under way and take on this one; or raise Refusal and change nothing."""
        started = self.clock()
        game = game_named(request.rules)
        _check(request, game)
        position = self._position(game, request)
        level = _level(request, game, lot_for(request.seed, request.moves))
        self._book = book_moves(game, position) if request.book and request.within is None else ()
        if position.over:
            self._task = Known(_ending(request.number, position))
        else:
            self._task = self.make_task(request, game, position, level)
        self._steps, self._last = self._task.steps(), None
        self._started, self._seconds = started, _tighter(level.seconds, request.seconds)

    def prepare(self, request: Request) -> None:
        """Do the set-up that such a request needs, so that its time goes on searching."""
        game = game_named(request.rules)
        for lot in (0, 0.999):
            kernel = self.kernel(game, _level(request, game, lot).options)
        self._prover = self._prover or Prover(kernel)
        book_moves(game, game.start)
        game.legal_moves(game.start)

    def advance(self, seconds: float) -> Answer:
        """Search for about this long. Once an answer is final, it is given again."""
        if self._task is None or self._last:
            return self.finish()
        deadline = math.inf if self._seconds is None else self._started + self._seconds
        pause = self.clock() + seconds
        for _ in self._steps:
            now = self.clock()
            if now >= deadline:
                break
            if now >= pause:
                answer = self._task.answer(False)
                spent = (now - self._started) / (deadline - self._started)
                return replace(answer, progress=max(answer.progress, spent))
        return self.finish()

    def finish(self) -> Answer:
        """Stop now, and give the final answer."""
        if self._task is None:
            raise RuntimeError("no search has begun")
        self._last = self._last or replace(self._task.answer(True), progress=1.0, book=self._book)
        return self._last

    def solve(self, request: Request) -> Answer:
        """Search a request that has a limit to its end."""
        self.begin(request)
        return self.advance(math.inf)

    def forget(self) -> None:
        """Keep the next search from building on the last."""
        self._grower = None

    def kernel(self, game: Game, options: Options | None = None) -> Kernel:
        family = FAMILIES[game.family]
        options = replace(options or family.options, **self.options)
        key = game.name, options
        kernel = self._kernels.pop(key, None) or family.kernel(game, options)
        self._kernels = dict([*self._kernels.items(), (key, kernel)][-_KERNELS_KEPT:])
        return kernel

    def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
        kernel = self.kernel(game, level.options)
        load(kernel, position)
        kernel.reseed(request.seed + kernel.key)
        self._prover = self._prover or Prover(kernel)
        if request.within is not None:
            return Exact(request, self._prover, kernel, request.nodes)
        nodes = _tighter(level.nodes, request.nodes)
        search = Search(self._tree, kernel, fresh=nodes is not None or kernel is not self._grower)
        self._grower = kernel
        booked = request.book and level.nodes is None and not request.practical
        book = self._book if booked and request.lines == 1 else ()
        verdict = book_verdict(game, position) if booked else None
        confidence = CONFIDENCE.get(model_board(game.name), (1, 0))
        level, slack = replace(level, nodes=nodes), FAMILIES[game.family].slack
        return Estimate(
            request, search, self._prover, kernel, level, slack, book, verdict, confidence
        )

    def _position(self, game: Game, request: Request) -> Position:
        """Replay the moves through the rules, from the last request's position if it leads here."""
        last, position = self._replayed or (None, game.start)
        done = len(last.moves) if last else 0
        start = request.rules, request.setup, request.moves[:done]
        if last is None or start != (last.rules, last.setup, last.moves):
            done, position = 0, read_setup(game, request.setup) if request.setup else game.start
        for move in request.moves[done:]:
            position = play(game, position, move)
        self._replayed = request, position
        return position


def _level(request: Request, game: Game, lot: float) -> Level:
    family = FAMILIES[game.family]
    if request.rating:
        return level_at(family, game, request.rating, lot)
    return family.levels(game)[request.level - 1] if request.level else Level()


def _check(request: Request, game: Game) -> None:
    allowed = {
        "level": request.level in (None, *LEVELS),
        "rating": request.rating >= 0,
        "node limit": request.nodes is None or request.nodes >= 1,
        "time limit": request.seconds is None or request.seconds >= 0,
        "number of lines": request.lines >= 1,
        "depth": request.within is None or 0 <= request.within <= MAX_PLIES,
        "attacker": request.attacker in (None, *range(len(game.start.colours))),
    }
    for name, fine in allowed.items():
        if not fine:
            raise Refusal(BadRequest.BAD_REQUEST, name=name)


def _ending(number: int, position: Position) -> Answer:
    scores = position.scores() or ()
    losers = tuple(seat for seat, score in enumerate(scores) if not score)
    proof = Proof(position.winner, () if position.winner is None else losers, 0)
    return Answer(number, True, None, (), scores, proof)


def _tighter(one: Limit | None, other: Limit | None) -> Limit | None:
    return min((limit for limit in (one, other) if limit is not None), default=None)
