"""Speak UGI for a scripted Edgecut player, so that the match tool can try the engine on it."""

import argparse
import random
from pathlib import Path

from ishiban.cli.ugi import run
from ishiban.engine.family import Level
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine, Known, Task
from ishiban.games.game import Game
from ishiban.games.position import Position
from tools.edgecut.samples import edgecut_named
from tools.toolchain.compiler import build_native


def main() -> None:
    build_native(Path(__file__).with_name("distance.py"))
    from tools.edgecut.plans import PLANS, choose

    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.sparring", description=__doc__)
    parser.add_argument("plan", choices=PLANS)
    parser.add_argument("rules", type=edgecut_named)
    args = parser.parse_args()

    class Scripted(Engine):
        def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
            chance = random.Random(f"{request.seed} {request.moves}")
            move = choose(args.rules, position, request.moves, PLANS[args.plan], chance)
            return Known(Answer(request.number, True, move))

    run(args.rules.name, Scripted())


if __name__ == "__main__":
    main()
