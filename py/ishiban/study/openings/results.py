"""How the player's own games went on from a position of the guide."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ishiban.games.game import Game
from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary
from ishiban.records.model.players import Kind
from ishiban.study.openings.data import board_of
from ishiban.study.openings.repertoire import repertoire_of


def own_results(
    game: Game, moves: tuple[int, ...], games: Iterable[Summary]
) -> dict[object, Counter[float]]:
    """Count the player's scores in finished games, by the `line_key` of their next position.

    A game counts if it was on this board, and just one of its players sat at this device.
    """
    board, results = board_of(game.name), dict[object, Counter[float]]()
    for summary in games:
        seats = [seat for seat, player in enumerate(summary.players) if player.kind is Kind.LOCAL]
        scores = summary.position.scores()
        if board_of(summary.rules) != board or summary.study or summary.setup:
            continue
        if scores is None or len(seats) != 1:
            continue
        for key in _next_keys(game, summary.opening, moves):
            results.setdefault(key, Counter())[scores[seats[0]]] += 1
    return results


@lru_cache(maxsize=4096)
def _next_keys(game: Game, opening: str, moves: tuple[int, ...]) -> tuple[object, ...]:
    """Return where a game went on to, if it passed through the position after these moves."""
    try:
        played = tuple(map(game.parse, opening.split()[: len(moves) + 2]))
    except Refusal:  # it was resigned this early
        played = tuple(game.parse(name) for name in opening.split()[:-1])
    placed = _placed(game, played)
    depth = len(_placed(game, moves))
    if len(placed) < depth or line_key(game, placed[:depth]) != line_key(
        game, _placed(game, moves)
    ):
        return ()
    swapped = depth == len(moves) == 1 and placed != played
    return (*[line_key(game, placed[: depth + 1])] * (len(placed) > depth), *["swap"] * swapped)


def _placed(game: Game, moves: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(move for move in moves if game.cells_of(move))


def line_key(game: Game, moves: tuple[int, ...]) -> object:
    """Return what all orders and orientations of a line share."""
    if moves and not game.cells_of(moves[-1]):
        return "swap"
    return repertoire_of(game.family).line_key(game, _placed(game, moves))
