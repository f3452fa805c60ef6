"""The one loop that plays a game."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ishiban.games.game import Game, play
from ishiban.games.position import Position


class Played(NamedTuple):
    moves: tuple[int, ...]
    position: Position

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's share of the point; empty if the game was broken off."""
        return self.position.scores() or ()

    def then(self, game: Game, move: int) -> "Played":
        return Played((*self.moves, move), play(game, self.position, move))


Chooser = Callable[[Played], int | None]
"""Given the game so far, return a move, or None to break the game off."""


def play_out(game: Game, choosers: Sequence[Chooser], opening: Iterable[int] = ()) -> Played:
    """Play an opening, and then ask the seats in turn. An illegal move raises Refusal.

    One chooser may stand for all the seats. With none, only the opening is played.
    """
    played = Played((), game.start)
    for move in opening:
        played = played.then(game, move)
    while choosers and (seat := played.position.seat) is not None:
        if (chosen := choosers[seat % len(choosers)](played)) is None:
            break
        played = played.then(game, chosen)
    return played
