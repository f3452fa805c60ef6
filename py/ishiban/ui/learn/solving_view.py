"""One puzzle, on the board."""

from ishiban.study.teaching.practice import merit, suited_puzzle
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.ui.common.layout import aids_tool, declarations, move_box
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.routes import (
    HINT,
    OPEN,
    PRACTISE,
    PUZZLES,
    RETRY,
    REVIEW,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.attempt import Stage
from ishiban.ui.learn.defending import Defending
from ishiban.ui.learn.exercise import ANALYSE_EXERCISE, SOLUTION
from ishiban.ui.learn.exercise_view import exercise_table, merit_name, puzzle_link, tool
from ishiban.ui.learn.puzzles import puzzle_act
from ishiban.ui.learn.puzzles_view import number_of, solved_tally, todays
from ishiban.ui.learn.solving import Solving


def solving_view(state: State, screen: Solving, words: Words) -> Element:
    puzzle, family = screen.puzzle, screen.game.family
    moves = [screen.record[node].move for node in screen.line[1:]]
    listed = f"{family}/{screen.choice.rules}".removesuffix("/")
    title = words("compose.shared" if screen.solution else "puzzle.own")
    if puzzle:
        title = words("puzzle.title", n=number_of(puzzle))
    return exercise_table(
        state,
        screen,
        words,
        look="puzzle",
        progress=(screen.thought, words("play.thinking")) if screen.thought else None,
        title=title,
        tools=_tools(state, screen, words),
        panel=(
            h("div.row.even", declarations(state.scene, words)),
            _about(state, screen, title, words),
            history(screen.game, moves, screen.shown_ply, words),
            move_box(family, words),
            h(
                "div.row.even",
                button(words("puzzle.all"), PUZZLES(listed), symbol="puzzle"),
                button(words("play.analyse"), ANALYSE_EXERCISE(), symbol="analyse"),
                button(words("common.rules"), OPEN(family), symbol="rules"),
            ),
            puzzle_link(state, puzzle.id, words) if puzzle else None,
        ),
    )


def _tools(state: State, screen: Solving, words: Words) -> Child:
    ended = screen.solved or screen.stage is Stage.SHOWING
    done = ended and not screen.page_to_move
    if screen.puzzle:
        family, choice = screen.game.family, screen.choice
        following = puzzle_act(suited_puzzle(state.progress, family, screen.puzzle, choice), choice)
        onward = tool(words("puzzle.next"), following, symbol="forward", next_=done)
    elif screen.solution:
        onward = tool(words("puzzle.all"), PUZZLES(screen.game.family), symbol="puzzle", next_=done)
    else:
        onward = tool(words("play.review"), REVIEW(), symbol="review", next_=done)
    fresh = screen.node == screen.start and not ended
    return (
        tool(words("exercise.retry"), RETRY(), symbol="rematch", next_=screen.failed, off=fresh),
        tool(words("play.hint"), HINT(), symbol="hint", off=ended),
        tool(words("puzzle.solution"), SOLUTION(), symbol="flag", off=ended),
        aids_tool("aids", state.settings.aids, words),
        onward,
    )


def _about(state: State, screen: Solving, title: str, words: Words) -> Element:
    puzzle, family = screen.puzzle, screen.game.family
    facts = [rules_name(screen.game, words)]
    if puzzle:
        facts.append(words(f"puzzles.difficulty.{puzzle.difficulty}"))
        facts.append(merit_name(merit(state.progress, puzzle), words))
    today = h("span.badge-today", words("puzzles.today"))
    return h(
        "section.card.about-puzzle",
        h("div.card-head", h("h2", title), today if puzzle == todays(state, family) else None),
        h("p.note", " · ".join(facts)),
        _themes(screen, words),
        solved_tally(state, all_puzzles(family), words) if puzzle else None,
    )


def _themes(screen: Solving, words: Words) -> Element | None:
    """A theme gives the answer away, so only the one that the user chose shows beforehand."""
    ended = screen.puzzle and (screen.solved or screen.stage is Stage.SHOWING)
    themes = screen.puzzle.themes if screen.puzzle and ended else (screen.choice.theme,)
    family, rules = screen.game.family, screen.choice.rules
    chips = [
        button(
            words(f"theme.{family}.{theme}"),
            PRACTISE(f"{family}/{theme}/{rules}".rstrip("/")),
            look="chip",
        )
        for theme in themes
        if theme
    ]
    return (
        h("div.themes", chips, role="group", aria_label=words("puzzles.themes")) if chips else None
    )


for _kind in Solving, Defending:
    view_of(_kind)(solving_view)
