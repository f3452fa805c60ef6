"""What a newcomer to Edgecut is shown, each the first time that it matters."""

from collections.abc import Callable
from functools import lru_cache

from ishiban.games.edgecut import Edgecut
from ishiban.games.game import play
from ishiban.games.position import COLOUR_NAMES, Position
from ishiban.study.games.edgecut.facts import best_route, crossed
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.phrase import Colour, Phrase, phrase


def _swaps(game: Edgecut, position: Position, block: int) -> list[int]:
    sides = (2 * block, 2 * block + 1, 2 * (block + 1) + 1, 2 * (block + game.size))
    legal = game.legal_bits(position)
    return [move for move in sides if legal[move % 2] >> move // 2 & 1]


def _gaps(game: Edgecut, position: Position, seat: int) -> list[int]:
    route = best_route(game, position.stones, position.colours[seat])
    return crossed(game, route) if route else []


@lru_cache(maxsize=2)
def _last_gap(game: Edgecut, position: Position, seat: int) -> list[int]:
    """Return the one crosscut left on a seat's route, if a swap there joins its edges."""
    gaps = _gaps(game, position, seat)
    swaps = _swaps(game, position, gaps[0]) if len(gaps) == 1 else []
    return gaps if any(play(game, position, move).winner == seat for move in swaps) else []


def _lit(
    game: Edgecut, blocks: list[int], said: Phrase, title: Phrase | None = None
) -> Advice | None:
    """Light the crosscut that is nearest the centre."""
    cells = game.block_cells(min(blocks, key=game.distance)) if blocks else ()
    return Advice((said,), cells, title=title) if cells else None


def _win(game: Edgecut, position: Position) -> Advice | None:
    gaps = _last_gap(game, position, position.seat or 0)
    return _lit(game, gaps, phrase("tip.edgecut.win"))


def _threat(game: Edgecut, position: Position) -> Advice | None:
    rival = position.seat_after(position.seat or 0)
    gaps = [] if _win(game, position) else _last_gap(game, position, rival)
    return _lit(game, gaps, phrase("tip.edgecut.threat", colour=Colour(position.colours[rival])))


def _aim(position: Position) -> Phrase:
    return phrase(f"tip.edgecut.aim.{COLOUR_NAMES[position.colours[position.seat or 0]]}")


@lru_cache(maxsize=1)
def _goal(game: Edgecut, position: Position) -> Advice | None:
    blocks = sorted(game.crosscuts(position.stones), key=game.distance)
    free = next(([block] for block in blocks if len(_swaps(game, position, block)) == 4), blocks)
    return _lit(game, free, phrase("tip.edgecut.crosscut"), _aim(position))


@lru_cache(maxsize=1)
def _gap(game: Edgecut, position: Position) -> Advice | None:
    gaps = [gap for gap in _gaps(game, position, position.seat or 0) if _swaps(game, position, gap)]
    return _lit(game, gaps, phrase("tip.edgecut.gap"), _aim(position))


TIPS: dict[str, Callable[[Edgecut, Position], Advice | None]] = {
    "win": _win,
    "threat": _threat,
    "goal": _goal,
    "gap": _gap,
}
