"""A line of moves as a list, and the buttons that step through it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ishiban.games.game import Game
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import move_label
from ishiban.ui.core.routes import GOTO, STEP
from ishiban.ui.core.state import ALL_STEPS
from ishiban.ui.core.words import Words

_RUN = 18
"""Moves in a stretch of the move list: whole rows, for two seats or three."""


def stepper(words: Words, *, at_start: bool, at_end: bool) -> Element:
    steps = (
        ("first", -ALL_STEPS, at_start),
        ("back", -1, at_start),
        ("forward", 1, at_end),
        ("last", ALL_STEPS, at_end),
    )
    return h(
        "div.stepper",
        (
            button(words(f"step.{name}"), STEP(count), symbol=name, look="bare", off=off)
            for name, count, off in steps
        ),
    )


def history(game: Game, moves: Sequence[int], shown: int, words: Words) -> Element:
    """Make the list of a line's moves, and the stepper."""
    return h(
        "section.card.history",
        move_list(game, moves, shown, words),
        stepper(words, at_start=shown == 0, at_end=shown == len(moves)),
        aria_label=words("play.moves"),
    )


def move_list(
    game: Game,
    moves: Sequence[int],
    shown: int,
    words: Words,
    glyphs: Mapping[int, Element] | None = None,
) -> Element:
    """Each move sends `goto` with its ply. `glyphs` follow the moves at their plies."""
    if not moves:
        return h("p.note.no-moves", words("play.no_moves"))
    marks = tuple((glyphs or {}).items())
    runs = [
        _run(
            game,
            tuple(moves[start : start + _RUN]),
            start,
            shown if start < max(shown, 1) <= start + _RUN else None,
            marks,
            words,
        )
        for start in range(0, len(moves), _RUN)
    ]
    seats = len(game.start.colours)
    return h("div.moves", runs, key=glyphs is None, data_steps=True, data_seats=seats)


@lru_cache(maxsize=64)
def _run(
    game: Game,
    moves: tuple[int, ...],
    start: int,
    shown: int | None,
    glyphs: tuple[tuple[int, Element], ...],
    words: Words,
) -> Element:
    """Make a stretch of the list. A move redraws and lays out only the stretch that it touches."""
    stop, after = None if shown is None else max(shown, 1), dict(glyphs)
    items = [
        move_button(game, move, ply, ply, words, ply == shown, ply == stop, after.get(ply))
        for ply, move in enumerate(moves, start + 1)
    ]
    return h("div", items)


@lru_cache(maxsize=2048)
def move_button(
    game: Game,
    move: int,
    ply: int,
    target: int,
    words: Words,
    shown: bool,
    tab_stop: bool,
    glyph: Element | None = None,
) -> Element:
    """Make an entry that sends `goto` with `target`. Ply 0 stands for the start of the game."""
    return h(
        "button",
        (h("small", f"{ply} "), move_label(game, move, words)) if ply else words("study.start"),
        glyph,
        type="button",
        **sends(GOTO(target)),
        tabindex=0 if tab_stop else -1,
        aria_current="step" if shown else None,
    )
