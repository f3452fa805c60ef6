"""Every rules name. A name never changes its meaning: saves and links depend on it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game
from ishiban.games.refusal import BadRules, Refusal, excerpt
from ishiban.games.yavalath import Yavalath

_MAKERS: dict[str, Callable[[str], Game]] = {
    **{
        f"yavalath{board}{mode}": partial(Yavalath, side=side, win=win, players=players, pie=pie)
        for board, side, win in (("", 5, 4), ("-compact", 4, 4), ("-five", 6, 5))
        for mode, players, pie in (("", 2, False), ("-swap", 2, True), ("-3p", 3, False))
    },
    **{
        f"edgecut-{size}{measure}": partial(Edgecut, size=size, ring=bool(measure))
        for size in range(4, 35, 2)
        for measure in ("", "-ring")
    },
}

RULES_NAMES = tuple(_MAKERS)

OPTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "yavalath": {"board": ("", "-compact", "-five"), "mode": ("", "-swap", "-3p")},
    "edgecut": {"size": tuple(f"-{size}" for size in range(4, 35, 2)), "measure": ("", "-ring")},
}
"""Each game's options. A rules name is the game's name and then one suffix for each option."""


@cache
def game_named(name: str) -> Game:
    """Return the one game object for a rules name, or raise Refusal.

    >>> game_named("yavalath-five-3p").start.colours
    (1, 2, 3)
    """
    if name not in _MAKERS:
        raise Refusal(BadRules.UNKNOWN_RULES, name=excerpt(name))
    return _MAKERS[name](name)


@cache
def options_of(game: Game) -> dict[str, str]:
    """Return the suffix that a game's rules name has for each option.

    >>> options_of(game_named("edgecut-26"))
    {'size': '-26', 'measure': ''}
    """
    options = OPTIONS[game.family]
    suffixes = next(s for s in product(*options.values()) if game.family + "".join(s) == game.name)
    return dict(zip(options, suffixes, strict=True))
