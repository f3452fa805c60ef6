"""The patterns in a line of play, found with the plain rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import Position
from ishiban.games.refusal import BadMove, Refusal
from ishiban.games.yavalath import Yavalath
from ishiban.study.games.edgecut.facts import best_route
from ishiban.study.teaching.puzzles import Puzzle
from ishiban.study.teaching.setbacks import winning_moves
from ishiban.study.teaching.syllabus import syllabus_of
from tools.puzzles.proof import positions

_LONG_CHAIN = 4
_WIDEST_TRIANGLE = 3


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    game = game_named(puzzle.rules)
    history = positions(game, puzzle.moves + puzzle.solution)[len(puzzle.moves) :]
    found = {"defence"} if puzzle.horizon else set()
    if isinstance(game, Yavalath):
        found.update(() if puzzle.horizon else row_themes(game, history))
    elif isinstance(game, Edgecut):
        found.update(path_themes(game, history, puzzle.solution))
    return tuple(theme for theme in syllabus_of(game.family).themes if theme in found)


def row_themes(game: Yavalath, history: Sequence[Position]) -> Iterator[str]:
    """Name the patterns of a win, given its positions from the winner's turn to the end."""
    seat = history[0].seat or 0
    own, other = history[0].colours[seat], history[0].colours[1 - seat]
    attacks = [position for position in history[1::2] if not position.over]
    gaps = [game.winning_cells(position.stones, own) for position in attacks]
    if not attacks:
        return
    if len(gaps[-1]) > 1:
        yield "fork"
    elif set(gaps[-1]) & set(game.losing_cells(attacks[-1].stones, other)):
        yield "trap"
    if not all(gaps):
        yield "quiet"
    if sum(map(bool, gaps)) >= _LONG_CHAIN:
        yield "chain"
    if any(game.winning_cells(position.stones, other) for position in history[2:-2:2]):
        yield "counter"
    rows = [
        set(game.longest_row(position.stones, cell, own))
        for position, cells in zip(attacks, gaps, strict=True)
        for cell in cells
    ]
    for corners in triangles(game, attacks[0].stones, own):
        if sum(any({*side} <= row for row in rows) for side in combinations(corners, 2)) >= 2:
            yield "triangle"


def triangles(game: Yavalath, stones: bytes, colour: int) -> Iterator[tuple[int, int, int]]:
    """Find three stones that lie in line with each other, the same distance apart."""
    by_axial = game.board.by_axial
    for (q, r), cell in by_axial.items():
        for step in (
            range(-_WIDEST_TRIANGLE, _WIDEST_TRIANGLE + 1) if stones[cell] == colour else ()
        ):
            one, other = by_axial.get((q + step, r), cell), by_axial.get((q, r + step), cell)
            if cell not in (one, other) and stones[one] == stones[other] == colour:
                yield cell, one, other


def path_themes(game: Edgecut, history: Sequence[Position], line: Sequence[int]) -> Iterator[str]:
    """Name the patterns of a win or a defence, given its positions and its moves."""
    start, seat = history[0], history[0].seat or 0
    threats = winning_swaps(game, start, 1 - seat)
    if not history[1].over and any(is_locked(game, history[1], move) for move in threats):
        yield "lock"
    if not history[-1].over:
        return
    if len(line) == 1:
        yield "finish"
        return
    if threats:
        yield "race"
    if len(winning_swaps(game, history[-3], seat)) > 1:
        yield "fork"
    if not winning_swaps(game, history[1], seat):
        yield "quiet"
    own_turns = range(0, len(line) - 1, 2)
    for turn in own_turns:
        before, after, later = history[turn], history[turn + 1], line[turn + 2]
        if later in game.legal_moves(after) and later not in game.legal_moves(before):
            yield "unlock" if is_locked(game, before, later) else "bridge"
    colour = start.colours[seat]
    if any(
        gaps(game, history[t], colour) - gaps(game, history[t + 1], colour) > 1 for t in own_turns
    ):
        yield "double"


def gaps(game: Edgecut, position: Position, colour: int) -> int:
    """Count the crosscuts on a colour's best route. One that is walled off counts as many."""
    route = best_route(game, position.stones, colour)
    return route.crosscuts if route else game.size


def winning_swaps(game: Edgecut, position: Position, seat: int) -> list[int]:
    """Return the swaps that would win for a seat if it were on turn."""
    position = replace(position, seat=seat)
    if gaps(game, position, position.colours[seat]) > 4:  # more than one swap can close
        return []
    return winning_moves(game, position)


def is_locked(game: Edgecut, position: Position, move: int) -> bool:
    """Say if a swap lies in a crosscut, and is forbidden for the one that it would create."""
    try:
        play(game, position, move)
    except Refusal as refusal:
        return refusal.reason in (BadMove.CROSSCUT_NEARER, BadMove.CROSSCUT_LEVEL)
    return False
