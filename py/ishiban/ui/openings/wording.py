"""What the guide says above the board. A proof and an estimate never read alike."""

from typing import TYPE_CHECKING, NamedTuple

from ishiban.games.game import move_name
from ishiban.games.yavalath import Yavalath
from ishiban.study.openings.data import DRAW, LOSS, OPEN, WIN, Value
from ishiban.study.openings.guide import first_move_value
from ishiban.ui.core.narration import move_named, standing, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.state import State

if TYPE_CHECKING:
    from ishiban.ui.openings.guide import Drill, Guide

_EVEN = range(46, 55)


class Told(NamedTuple):
    headline: Phrase
    sentences: tuple[Phrase, ...] = ()
    tone: str = ""


def worth(value: Value) -> Phrase:
    if value.percent is not None:
        return phrase("openings.estimate", percent=value.percent)
    return phrase(f"openings.verdict.{value.verdict.value}")


def swap_advice(value: Value) -> str:
    """Name what to do about a first move that is worth this much to White."""
    if value.percent is None:
        return {WIN: "yes", LOSS: "no"}.get(value, "even")
    return "even" if value.percent in _EVEN else "likely" if value.percent > 50 else "unlikely"


def told(screen: "Guide", state: State) -> Told:
    position = screen.here.position
    if not screen.loaded:
        return Told(phrase("openings.title"), (phrase("openings.loading"),))
    if position.over:
        won = screen.drill is not None and position.winner == screen.drill.seat
        return Told(standing(position), tuple(filter(None, [verdict(position)])), "good" * won)
    if screen.drill:
        return _drilled(screen, screen.drill, state)
    if not screen.ply:
        pie = isinstance(screen.game, Yavalath) and screen.game.pie
        proven = any(value.is_proven for value in screen.here.entry.values.values())
        kind = "pie" if pie else screen.game.family + "_estimated" * (not proven)
        lead = phrase(f"openings.lead.{kind}")
        return Told(phrase("openings.first_moves"), _waiting(screen, state) or (lead,))
    return Told(_assessment(screen), _waiting(screen, state) or _advice(screen))


def _waiting(screen: "Guide", state: State) -> tuple[Phrase, ...]:
    if screen.request is None:
        return ()
    if state.engine != "compiled":
        return (phrase(f"openings.engine_{state.engine}"),)
    return (phrase("openings.finding" if screen.here.proven == WIN else "openings.searching"),)


def _assessment(screen: "Guide") -> Phrase:
    position, value = screen.here.position, screen.here.value
    seat = position.seat or 0
    if isinstance(screen.game, Yavalath) and screen.game.can_swap(position):
        advice = swap_advice(first_move_value(screen.game, screen.played[0]))
        return phrase(f"openings.to_swap.{advice}")
    if value in (WIN, LOSS):
        return phrase("openings.wins", colour=Colour(position.colours[seat ^ (value == LOSS)]))
    if value.percent is None:
        return phrase("openings.drawn") if value == DRAW else standing(position)
    return phrase("openings.chance", colour=Colour(position.colours[seat]), percent=value.percent)


def _advice(screen: "Guide") -> tuple[Phrase, ...]:
    game, here = screen.game, screen.here
    colour, main = Colour(here.position.colours[here.position.seat or 0]), here.entry.main
    if here.value == LOSS:
        said = phrase("openings.all_lose", colour=colour)
    elif here.value == WIN and here.entry.value != WIN:
        said = phrase("openings.win_not_found")
    elif main and not game.cells_of(main[0]):
        said = phrase("openings.take_over")
    elif main:
        key = "openings.winning_move" if here.value == WIN else "openings.best_move"
        said = phrase(key, colour=colour, move=move_named(game, main[0]))
    else:
        said = phrase("openings.nothing_known")
    if screen.ply == 1 and isinstance(game, Yavalath) and not game.pie:
        advice = phrase(f"openings.to_swap.{swap_advice(first_move_value(game, screen.played[0]))}")
        return said, phrase("openings.with_pie", advice=advice)
    return (said,)


def _drilled(screen: "Guide", drill: "Drill", state: State) -> Told:
    game, here = screen.game, screen.here
    if screen.drill_ended:
        return Told(phrase("openings.drill_done"), (phrase("openings.drill_end"),), "good")
    if screen.doubted is not None:
        waiting = () if state.engine == "compiled" else _waiting(screen, state)
        return Told(phrase("puzzle.checking"), waiting)
    if drill.slip is not None:
        value, move = here.entry.values.get(drill.slip, OPEN), move_named(game, drill.slip)
        if value == LOSS:
            return Told(phrase("openings.slip"), (phrase("openings.slip_loses", move=move),), "bad")
        if here.value == WIN:
            why = phrase("openings.slip_unproven", move=move)
        else:
            best = here.value.worth
            why = phrase("openings.slip_worse", move=move, percent=value.worth, best=best)
        return Told(phrase("openings.off_line"), (why,), "bad")
    colour = Colour(here.position.colours[drill.seat])
    headline = phrase("openings.drilling", colour=colour)
    if screen.page_to_move:
        return Told(headline, () if state.engine == "compiled" else _waiting(screen, state))
    if drill.hinted and here.entry.main:
        return Told(headline, (phrase("told.hint", move=move_name(game, here.entry.main[0])),))
    task = {WIN: "win", LOSS: "lost"}.get(here.value, "sound")
    return Told(headline, (phrase(f"openings.task.{task}"),))
