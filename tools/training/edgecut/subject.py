"""Self-play for Edgecut: one network for every size and both measures."""

import random
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import Played, play_out
from ishiban.engine.edgecut import WEIGHTS_FILE, EdgecutOptions, new_kernel
from ishiban.engine.estimate import Choice
from ishiban.engine.family import load
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.games.edgecut import Edgecut
from tools.training.edgecut.samples import edgecut_named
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


def self_play(weights: bytes, nodes: int, dice: random.Random) -> Iterator[Record]:
    """A few random moves come first, and now and then many, as people's games are untidy."""
    kernel_for, tree = cache(lambda game: new_kernel(game, _EXPLORING, weights)), Tree()
    while True:
        game = edgecut_named(f"edgecut-{dice.choice(_SIZES)}{'-ring' * (dice.random() < 0.4)}")
        plies = dice.randrange(2 * game.size if dice.random() < 0.15 else 6)
        opening = random_opening(game, plies, dice)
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
    opening: Sequence[int],
    plies: int | None = None,
) -> Record:
    """Play on from an opening, until the game is decided or for some plies."""
    turns = [_turn(move, 0.5, []) for move in opening]
    kernel.reseed(dice.getrandbits(32))
    played_out = dice.random() < _PLAYED_OUT

    def choose(played: Played) -> int | None:
        ply, lately = len(turns) - len(opening), [turn["black_chance"] for turn in turns[-4:]]
        decided = ply and max(min(lately), 1 - max(lately)) > _DECIDED
        if ply == plies or (decided and not played_out):
            return None
        load(kernel, played.position)
        turns.append(_searched(Search(tree, kernel, ply == 0), kernel.seat, nodes, dice))
        return int(turns[-1]["move"])

    winner = play_out(game, [choose], opening).position.winner
    positions = sum(bool(turn["visits"]) for turn in turns)
    return {"rules": game.name, "positions": positions, "winner": winner, "turns": turns}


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
        move = max(map(Choice._make, search.choices(1)), key=partial(_merit, side)).move
        won = settled and losers != 1 << side
        return _turn(move, values[0], [(move, 1, 1)] if won and plies > 3 else [])
    move = dice.choices(tried, [visits**2 for _, visits, _ in tried])[0][0]
    return _turn(move, abs(side - max(tried, key=lambda choice: choice[1])[2]), tried)


def _merit(side: int, choice: Choice) -> tuple[float, ...]:
    """The quickest win is best, then the most visited move, then the slowest loss."""
    if choice.losers >> side & 1:
        return 0, choice.plies, choice.visits
    return (2, -choice.plies) if choice.settled else (1, choice.visits, choice.prior)


def _turn(move: int, black_chance: float, visits: list[tuple[int, int, float]]) -> Turn:
    return {"move": move, "black_chance": round(black_chance, 3), "visits": visits}


def _learner(weights: bytes | None, seed: int) -> Learner:
    from tools.training.edgecut.model import Model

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
