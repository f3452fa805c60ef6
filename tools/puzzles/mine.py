"""Find positions of self-play games in which exactly one move wins in time, or defends."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.teaching.puzzles import Puzzle
from tools.puzzles.identity import puzzle_id
from tools.puzzles.oracle import Oracle, TooDeepError
from tools.puzzles.proof import Retrial, positions
from tools.puzzles.ranking import has_threat, quiet_moves
from tools.puzzles.selfplay import middle, self_play
from tools.puzzles.themes import themes_of


class Kind(NamedTuple):
    rules: str
    plies: int
    """0 for a defence."""
    quiet: bool = False
    """The first move threatens no four."""


def _kinds(rules: str, counts: dict[int, int], quiet: bool = False) -> dict[Kind, int]:
    return {Kind(rules, plies, quiet): count for plies, count in counts.items()}


WANTED = {
    "yavalath": {
        **_kinds("yavalath", {0: 70, 3: 70, 5: 80, 7: 70, 9: 40, 11: 29, 13: 14, 15: 7}),
        **_kinds("yavalath", {5: 20, 7: 35, 9: 20, 11: 10, 13: 8, 15: 9}, quiet=True),
        **_kinds("yavalath-compact", {0: 30, 3: 26, 5: 30, 7: 16, 9: 6}),
        **_kinds("yavalath-compact", {5: 10, 7: 14, 9: 8}, quiet=True),
        **_kinds("yavalath-five", {0: 20, 3: 20, 5: 25, 7: 12}),
        **_kinds("yavalath-five", {5: 8, 7: 12}, quiet=True),
    },
    "edgecut": {
        **_kinds("edgecut-6", {0: 8, 1: 14, 3: 30, 5: 24, 7: 10}),
        **_kinds("edgecut-8", {0: 18, 1: 14, 3: 36, 5: 34, 7: 18}),
        **_kinds("edgecut-10", {0: 12, 1: 10, 3: 30, 5: 24, 7: 4}),
        **_kinds("edgecut-14", {0: 4, 1: 6, 3: 16, 5: 6}),
        **_kinds("edgecut-18", {0: 2, 1: 4, 3: 12}),
        **_kinds("edgecut-26", {0: 2, 1: 8, 3: 16, 5: 4}),
        **_kinds("edgecut-34", {1: 2, 3: 4}),
    },
}
_RARE = {"yavalath": {}, "edgecut": {"unlock": 12, "bridge": 16}}
"""Themes that too few wins have by chance. Short wins are sifted for them beyond those wanted."""
_SIFTED = Counter([Kind("edgecut-6", 3), Kind("edgecut-8", 3), Kind("edgecut-10", 3)])
_WORK = 80_000
"""No search of a puzzle or of a wrong first move may take more, so the page answers at once."""
_AMPLE_WORK = 20_000_000
_FEWEST_MOVES = 4
_MOST_STONES = 32
_GLANCE_NODES = 300
_HORIZONS = {"yavalath": 9, "edgecut": 3}
_MOST_DOUBTFUL = 3
_TRUST_NODES, _FAIR_CHANCE = 3000, 0.25
"""A defence must leave a game worth playing, as far as a search of this size can tell."""
_LARGE_BOARD = 150


def discoveries(
    engine: Engine, family: str, kept: list[Puzzle], seeds: Iterable[int]
) -> Iterator[Puzzle]:
    """A game gives at most one win and one defence, so that no puzzle is the tail of another."""
    ids, games = {puzzle.id for puzzle in kept}, {(p.rules, p.moves) for p in kept}
    lacking = Counter(WANTED[family]) - Counter(map(kind_of, kept))
    rare = Counter(_RARE[family]) - Counter(theme for puzzle in kept for theme in puzzle.themes)
    for seed in seeds:
        if not (sought := lacking + _SIFTED if rare else lacking):
            return
        chance = random.Random(seed)
        game = game_named(chance.choice(sorted(sought.elements())).rules)
        moves = self_play(engine, game, chance)
        if any((game.name, moves[:turn]) in games for turn in range(len(moves))):
            continue
        history = positions(game, moves)[:-1]
        turns = [
            (moves[:turn], position)
            for turn, position in enumerate(history)
            if turn >= _FEWEST_MOVES and _is_inviting(game, position, len(moves) - turn)
        ]
        for find in _win, _defence:
            for played, position in turns:
                puzzle = None
                with suppress(TooDeepError):
                    puzzle = find(engine, game, played, position, sought)
                if puzzle is None or puzzle.id in ids:
                    continue
                themes = Counter(themes_of(puzzle))
                if lacking[kind_of(puzzle)] or themes & rare:
                    ids.add(puzzle.id)
                    lacking, rare = lacking - Counter([kind_of(puzzle)]), rare - themes
                    yield puzzle
                    break


def kind_of(puzzle: Puzzle) -> Kind:
    if puzzle.horizon:
        return Kind(puzzle.rules, 0)
    return Kind(puzzle.rules, puzzle.plies, quiet_moves(puzzle)[0])


def fault_of(engine: Engine, puzzle: Puzzle) -> str:
    """Say what is wrong with a puzzle, or nothing."""
    if puzzle.themes != themes_of(puzzle):
        return "its themes are not those of its solution"
    if not has_one_solution(engine, puzzle):
        return "another first move will do, or is slow to refute"
    if puzzle.horizon:
        return "" if Retrial(engine, puzzle).other_moves_lose() else "another move holds"
    seat = positions(game_named(puzzle.rules), puzzle.moves)[-1].seat
    request = Request(0, puzzle.rules, moves=puzzle.moves, within=puzzle.plies, attacker=seat)
    proof = engine.solve(request).proof
    if proof is None or proof.plies != puzzle.plies:
        return f"the shortest win is not of {puzzle.plies} plies"
    return "" if Retrial(engine, puzzle).solution_wins() else "a defence holds"


def has_one_solution(engine: Engine, puzzle: Puzzle, work: int = _AMPLE_WORK) -> bool:
    """Say if an exact search refutes every other first move, each within so much work."""
    game = game_named(puzzle.rules)
    start = positions(game, puzzle.moves)[-1]
    oracle, first = Oracle(engine, game, start, work), puzzle.solution[0]
    with suppress(TooDeepError):
        if puzzle.horizon:
            return _holding(oracle, game, start, puzzle.horizon) == [first]
        return _wins_alone(oracle, game, start, first, puzzle.plies)
    return False


def _wins_alone(oracle: Oracle, game: Game, start: Position, first: int, plies: int) -> bool:
    """A rival solution mostly lies near the first, so those moves are tried first."""
    others = [move for move in game.legal_moves(start) if move != first]
    others.sort(key=lambda move: abs(middle(game, move) - middle(game, first)))
    return not any(oracle.ask([move], oracle.seat, plies - 1)[0] for move in others)


def _holding(oracle: Oracle, game: Game, start: Position, horizon: int) -> list[int]:
    """List the first two moves after which the opponent has no win in time."""
    holding = []
    for move in game.legal_moves(start):
        if not oracle.ask([move], 1 - oracle.seat, horizon)[0]:
            holding.append(move)
        if len(holding) == 2:
            break
    return holding


def _win(
    engine: Engine, game: Game, moves: tuple[int, ...], start: Position, lacking: Counter[Kind]
) -> Puzzle | None:
    """Search exactly wherever a quick look sees a win that may be of a wanted length."""
    lengths = {kind.plies for kind in lacking if kind.rules == game.name} - {0}
    most = max(lengths, default=0)
    if isinstance(game, Yavalath) and most:
        glance = Request(0, game.name, moves=moves, nodes=_GLANCE_NODES, book=False)
        proof = engine.solve(glance).proof
        if proof is None or proof.winner != start.seat or proof.plies < min(lengths):
            return None
        most = min(most, proof.plies)
    oracle = Oracle(engine, game, start, _WORK)
    plies = oracle.shortest([], oracle.seat, most)
    first = oracle.ask([], oracle.seat, plies)[1] if plies in lengths else None
    if first is None:
        return None
    quiet = isinstance(game, Yavalath) and not has_threat(game, play(game, start, first))
    if not lacking[Kind(game.name, plies, quiet)]:
        return None
    if not _wins_alone(oracle, game, start, first, plies):
        return None
    line = _best_line(oracle, game, start, first, plies)
    return Puzzle(puzzle_id(game, start), game.name, 0, moves, line) if line else None


def _best_line(
    oracle: Oracle, game: Game, start: Position, first: int, plies: int
) -> tuple[int, ...]:
    """Of the defences that last equally long, take the one nearest to the winner's next move."""
    line, position, seat = [first], play(game, start, first), oracle.seat
    for left in range(plies - 2, 0, -2):
        legal = game.legal_moves(position)
        _, stubborn = oracle.ask(line, seat, left)
        blow = None if stubborn is None else oracle.ask([*line, stubborn], seat, left)[1]
        if blow is None:
            return ()
        aim = middle(game, blow)
        nearest = sorted(legal, key=lambda move: abs(middle(game, move) - aim))
        reply = next(move for move in nearest if not oracle.ask([*line, move], seat, left - 1)[0])
        blow = oracle.ask([*line, reply], seat, left)[1]
        assert blow is not None
        line += reply, blow
        position = play(game, play(game, position, reply), blow)
    return tuple(line) if position.winner == seat and len(line) == plies else ()


def _defence(
    engine: Engine, game: Game, moves: tuple[int, ...], start: Position, lacking: Counter[Kind]
) -> Puzzle | None:
    """The opponent threatens to win by force, one move stops it, and the game stays open."""
    if not lacking[Kind(game.name, 0)]:
        return None
    most = 1 if len(start.stones) > _LARGE_BOARD else _HORIZONS[game.family]
    oracle = Oracle(engine, game, start, _WORK)
    if isinstance(game, Yavalath):
        legal = game.legal_moves(start)
        doubtful = (
            move for move in legal if not oracle.plainly_wins([move], 1 - oracle.seat, most)
        )
        if len([*islice(doubtful, _MOST_DOUBTFUL + 1)]) > _MOST_DOUBTFUL:
            return None
    holding = _holding(oracle, game, start, most)
    if len(holding) != 1 or len(game.legal_moves(start)) < 8 or oracle.ask([], oracle.seat, 3)[0]:
        return None
    rival, others = 1 - oracle.seat, set(game.legal_moves(start)) - {*holding}
    horizon = max(oracle.shortest([move], rival, most) for move in others)
    if oracle.ask(holding, rival, horizon + 2)[0]:
        return None
    nodes = _TRUST_NODES if most > 1 else _GLANCE_NODES
    after = engine.solve(Request(0, game.name, moves=(*moves, *holding), nodes=nodes, book=False))
    if after.chances[oracle.seat] < _FAIR_CHANCE:
        return None
    return Puzzle(puzzle_id(game, start), game.name, 0, moves, (*holding,), horizon=horizon)


def _is_inviting(game: Game, position: Position, plies_left: int) -> bool:
    """In Yavalath, the board must be easy to read, and the move must not be a forced block.

    In Edgecut, where a search that finds nothing is slow, the game must be near its end.
    """
    if not isinstance(game, Yavalath):
        return plies_left <= (5 if len(position.stones) > _LARGE_BOARD else 9)
    return sum(map(bool, position.stones)) <= _MOST_STONES and not has_threat(game, position)
