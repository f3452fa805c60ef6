"""All that study knows of each game: a package of three modules, each loaded when it is needed.

`facts` has `FACTS`, `reasons` has a `LORE` for reviews and hints, and `syllabus` has a `SYLLABUS`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from ishiban.games.game import Game
from ishiban.games.position import Position

PACKAGES = {"yavalath": "ishiban.study.games.yavalath", "edgecut": "ishiban.study.games.edgecut"}


@dataclass(frozen=True, slots=True)
class Facts:
    """What can be read off a game without a search."""

    symmetries: Callable[[Any], Sequence[tuple[int, ...]]]
    """Where each cell goes in each turn or mirror that keeps the game. The first moves none."""
    threats: Callable[[Any, Position, int], tuple[int, ...]] = lambda _game, _position, _seat: ()


@cache
def part_of(family: str, module: str, name: str) -> Any:
    return getattr(import_module(f"{PACKAGES[family]}.{module}"), name)


def facts_of(game: Game) -> Facts:
    facts: Facts = part_of(game.family, "facts", "FACTS")
    return facts


def threats(game: Game, position: Position) -> tuple[int, ...]:
    """Return the cells that the seat on turn must block: none if it can win instead."""
    return () if position.seat is None else facts_of(game).threats(game, position, position.seat)
