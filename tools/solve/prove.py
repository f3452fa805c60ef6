"""Search for the proof of one claim, from where the last run left off."""

import time
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ishiban.cli.match.playing import play_out
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Position
from ishiban.games.square import colour_bits
from tools.solve.certificates import Claim, distinct_moves
from tools.solve.search import FAILED, PROVEN, Search

_SLICE = 20_000
"""The steps that a position gets before the next has its turn."""
_SAVE_SECONDS = 300


def prove(claim: Claim, search: Search, state: Path, seconds: float) -> Claim | None:
    """Return as much of a claim as is proven in so many CPU seconds, and save the search."""
    game, position = claim.game, play_out(claim.game, (), claim.moves).position
    if position.over:
        raise ValueError(f"{claim.opening} ends the game")
    if state.exists():
        search.graph.restore(state, search.method)
    starts = {claim.moves[-1]: position}
    if not claim.on_turn:
        starts = {move: play(game, position, move) for move in distinct_moves(game, claim.moves)}
    if any(start.over and not _succeeds(claim, start) for start in starts.values()):
        return None
    colours = claim.winner, WHITE + BLACK - claim.winner
    moves = {
        (colour_bits(start.stones, colours[0]), colour_bits(start.stones, colours[1])): move
        for move, start in starts.items()
        if not start.over
    }
    left = _unproven(search, list(moves), state, seconds)
    for stones, chance in left.items():
        outlook = "given up" if chance == FAILED else f"open, at {chance:.0%}"
        print(f"{claim}, after {game.format(moves[stones])}: {outlook}")
    if len(left) == len(starts):
        return None
    return replace(claim, unless=tuple(moves[position] for position in left))


def _succeeds(claim: Claim, end: Position) -> bool:
    return claim.holds if end.winner is None else end.colours[end.winner] == claim.winner


def _unproven(
    search: Search, positions: list[tuple[int, int]], state: Path, seconds: float
) -> dict[tuple[int, int], float]:
    """Share the time among positions, favouring the hopeful; give the chances of those left."""
    chances = {position: search.run(*position, 1) for position in positions}
    turns = dict.fromkeys(positions, 0)
    began = saved = time.process_time()
    with tqdm(unit=" steps", unit_scale=True, disable=None) as progress:
        while time.process_time() - began < seconds:
            hopeful = [position for position in positions if FAILED < chances[position] < PROVEN]
            if not hopeful:
                break
            position = min(hopeful, key=lambda p: turns[p] / (chances[p] + 0.03) ** 2)
            chances[position] = search.run(*position, _SLICE)
            turns[position] += 1
            progress.set_postfix(open=len(hopeful), refresh=False)
            progress.update(search.steps - progress.n)
            if time.process_time() - saved > _SAVE_SECONDS:
                search.graph.save(state, search.method)
                saved = time.process_time()
    search.graph.save(state, search.method)
    return {position: chance for position, chance in chances.items() if chance != PROVEN}
