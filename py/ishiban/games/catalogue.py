"""Every rules name. A name never changes its meaning: saves and links depend on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game
from ishiban.games.refusal import BadRules, Refusal, excerpt
from ishiban.games.yavalath import Yavalath


@dataclass(frozen=True, slots=True)
class Forms:
    """A game's rules names: its own name, and then one suffix for each option."""

    make: Callable[..., Game]
    """Takes the rules name, and the arguments that its suffixes stand for."""
    options: dict[str, dict[str, dict[str, int]]]


FORMS = {
    "yavalath": Forms(
        Yavalath,
        {
            "board": {
                "": {"side": 5, "win": 4},
                "-compact": {"side": 4, "win": 4},
                "-five": {"side": 6, "win": 5},
            },
            "mode": {
                "": {"players": 2, "pie": False},
                "-swap": {"players": 2, "pie": True},
                "-3p": {"players": 3, "pie": False},
            },
        },
    ),
    "edgecut": Forms(
        Edgecut,
        {
            "size": {f"-{size}": {"size": size} for size in range(4, 35, 2)},
            "measure": {"": {"ring": False}, "-ring": {"ring": True}},
        },
    ),
}


def names_of(family: str) -> dict[str, dict[str, str]]:
    """Return each of a game's rules names, with the suffix that it has for each option."""
    options = FORMS[family].options if family in FORMS else {}
    every = product(*options.values()) if family in FORMS else ()
    return {family + "".join(s): dict(zip(options, s, strict=True)) for s in every}


RULES_NAMES = tuple(name for family in FORMS for name in names_of(family))
OPTIONS = {
    family: {option: tuple(suffixes) for option, suffixes in forms.options.items()}
    for family, forms in FORMS.items()
}


@cache
def game_named(name: str) -> Game:
    """Return the one game object for a rules name, or raise Refusal.

    >>> game_named("yavalath-five-3p").start.colours
    (1, 2, 3)
    """
    family = name.partition("-")[0]
    suffixes = names_of(family).get(name)
    if suffixes is None:
        raise Refusal(BadRules.UNKNOWN_RULES, name=excerpt(name))
    chosen = (FORMS[family].options[option][suffix] for option, suffix in suffixes.items())
    return FORMS[family].make(name, **{key: n for each in chosen for key, n in each.items()})


@cache
def options_of(game: Game) -> dict[str, str]:
    """Return the suffix that a game's rules name has for each option.

    >>> options_of(game_named("edgecut-26"))
    {'size': '-26', 'measure': ''}
    """
    return names_of(game.family)[game.name]
