"""Every rules name. A name never changes its meaning: saves and links depend on it."""

from collections.abc import Callable
from functools import cache, partial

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


@cache
def game_named(name: str) -> Game:
    """Return the one game object for a rules name, or raise Refusal.

    >>> game_named("yavalath-five-3p").start.colours
    (1, 2, 3)
    """
    if name not in _MAKERS:
        raise Refusal(BadRules.UNKNOWN_RULES, name=excerpt(name))
    return _MAKERS[name](name)
