"""Search for the proof of one claim, from where the last run left off."""

import math
import time
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ishiban.games.position import WHITE
from tools.solve.certificates import Claim, distinct_moves
from tools.solve.search import Search

_SLICE = 2000
"""The expansions that a position gets before the next has its turn."""
_SAVE_SECONDS = 300


def prove(claim: Claim, search: Search, state: Path, seconds: float) -> Claim | None:
    """Return as much of a claim as is proven in so many CPU seconds, and save the search."""
    first = claim.first_move
    if state.exists():
        search.graph.restore(state)
    if claim.winner != WHITE:
        return None if _unproven(search, [(0, 1 << first)], state, seconds) else claim
    replies = {(1 << first, 1 << reply): reply for reply in distinct_moves(claim.game, [first])}
    left = _unproven(search, list(replies), state, seconds)
    if len(left) == len(replies):
        return None
    return replace(claim, unless=tuple(replies[position] for position in left))


def _unproven(
    search: Search, positions: list[tuple[int, int]], state: Path, seconds: float
) -> list[tuple[int, int]]:
    """Share the time among positions with the attacker on turn, favouring the hopeful ones."""
    remaining = {position: search.run(*position, True, 1) for position in positions}
    turns = dict.fromkeys(positions, 1)
    began = saved = time.process_time()
    with tqdm(unit=" nodes", unit_scale=True, initial=search.graph.node_count) as progress:
        while time.process_time() - began < seconds:
            hopeful = [position for position in positions if 0 < remaining[position] < math.inf]
            if not hopeful:
                break
            if search.graph.full():
                progress.write("The graph is full: go on with a larger --bits.")
                break
            position = min(hopeful, key=lambda p: turns[p] ** 2 * remaining[p])
            remaining[position] = search.run(*position, True, _SLICE)
            turns[position] += 1
            progress.set_postfix(open=len(hopeful), refresh=False)
            progress.update(search.graph.node_count - progress.n)
            if time.process_time() - saved > _SAVE_SECONDS:
                search.graph.save(state)
                saved = time.process_time()
    search.graph.save(state)
    return [position for position in positions if remaining[position]]
