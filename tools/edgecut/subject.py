"""Edgecut's side of the training loop: one network for every size and both measures."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any

from ishiban.engine.edgecut import WEIGHTS_FILE, EdgecutOptions, new_kernel
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.games.edgecut import Edgecut
from tools.edgecut.samples import edgecut_named
from tools.training.gate import best_move
from tools.training.subject import Learner, Plan, Record, Subject

_SIZES = (8, *[10] * 10, 12, 12, 14, 14, 16, 18, 20, 22, *[26] * 12, 28, 30, 32, 34, 34)
"""Long games on 26×26 and up, which people play, give about three positions in four."""
_EXPLORING = EdgecutOptions(softness=1.3, widening=1.0)
"""Wider than in play, so that the policy can learn of moves that it underrates."""
_SURPRISE = 0.3
"""Where the chances swing this much in two plies, the lead-up is played again, searched deeper."""
_LEAD_UP, _REPLAYED = 3, 6
_DECIDED, _PLAYED_OUT = 0.96, 0.3
"""Most games stop once a side has had this chance for four plies. This share goes to the end."""
_FORKED = 16
"""Each game is also played again for this many plies, from a middle game that is still open."""

Turn = dict[str, Any]


def self_play(
    weights: bytes, nodes: int, dice: random.Random, baseline: bool = False
) -> Iterator[Record]:
    """A few random moves come first, and now and then many, as people's games are untidy."""
    options, tree = replace(_EXPLORING, baseline=baseline), Tree()
    kernel_for = cache(lambda game: new_kernel(game, options, weights))
    while True:
        game = edgecut_named(f"edgecut-{dice.choice(_SIZES)}{'-ring' * (dice.random() < 0.4)}")
        opening = _opening(game, dice.randrange(2 * game.size if dice.random() < 0.15 else 6), dice)
        yield (record := play_game(game, kernel_for(game), tree, nodes, dice, opening))
        moves = [turn["move"] for turn in record["turns"]]
        chances = [turn["black_chance"] for turn in record["turns"]][len(opening) :]
        swings = [abs(later - now) for now, later in zip(chances, chances[2:], strict=False)]
        if max(swings, default=0) > _SURPRISE:
            start = len(opening) + max(swings.index(max(swings)) + 1 - _LEAD_UP, 0)
            yield play_game(game, kernel_for(game), tree, 4 * nodes, dice, moves[:start], _REPLAYED)
        undecided = [ply for ply, chance in enumerate(chances) if 0.2 < chance < 0.8]
        if middle := undecided[len(undecided) // 3 :]:
            start = len(opening) + dice.choice(middle)
            yield play_game(game, kernel_for(game), tree, nodes, dice, moves[:start], _FORKED)


def play_game(
    game: Edgecut,
    kernel: Kernel,
    tree: Tree,
    nodes: int,
    dice: random.Random,
    opening: list[int],
    plies: int | None = None,
) -> Record:
    """Play on from an opening, until the game is decided or for some plies."""
    turns = [_turn(move, 0.5, []) for move in opening]
    stones, colours, winner = game.start.stones, game.start.colours, None
    for move in opening:
        stones = game.swapped(stones, move)
    kernel.reseed(dice.getrandbits(32))
    played_out = dice.random() < _PLAYED_OUT
    for ply in count() if plies is None else range(plies):
        side = len(turns) % 2
        kernel.load(stones, side, colours, 0)
        turns.append(_searched(Search(tree, kernel, ply == 0), side, nodes, dice))
        seat, out, _ = kernel.peek(turns[-1]["move"])
        if seat < 0:
            winner = out & 1
            break
        lately = [turn["black_chance"] for turn in turns[-4:]]
        if not played_out and max(min(lately), 1 - max(lately)) > _DECIDED:
            break
        stones = game.swapped(stones, turns[-1]["move"])
    positions = sum(bool(turn["visits"]) for turn in turns)
    return {"rules": game.name, "positions": positions, "winner": winner, "turns": turns}


def _opening(game: Edgecut, plies: int, dice: random.Random) -> list[int]:
    position, moves = game.start, list[int]()
    for ply in range(plies):
        move = dice.choice(game.legal_moves(position))
        position = game.apply(position, ply % 2, move)
        if position.over:
            break
        moves.append(move)
    return moves


def _searched(search: Search, side: int, nodes: int, dice: random.Random) -> Turn:
    """Draw a move by the square of its visits. A forced move or a decided game gets few nodes."""
    for budget in (nodes // 4, nodes - nodes // 4):
        values, _, settled, _ = search.verdict()
        if settled or (budget > nodes // 4 and (max(values) > 0.94 or search.hopeful() == 1)):
            break
        search.run(budget, 2**30)
    values, losers, settled, plies = search.verdict()
    tried = [(c[0], c[1], round(c[3][side], 3)) for c in search.choices(0) if c[1] and not c[4]]
    if settled or not tried:
        move, won = best_move(search, side), settled and losers != 1 << side
        return _turn(move, values[0], [(move, 1, 1)] if won and plies > 3 else [])
    move = dice.choices(tried, [visits**2 for _, visits, _ in tried])[0][0]
    return _turn(move, abs(side - max(tried, key=lambda choice: choice[1])[2]), tried)


def _turn(move: int, black_chance: float, visits: list[tuple[int, int, float]]) -> Turn:
    return {"move": move, "black_chance": round(black_chance, 3), "visits": visits}


def _learner(weights: bytes | None, seed: int) -> Learner:
    from tools.edgecut.model import Model

    return Model(weights, seed)


SUBJECT = Subject(
    name="edgecut",
    shipped=WEIGHTS_FILE,
    self_play=self_play,
    learner=_learner,
    kernel=lambda game, weights: new_kernel(game, EdgecutOptions(), weights),
    arena=[edgecut_named(f"edgecut-{size}") for size in ("10", "14", "20-ring", "10", "26")],
    plan=Plan(positions=20_000, nodes=128, window=8, reuse=10, rate=0.002, gate_nodes=50),
)
