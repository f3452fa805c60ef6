"""Find positions of self-play games in which exactly one move wins in time."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tqdm import tqdm

from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.puzzles import DIFFICULTIES, Puzzle
from tools.puzzles.identity import puzzle_id
from tools.puzzles.proof import positions


class Kind(NamedTuple):
    rules: str
    plies: int
    quiet: bool = False
    """The first move threatens no four."""


WANTED = {
    "yavalath": {
        Kind("yavalath", 3): 36,
        **{Kind("yavalath", plies): 24 if plies < 13 else 14 for plies in range(5, 16, 2)},
        **{Kind("yavalath", plies, quiet=True): 10 for plies in range(5, 16, 2)},
    },
    "edgecut": {
        Kind(f"edgecut-{size}", plies): count
        for size in (6, 8, 10)
        for plies, count in ((1, 6), (3, 12), (5, 8))
    },
}
_LEVELS = (3, 4, 5)
_MOST_NODES = 400_000
"""No search of a puzzle or of a wrong first move may take more, so the page answers at once."""
_FEWEST_MOVES = 4
_MOST_STONES = 32
_GLANCE_NODES = 500


def mine(engine: Engine, family: str, kept: list[Puzzle], seeds: range) -> list[Puzzle]:
    """Play a game a seed until no kind of puzzle is lacking. Return old and new, easiest first."""
    found = {puzzle.id: puzzle for puzzle in kept}
    lacking = Counter(WANTED[family]) - Counter(map(kind_of, kept))
    with tqdm(total=lacking.total(), unit=" puzzles") as progress:
        for seed in seeds:
            if not lacking:
                break
            chance = random.Random(seed)
            game = game_named(chance.choice(sorted({kind.rules for kind in lacking})))
            moves = _self_play(engine, game, chance)
            # One puzzle a game, so that none is the tail of another.
            if any(moves[: len(puzzle.moves)] == puzzle.moves for puzzle in found.values()):
                continue
            wins = [p for p in _wins(engine, game, moves, lacking) if p.id not in found]
            wins.sort(key=lambda puzzle: (-puzzle.plies, -lacking[kind_of(puzzle)]))
            if puzzle := next((p for p in wins if has_one_solution(engine, p, _MOST_NODES)), None):
                found[puzzle.id] = _with_close_defence(engine, puzzle)
                lacking -= Counter([kind_of(puzzle)])
                progress.update()
    ranked = sorted(found.values(), key=lambda puzzle: (_effort(engine, puzzle), puzzle.id))
    return [
        replace(puzzle, difficulty=DIFFICULTIES[rank * len(DIFFICULTIES) // len(ranked)])
        for rank, puzzle in enumerate(ranked)
    ]


def kind_of(puzzle: Puzzle) -> Kind:
    return Kind(puzzle.rules, puzzle.plies, _quiet_moves(puzzle)[0])


def has_one_solution(engine: Engine, puzzle: Puzzle, nodes: int = 4 * _MOST_NODES) -> bool:
    """Say if an exact search refutes every other first move, each within so many nodes.

    The default leaves room for the engine to have changed since the puzzle was mined.
    """
    game = game_named(puzzle.rules)
    start = positions(game, puzzle.moves)[-1]
    for move in set(game.legal_moves(start)) - {puzzle.solution[0]}:
        after = play(game, start, move)
        if after.winner == start.seat:
            return False
        if not after.over:
            answer = _search(
                engine, game, (*puzzle.moves, move), start.seat, puzzle.plies - 1, nodes
            )
            if answer.cleared < puzzle.plies - 1:
                return False
    return True


def _self_play(engine: Engine, game: Game, chance: random.Random) -> tuple[int, ...]:
    levels, seed = chance.choices(_LEVELS, k=2), chance.getrandbits(30)
    moves: tuple[int, ...] = ()
    # People open near the centre, and in many ways.
    centre = complex(-0.5, (len(game.rows) - 1) / 2)
    for _ in range(2):
        legal = game.legal_moves(positions(game, moves)[-1])
        odds = [0.6 ** abs(_middle(game, move) - centre) for move in legal]
        moves += (*chance.choices(legal, odds),)
    while True:
        request = Request(0, game.name, moves=moves, level=levels[len(moves) % 2], seed=seed)
        move = engine.solve(request).move
        if move is None:
            return moves
        moves += (move,)


def _wins(
    engine: Engine, game: Game, moves: tuple[int, ...], lacking: Counter[Kind]
) -> Iterator[Puzzle]:
    """Search exactly wherever a quick look sees a win that may be of a wanted length."""
    lengths = {kind.plies for kind in lacking if kind.rules == game.name}
    for turn, position in enumerate(positions(game, moves)[:-1]):
        if turn < _FEWEST_MOVES or not _is_inviting(game, position):
            continue
        plies = max(lengths)
        if isinstance(game, Yavalath):
            glance = Request(0, game.name, moves=moves[:turn], nodes=_GLANCE_NODES, book=False)
            proof = engine.solve(glance).proof
            if proof is None or proof.winner != position.seat or proof.plies < min(lengths):
                continue
            plies = min(plies, proof.plies)
        elif len(moves) - turn > plies + 2:
            continue
        answer = _search(engine, game, moves[:turn], position.seat, plies)
        if answer.proof:
            line = answer.lines[0].moves
            puzzle = Puzzle(puzzle_id(game, position), game.name, 0, moves[:turn], line)
            if lacking[kind_of(puzzle)]:
                yield puzzle


def _search(
    engine: Engine,
    game: Game,
    moves: tuple[int, ...],
    seat: int | None,
    plies: int,
    nodes: int = _MOST_NODES,
) -> Answer:
    return engine.solve(
        Request(0, game.name, moves=moves, within=plies, attacker=seat, nodes=nodes)
    )


def _with_close_defence(engine: Engine, puzzle: Puzzle) -> Puzzle:
    """Of the defences that last equally long, take the one nearest to the winner's next move."""
    game, line = game_named(puzzle.rules), puzzle.solution
    for turn in range(1, puzzle.plies, 2):
        moves, left = puzzle.moves + line[:turn], puzzle.plies - turn - 1
        position = positions(game, moves)[-1]
        assert position.seat is not None
        blow = _middle(game, line[turn + 1])
        for move in sorted(game.legal_moves(position), key=lambda m: abs(_middle(game, m) - blow)):
            answer = _search(engine, game, (*moves, move), 1 - position.seat, left)
            if answer.proof and answer.proof.plies == left:
                line = (*line[:turn], move, *answer.lines[0].moves)
                break
    return replace(puzzle, solution=line)


def _middle(game: Game, move: int) -> complex:
    """Return where a move lies on the board, in cells."""
    cells = game.cells_of(move)
    return sum(
        complex(row.index(cell) - len(row) / 2, number)
        for number, row in enumerate(game.rows)
        for cell in cells
        if cell in row
    ) / len(cells)


def _is_inviting(game: Game, position: Position) -> bool:
    """In Yavalath, the board must be easy to read, and the move must not be a forced block."""
    if not isinstance(game, Yavalath):
        return True
    return sum(map(bool, position.stones)) <= _MOST_STONES and not _has_threat(game, position)


def _has_threat(game: Yavalath, position: Position) -> bool:
    return any(game.winning_cells(position.stones, colour) for colour in position.colours)


def _quiet_moves(puzzle: Puzzle) -> list[bool]:
    """Say of each of the winner's moves if it leaves the loser free. Edgecut forces no reply."""
    game = game_named(puzzle.rules)
    reached = positions(game, puzzle.moves + puzzle.solution)[len(puzzle.moves) + 1 :: 2]
    return [
        isinstance(game, Yavalath) and not position.over and not _has_threat(game, position)
        for position in reached
    ]


def _effort(engine: Engine, puzzle: Puzzle) -> float:
    """Rate a puzzle by its length, its quiet moves, and how much there is to look through."""
    game = game_named(puzzle.rules)
    start = positions(game, puzzle.moves)[-1]
    nodes = _search(engine, game, puzzle.moves, start.seat, puzzle.plies).nodes
    breadth = math.log2(nodes * len(game.legal_moves(start))) / 2
    return puzzle.plies + 3 * sum(_quiet_moves(puzzle)) + breadth
