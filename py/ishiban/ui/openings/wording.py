"""What the guide says above the board. A proof and an estimate never read alike."""

from collections.abc import Iterator

from ishiban.study.openings.data import board_of, first_move_value, pie_name
from ishiban.study.openings.guide import replies
from ishiban.study.openings.values import DRAW, LOSS, WIN, Value
from ishiban.ui.common.exercise import Coaching, engine_wanted
from ishiban.ui.core.narration import move_named, standing, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.state import State
from ishiban.ui.openings.line import Line

_EVEN = range(46, 55)


def worth(value: Value) -> Phrase:
    if value.percent is not None:
        return phrase("openings.estimate", percent=value.percent)
    return phrase(f"openings.verdict.{value.verdict.value}")


def swap_advice(value: Value) -> str:
    """Name what to do about a first move that is worth this much to White."""
    if value.percent is None:
        return {WIN: "yes", LOSS: "no"}.get(value, "even")
    return "even" if value.percent in _EVEN else "likely" if value.percent > 50 else "unlikely"


def guidance(screen: Line, state: State) -> Coaching:
    game, position = screen.game, screen.here.position
    if position.over:
        return Coaching(standing(position), (verdict(position),))
    task = phrase("openings.finding" if screen.here.proven == WIN else "openings.searching")
    waiting = (engine_wanted(state) or task,) if screen.request else ()
    if screen.ply:
        return Coaching(_assessment(screen), waiting or (_advice(screen), *_more(screen)))
    values = screen.here.entry.values
    kind = "signs" if screen.weighs_all else "bars"
    if board_of(game.name) != game.name:
        kind = "pie"
    elif not screen.here.tints:
        kind = f"unmapped_{game.family}" if screen.unmapped else "best"
    elif not any(value.is_proven for value in values.values()):
        kind += "_estimated"
    return Coaching(phrase("openings.first_moves"), waiting or (phrase(f"openings.lead.{kind}"),))


def _to_swap(screen: Line) -> Phrase:
    return phrase(
        f"openings.to_swap.{swap_advice(first_move_value(screen.game, screen.played[0]))}"
    )


def _assessment(screen: Line) -> Phrase:
    position, value = screen.here.position, screen.here.value
    seat = position.seat or 0
    if screen.game.declarations(position):
        return _to_swap(screen)
    if value in (WIN, LOSS):
        return phrase("openings.wins", colour=Colour(position.colours[seat ^ (value == LOSS)]))
    if value.percent is None:
        return phrase("openings.drawn") if value == DRAW else standing(position)
    return phrase("openings.chance", colour=Colour(position.colours[seat]), percent=value.percent)


def _advice(screen: Line) -> Phrase:
    game, here = screen.game, screen.here
    colour, main = Colour(here.position.colours[here.position.seat or 0]), here.entry.main
    if here.value == LOSS:
        return phrase("openings.all_lose", colour=colour)
    if here.value == WIN and here.entry.value != WIN:
        return phrase("openings.win_not_found")
    if not main:
        return phrase("openings.nothing_known")
    if not game.cells_of(main[0]):
        return phrase("openings.take_over")
    key = "openings.winning_move" if here.value == WIN else "openings.best_move"
    return phrase(key, colour=colour, move=move_named(game, main[0]))


def _more(screen: Line) -> Iterator[Phrase]:
    game, here = screen.game, screen.here
    if screen.weighs_all and here.value != LOSS:
        safe, unknown, legal = replies(game, here.position, here.entry)
        yield phrase("openings.safe_least" if unknown else "openings.safe", n=safe, of=legal)
    if screen.ply == 1 and pie_name(game) not in (None, game.name):
        yield phrase("openings.with_pie", advice=_to_swap(screen))
