"""Self-play games on disk, one JSON object a line, and the lessons drawn from them."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import starmap
from pathlib import Path

import numpy as np

from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut

TRUST_IN_FUTURE = 0.8
"""The λ of TD(λ): a position's target is this much the next one's, and the rest its own search."""


@dataclass(frozen=True, slots=True)
class Turn:
    move: int
    black_chance: float
    visits: list[tuple[int, int]]
    """The searched moves and their visits. Empty where nothing is to be learned."""


@dataclass(frozen=True, slots=True)
class Sample:
    game: Edgecut
    stones: bytes
    side: int
    chance: float
    visits: list[tuple[int, int]]

    def mirrored(self, rows: bool, columns: bool) -> "Sample":
        size = self.game.size
        cells = np.arange(size * size).reshape(size, size)
        image = cells[:: -1 if rows else 1, :: -1 if columns else 1].ravel()
        stones = np.frombuffer(self.stones, np.uint8)[image].tobytes()
        visits = [
            (2 * int(min(image[cell] for cell in self.game.cells_of(move))) + move % 2, count)
            for move, count in self.visits
        ]
        return Sample(self.game, stones, self.side, self.chance, visits)


def edgecut_named(name: str) -> Edgecut:
    game = game_named(name)
    if not isinstance(game, Edgecut):
        raise ValueError(f"{name} is not Edgecut")
    return game


def game_line(rules: str, turns: list[Turn], winner: int) -> str:
    return json.dumps({"rules": rules, "turns": list(map(asdict, turns)), "winner": winner}) + "\n"


def read_games(path: Path) -> Iterator[list[Sample]]:
    return starmap(_samples, _parsed(path))


def calibration(path: Path) -> str:
    """Compare the searches' chances for the leading side with how often it went on to win."""
    results: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    for _, turns, winner in _parsed(path):
        for turn in turns:
            chance = max(turn.black_chance, 1 - turn.black_chance)
            if turn.visits and chance < 1:
                results[int(10 * chance) - 5].append((chance, (turn.black_chance < 0.5) == winner))
    means = [np.mean(band, axis=0) for band in results if band]
    return "\n".join(f"said {said:.0%}, won {won:.0%}" for said, won in means)


def _parsed(path: Path) -> Iterator[tuple[Edgecut, list[Turn], int]]:
    with path.open(encoding="utf-8") as lines:
        for fields in map(json.loads, lines):
            turns = [Turn(**turn) for turn in fields["turns"]]
            yield edgecut_named(fields["rules"]), turns, fields["winner"]


def _samples(game: Edgecut, turns: list[Turn], winner: int) -> list[Sample]:
    targets, target = [], 1.0 - winner
    for turn in reversed(turns):
        target = TRUST_IN_FUTURE * target + (1 - TRUST_IN_FUTURE) * turn.black_chance
        targets.append(target)
    samples, stones = [], game.start.stones
    for ply, (turn, target) in enumerate(zip(turns, reversed(targets), strict=True)):
        if turn.visits:
            side = ply % 2
            samples.append(Sample(game, stones, side, 1 - target if side else target, turn.visits))
        stones = game.swapped(stones, turn.move)
    return samples
