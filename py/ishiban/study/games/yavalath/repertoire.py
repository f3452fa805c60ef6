"""Yavalath in the opening guide: stones in any order, the pie rule, and rows that end the game."""

from collections.abc import Hashable, Sequence
from functools import cache

from ishiban.games.position import EMPTY, WHITE, Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.openings.data import first_move_value, spelled
from ishiban.study.openings.repertoire import Repertoire, Turn
from ishiban.study.openings.values import DRAW, LOSS, WIN, Value


@cache
def _turns(game: Yavalath) -> Sequence[Turn]:
    return game.board.symmetries()


def stones_key(
    game: Yavalath, mover: Sequence[int], other: Sequence[int]
) -> tuple[str, list[Turn]]:
    """A key spells the stones of the player on turn, a space, and the other's."""
    keys = {
        turn: f"{spelled([turn[c] for c in mover])} {spelled([turn[c] for c in other])}"
        for turn in _turns(game)
    }
    least = min(keys.values())
    return least, [turn for turn, key in keys.items() if key == least]


class _Stones(Repertoire[Yavalath]):
    guided = ("yavalath", "yavalath-compact", "yavalath-five")
    proven = ("yavalath", "yavalath-compact")
    weighs_all = True

    def turns(self, game: Yavalath) -> Sequence[Turn]:
        return _turns(game)

    def key(self, game: Yavalath, position: Position) -> tuple[str, Sequence[Turn]]:
        own = position.colours[position.seat or 0]
        stones = list(enumerate(position.stones))
        mover = [cell for cell, colour in stones if colour == own]
        return stones_key(game, mover, [c for c, colour in stones if colour not in (own, EMPTY)])

    def line_key(self, game: Yavalath, moves: tuple[int, ...]) -> Hashable:
        return stones_key(game, moves[::2], moves[1::2])[0]

    def ruled(
        self, game: Yavalath, position: Position, values: dict[int, Value]
    ) -> dict[int, Value]:
        return _with_pie(game, position, values) | _plain_ends(game, position)


def _with_pie(game: Yavalath, position: Position, values: dict[int, Value]) -> dict[int, Value]:
    """The second player takes the better side, so a first move is worth the lesser of the two."""
    if game.pie and position == game.start:
        return {m: min(v, v.opposite, key=lambda side: side.worth) for m, v in values.items()}
    if game.can_swap(position):
        return {**values, game.swap: first_move_value(game, position.stones.index(WHITE))}
    return values


def _plain_ends(game: Yavalath, position: Position) -> dict[int, Value]:
    """Judge the moves that end the game, or leave a winning row open."""
    seat, stones = position.seat or 0, position.stones
    own, other = position.colours[seat], position.colours[1 - seat]
    free, threats = game.legal_moves(position), game.winning_cells(stones, other)
    ends = {free[0]: DRAW} if len(free) == 1 else {}
    ends |= {move: LOSS for move in free if {*threats} - {move}}
    ends |= dict.fromkeys(game.losing_cells(stones, own), LOSS)
    return ends | dict.fromkeys(game.winning_cells(stones, own), WIN)


REPERTOIRE = _Stones()
