"""One puzzle, on the board."""

from ishiban.study.teaching.practice import merit, suited_puzzle
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.ui.common.exercise import ANALYSE_EXERCISE
from ishiban.ui.common.exercise_view import coached_table, exercise_tools, link_band, tool
from ishiban.ui.common.layout import move_box
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.routes import OPEN, PRACTISE, PUZZLES
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.defending import Defending
from ishiban.ui.learn.parts import merit_name, solved_tally
from ishiban.ui.learn.puzzles import puzzle_act
from ishiban.ui.learn.puzzles_view import number_of, todays
from ishiban.ui.learn.solving import Solving


def _view(state: State, screen: Solving | Defending, words: Words) -> Element:
    puzzle, family = screen.puzzle, screen.game.family
    listed = f"{family}/{screen.choice.rules}".removesuffix("/")
    title = words("puzzle.title", n=number_of(puzzle)) if puzzle else words("compose.shared")
    return coached_table(
        state,
        screen,
        words,
        look="puzzle",
        colour=screen.colour,
        title=title,
        tools=_tools(state, screen, words),
        panel=(
            _about(state, screen, title, words),
            history(screen.game, screen.line, screen.shown_ply, words),
            move_box(family, words),
            h(
                "div.row.even",
                button(words("puzzle.all"), PUZZLES(listed), symbol="puzzle"),
                button(words("play.analyse"), ANALYSE_EXERCISE(), symbol="analyse"),
                button(words("common.rules"), OPEN(family), symbol="rules"),
            ),
            link_band(state, words("puzzle.link"), f"puzzle={puzzle.id}", words)
            if puzzle
            else None,
        ),
    )


def _tools(state: State, screen: Solving | Defending, words: Words) -> Child:
    done = screen.ended and not screen.page_to_move
    if screen.puzzle:
        family, choice = screen.game.family, screen.choice
        following = puzzle_act(suited_puzzle(state.progress, family, screen.puzzle, choice), choice)
        onward = tool(words("puzzle.next"), following, symbol="forward", next_=done)
    else:
        onward = tool(words("puzzle.all"), PUZZLES(screen.game.family), symbol="puzzle", next_=done)
    return exercise_tools(state, screen, words, onward)


def _about(state: State, screen: Solving | Defending, title: str, words: Words) -> Element:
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


def _themes(screen: Solving | Defending, words: Words) -> Element | None:
    """A theme gives the answer away, so only the one that the user chose shows beforehand."""
    themes = screen.puzzle.themes if screen.puzzle and screen.ended else (screen.choice.theme,)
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


view_of(Solving)(_view)
view_of(Defending)(_view)
