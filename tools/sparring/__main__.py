"""Speak UGI for a simple opponent: plain UCT, or a scripted Yavalath beginner."""

import argparse
import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ishiban.cli.ugi import run
from ishiban.engine.family import Level, load
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine, Known, Task
from ishiban.games.catalogue import RULES_NAMES
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from tools.sparring.beginner import beginner_move
from tools.toolchain.compiler import build_native

if TYPE_CHECKING:
    from tools.sparring.uct import Uct

_BATCH = 100


class Playouts:
    def __init__(self, request: Request, search: "Uct") -> None:
        self._request, self._search = request, search

    def steps(self) -> Iterator[None]:
        nodes = self._request.nodes
        for _ in count() if nodes is None else range(0, nodes, _BATCH):
            self._search.run(_BATCH)
            yield

    def answer(self, final: bool) -> Answer:
        return Answer(self._request.number, final, self._search.best())


class UctEngine(Engine):
    def __init__(self) -> None:
        super().__init__()
        build_native(Path(__file__).with_name("uct.py"))
        from tools.sparring.uct import Uct

        self._search = Uct()

    def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
        kernel = self.kernel(game)
        load(kernel, position)
        kernel.reseed(request.seed + kernel.key)
        self._search.start(kernel)
        return Playouts(request, self._search)


class BeginnerEngine(Engine):
    def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
        assert isinstance(game, Yavalath)
        dice = random.Random(f"{request.seed} {request.moves}")
        return Known(Answer(request.number, True, beginner_move(game, position, dice)))


def main() -> None:
    engines = {"uct": UctEngine, "beginner": BeginnerEngine}
    parser = argparse.ArgumentParser(prog="python -m tools.sparring", description=__doc__)
    parser.add_argument("opponent", choices=engines)
    parser.add_argument("rules", choices=[n for n in RULES_NAMES if n.startswith("yavalath")])
    given = parser.parse_args()
    run(given.rules, engines[given.opponent]())


if __name__ == "__main__":
    main()
