"""What games, rules and players are called."""

import time
from collections.abc import Sequence
from math import ceil

from ishiban.games.catalogue import options_of
from ishiban.games.game import Game
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind, Player
from ishiban.ui.core.narration import move_named
from ishiban.ui.core.words import Words, isolated


def option_name(option: str, suffix: str, words: Words) -> str:
    if suffix[1:].isdigit():
        return f"{suffix[1:]}×{suffix[1:]}"
    return words(f"option.{option}{suffix}")


def rules_name(game: Game, words: Words) -> str:
    """Name a game with whatever sets its rules apart, as in `Edgecut 26×26`."""
    chosen = [option_name(o, suffix, words) for o, suffix in options_of(game).items() if suffix]
    return " · ".join([words(f"game.{game.family}"), *chosen])


def title_of(name: str, game: Game, words: Words) -> str:
    return isolated(name) or rules_name(game, words)


def player_name(players: Sequence[Player], seat: int, words: Words) -> str:
    player = players[seat]
    if player.kind is Kind.COMPUTER:
        return (
            words("seat.rated", n=player.rating)
            if player.rating
            else words("seat.level", n=player.level)
        )
    if player.name:
        return isolated(player.name)
    if sum(other.kind is player.kind for other in players) > 1:
        return words("seat.player", n=player.number or seat + 1)
    return words("seat.you" if player.kind is Kind.LOCAL else "seat.friend")


def players_name(players: Sequence[Player], words: Words) -> str:
    names = (player_name(players, seat, words) for seat in range(len(players)))
    return words("seat.versus").join(names)


def origin_name(origin: Origin, words: Words) -> str:
    """Say what sets a game apart from one that was played here from the start."""
    return "" if origin is Origin.PLAYED else words(f"origin.{origin.value}")


def move_label(game: Game, move: int, words: Words) -> str:
    return words.of(move_named(game, move))


def size_name(game: Game, words: Words) -> str:
    """Name a game's board by its first option."""
    return option_name(*next(iter(options_of(game).items())), words)


def time_label(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def date_label(when: float, words: Words) -> str:
    year, month, day, hour, minute = time.localtime(when)[:5]
    return words("library.date", year=year, month=month, day=day, hour=hour, minute=minute)
