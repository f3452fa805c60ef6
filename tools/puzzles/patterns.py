"""Count what decides games of self-play. The lessons teach what this finds."""

import random
from collections import Counter
from collections.abc import Iterator

from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from tools.puzzles.oracle import Oracle, TooDeepError
from tools.puzzles.proof import positions
from tools.puzzles.selfplay import self_play
from tools.puzzles.themes import gaps, path_themes, row_themes

RULES = {
    "yavalath": ("yavalath", "yavalath-compact", "yavalath-five"),
    "edgecut": ("edgecut-8", "edgecut-26"),
}
_WORK = 20_000
_LONGEST = {"yavalath": 15, "edgecut": 5}


def census(engine: Engine, rules: str, seeds: range) -> Counter[str]:
    """Count the games in which each pattern is part of the winner's last forced win."""
    game, counts = game_named(rules), Counter[str]()
    for seed in seeds:
        moves = self_play(engine, game, random.Random(seed))
        counts.update({"games", *_patterns(engine, game, moves)})
    return counts


def _patterns(engine: Engine, game: Game, moves: tuple[int, ...]) -> Iterator[str]:
    history = positions(game, moves)
    winner = history[-1].winner
    if winner is None:
        yield "draw"
        return
    turn = _won_since(engine, game, history, winner)
    if isinstance(game, Yavalath):
        last = history[-2]
        if last.seat != winner and not game.winning_cells(last.stones, last.colours[winner]):
            yield "no safe cell"
        elif turn < len(moves):
            yield from row_themes(game, history[turn:])
    elif isinstance(game, Edgecut):
        if history[-2].seat == winner:
            yield from path_themes(game, history[turn:], moves[turn:])
        half = history[len(moves) // 4 * 2]
        own, other = (gaps(game, half, half.colours[seat]) for seat in (winner, 1 - winner))
        yield "ahead at half time" if own < other else "level" if own == other else "behind"


def _won_since(engine: Engine, game: Game, history: list[Position], winner: int) -> int:
    """Return the first of the winner's last turns at which the game's own length was enough."""
    end = since = len(history) - 1
    for turn in reversed(range(max(0, end - _LONGEST[game.family]), end)):
        if history[turn].seat == winner:
            try:
                if not Oracle(engine, game, history[turn], _WORK).ask([], winner, end - turn + 1)[
                    0
                ]:
                    break
            except TooDeepError:
                break
            since = turn
    return since
