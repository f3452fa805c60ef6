"""Search for the proof of one claim, from where the last run left off."""

import math
import time
from pathlib import Path

from tqdm import tqdm

from ishiban.games.position import BLACK
from tools.solve.certificates import Claim
from tools.solve.network import Weights
from tools.solve.search import Search

_SLICE = 20_000
"""The expansions between looks at the clock."""
_SAVE_SECONDS = 300


def prove(claim: Claim, weights: Weights, state: Path, seconds: float, bits: int) -> Search | None:
    """Return the search if it has a proof within so many CPU seconds. Its state is saved anyway."""
    search = Search(claim.game.board.side, weights, bits)
    if state.exists():
        search.graph.restore(state)
    began = saved = time.process_time()
    remaining = math.nan
    with tqdm(desc=str(claim), unit=" nodes", unit_scale=True) as progress:
        while remaining not in (0, math.inf) and time.process_time() - began < seconds:
            if search.graph.full():
                progress.write("The graph is full: go on with a larger --bits.")
                break
            remaining = search.run(0, 1 << claim.first_move, claim.winner == BLACK, _SLICE)
            progress.set_postfix(remaining=f"{remaining:.3g}", refresh=False)
            progress.update(search.graph.node_count - progress.n)
            if time.process_time() - saved > _SAVE_SECONDS:
                search.graph.save(state)
                saved = time.process_time()
    search.graph.save(state)
    return search if remaining == 0 else None
