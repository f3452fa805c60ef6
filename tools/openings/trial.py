"""Play the proofs to their end as the page does, against defenders who try to leave the data."""

import random
from collections.abc import Iterator
from dataclasses import replace

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.game import Game
from ishiban.study.openings.data import distinct
from ishiban.study.openings.values import LOSS, WIN
from ishiban.ui.openings.line import Line

_NODES = 500_000
"""What the page's longest search stands for. A slow phone may reach fewer."""
_DEFENDER_NODES = 300


def trials(game: Game, count: int) -> Iterator[str]:
    """Try each first move that is proven, or else its replies that are."""
    engine, start, chance = Engine(), Line.at(game, ()), random.Random(0)
    for first in distinct(game, game.start, start.here.entry.values):
        opened = start.after(first)
        lost = (reply for reply, value in opened.here.entry.values.items() if value == LOSS)
        lines = [opened.after(reply) for reply in distinct(game, opened.here.position, lost)]
        if lines := [opened] if opened.here.value in (WIN, LOSS) else lines:
            ended = sum(_is_won(engine, line, chance) for line in chance.choices(lines, k=count))
            yield f"{game.name} {game.format(first)}: {ended} of {count} played to the end"


def _is_won(engine: Engine, line: Line, chance: random.Random) -> bool:
    while not line.here.position.over:
        if line.here.value == LOSS:
            ask = Request(0, line.game.name, moves=line.moves, nodes=_DEFENDER_NODES, book=False)
            line = line.after(chance.choice(engine.solve(replace(ask, lines=3)).lines).moves[0])
            continue
        if request := line.request:
            line = line.knowing(engine.solve(replace(request, seconds=None, nodes=_NODES)))
        if line.here.entry.value != WIN:
            return False
        line = line.after(line.here.entry.main[0])
    return True
