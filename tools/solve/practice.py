"""Teach the search's two networks, by turns of searching openings and learning what it found.

Both start as the engine's. One then learns the attack that never lets up, and one its defence.
"""

import random
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import trange

from ishiban.engine.yavalath import FAMILY, make_kernel, weights_file
from ishiban.games.yavalath import Yavalath
from tools.solve.line import cell_colours
from tools.solve.search import PROVEN, Search
from tools.training.subject import Plan
from tools.training.yavalath.selfplay import Sample, sample_of

_OPENINGS = 80
_STEPS = 15_000
_LESSONS = 10_000
"""The positions that each network gets from a round."""
_ROUNDS_KEPT = 20
_BATCH, _BATCHES = 128, 350


def load_networks(game: Yavalath, path: Path) -> tuple[bytes, bytes]:
    """Return the attacker's weights and the defender's. Without the file, both are the engine's."""
    both = path.read_bytes() if path.exists() else weights_file(game.board.side).read_bytes() * 2
    return both[: len(both) // 2], both[len(both) // 2 :]


def practise(game: Yavalath, path: Path, rounds: int, calm: int, seed: int) -> None:
    """Improve the networks in a file, which is saved after every round."""
    from tools.training.fit import fit
    from tools.training.yavalath.model import Model

    dice = random.Random(seed)
    attack, defence = networks = [Model(game, stored, seed) for stored in load_networks(game, path)]
    windows: list[deque[Sample]] = [deque(maxlen=_ROUNDS_KEPT * _LESSONS) for _ in networks]
    for done in (progress := trange(rounds, unit="round")):
        search = Search(game, (attack.export(), defence.export()), 21, calm)
        won = sum(search.run(*_opening(game, dice), _STEPS) == PROVEN for _ in range(_OPENINGS))
        rate = 0.003 * (1 - 0.8 * done / rounds)
        for seat, (network, window) in enumerate(zip(networks, windows, strict=True)):
            window.extend(lessons(game, search, seat, _LESSONS, dice))
            fit(network, list(window), _BATCHES, Plan(rate=rate, batch=_BATCH), dice)
        progress.set_postfix_str(f"{won} of {_OPENINGS} openings won")
        path.write_bytes(attack.export() + defence.export())


def lessons(
    game: Yavalath, search: Search, seat: int, count: int, dice: random.Random
) -> Iterator[Sample]:
    """Sample the decided and the well-searched nodes with a seat on turn."""
    kernel, turns = make_kernel(game, FAMILY.options), game.board.symmetries()
    nodes = search.graph.table()
    decided = np.abs(nodes["value"] - 0.5) > 1
    odds = np.minimum(nodes["visits"], 400) ** 0.7 * (nodes["defending"] == seat)
    odds *= decided | (nodes["visits"] >= 24)
    chance = np.random.default_rng(dice.getrandbits(64))
    count = min(count, int(np.count_nonzero(odds)))
    chosen = chance.choice(len(nodes), count, replace=False, p=odds / odds.sum())
    fields = nodes[chosen][["attacker", "defender", "value", "move", "turn"]].tolist()
    for index, (attacker, defender, value, move, turn) in zip(chosen, fields, strict=True):
        chance_of_win = min(max(value, 0), 1)
        shares = {move: abs(seat - chance_of_win)}
        shares = shares if decided[index] else search.graph.visits(index + 1)
        turned = {cell: shares.get(image, 0) for cell, image in enumerate(turns[turn])}
        stones = cell_colours(game, attacker, defender)
        yield sample_of(kernel, stones, seat, turned, (chance_of_win, 1 - chance_of_win))


def _opening(game: Yavalath, dice: random.Random) -> tuple[int, int]:
    """Return one or two stones for the attacker, and as many or one more against them."""
    odds = [0.6 ** max(abs(q), abs(r), abs(q + r)) for q, r in game.board.axial]
    stones = [0, 0]
    for seat, count in enumerate(dice.choice([(1, 1), (1, 1), (1, 2), (1, 2), (2, 2)])):
        for _ in range(count):
            (cell,) = dice.choices(range(len(odds)), odds)
            stones[seat] |= 1 << cell
            odds[cell] = 0
    return stones[0], stones[1]
