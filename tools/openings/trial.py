"""Play the proofs to their end as the page does, against defenders who try to leave the data."""

import random
from collections import Counter
from dataclasses import replace

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.game import Game, play
from ishiban.study.openings import guide
from ishiban.study.openings.data import LOSS, OPEN, WIN, stored_entry

NODES = 500_000
"""What the page's longest search stands for. A slow phone may reach fewer."""
_DEFENDER_NODES = 300


def proven_lines(game: Game) -> list[tuple[int, ...]]:
    """List the first moves that are proven, and the proven replies to the others."""
    first = stored_entry(game, game.start)
    lines: list[tuple[int, ...]] = []
    for move in first.main if first else ():
        after = play(game, game.start, move)
        entry = stored_entry(game, after)
        if entry and entry.value in (WIN, LOSS):
            lines.append((move,))
        elif entry:
            lost = (reply for reply, value in entry.values.items() if value == LOSS)
            lines += [(move, reply) for reply in guide.distinct(game, after, lost)]
    return lines


def trial(engine: Engine, game: Game, opening: tuple[int, ...], seed: int) -> Counter[str]:
    """Count how the winner's moves were found. `stuck` ends a line whose win was not."""
    chance, counts = random.Random(seed), Counter[str]()
    moves: tuple[int, ...] = ()
    position, proven = game.start, OPEN
    while not position.over:
        entry = guide.appraised(game, position, proven)
        if len(moves) < len(opening):
            move = opening[len(moves)]
        elif proven == LOSS:
            ask = Request(0, game.name, moves=moves, nodes=_DEFENDER_NODES, book=False, lines=3)
            move = chance.choice(engine.solve(ask).lines).moves[0]
        else:
            request = guide.question(game, moves, position, proven, entry)
            counts["searched" if request else "stored"] += 1
            if request:
                answer = engine.solve(replace(request, seconds=None, nodes=NODES))
                found = guide.searched(game, position, answer)
                entry = guide.appraised(game, position, proven, found)
            if entry.value != WIN:
                return counts + Counter(stuck=1)
            move = entry.main[0]
        value = entry.values.get(move, OPEN)
        proven = value.opposite if value in (WIN, LOSS) else OPEN
        moves, position = (*moves, move), play(game, position, move)
    return counts + Counter(finished=1)
