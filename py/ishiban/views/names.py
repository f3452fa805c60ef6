"""What games, rules and players are called."""

from functools import cache

from ishiban.app.narration import move_named
from ishiban.games.catalogue import options_of
from ishiban.games.game import Game
from ishiban.records.match import HUMAN
from ishiban.views.words import Words


def option_name(option: str, suffix: str, words: Words) -> str:
    if suffix[1:].isdigit():
        return f"{suffix[1:]}×{suffix[1:]}"
    return words(f"option.{option}{suffix}")


@cache
def rules_name(game: Game, words: Words) -> str:
    """Name a game with whatever sets its rules apart, as in `Edgecut 26×26`."""
    chosen = [option_name(o, suffix, words) for o, suffix in options_of(game).items() if suffix]
    return " · ".join([words(f"game.{game.family}"), *chosen])


def player_name(seats: tuple[int, ...], seat: int, words: Words) -> str:
    if seats[seat] != HUMAN:
        return words("seat.level", n=seats[seat])
    return words("seat.you") if seats.count(HUMAN) == 1 else words("seat.player", n=seat + 1)


def players_name(seats: tuple[int, ...], words: Words) -> str:
    return words("seat.versus").join(player_name(seats, seat, words) for seat in range(len(seats)))


def move_label(game: Game, move: int, words: Words) -> str:
    return words.of(move_named(game, move))
