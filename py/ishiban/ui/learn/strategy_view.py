"""The strategy course: its contents, a problem or a theme's lesson, and a model game."""

from ishiban.games.game import move_name
from ishiban.study.teaching.practice import merit
from ishiban.study.teaching.strategy import ModelGame, course_for
from ishiban.ui.common.exercise import ANALYSE_EXERCISE, Exercise
from ishiban.ui.common.exercise_view import coached_table, exercise_tools, link_band, tool
from ishiban.ui.common.layout import aids_tool, move_box
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.routes import MODEL_GAME, STEP, STRATEGY, THEME
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.guessing import GO_ON, Guessing, score
from ishiban.ui.learn.parts import entry, merit_name, solved_share, solved_tally
from ishiban.ui.learn.problem import Pondering, problem_act
from ishiban.ui.learn.strategy import Contents


@view_of(Contents)
def _contents_view(state: State, screen: Contents, words: Words) -> Element:
    family, course, progress = screen.family, course_for(screen.family), state.progress
    themes = [
        entry(
            texts[state.language].title,
            solved_share(state, course.of_theme(theme)),
            THEME(f"{family}/{theme}"),
        )
        for theme, texts in course.themes.items()
    ]
    games = [
        entry(
            _game_title(family, model, words),
            words.of(score(model, state)),
            MODEL_GAME(f"{family}/{model.id}"),
        )
        for model in course.games
    ]
    upcoming = problem_act(course.next_problem(progress, ""))
    return h(
        "div.page.learn.strategy",
        h("h1", words(f"strategy.title.{family}")),
        h("p.note", words("strategy.lead")),
        h(
            "div.games",
            h(
                "section.card",
                h("h2", words("strategy.problems")),
                solved_tally(state, course.problems, words),
                h("ul.steps", themes),
                button(words("strategy.mixed"), upcoming, symbol="puzzle", look="primary.wide"),
            ),
            h(
                "section.card",
                h("h2", words("strategy.games")),
                h("p.note", words("guess.lead")),
                h("ul.steps.stacked", games),
            ),
        ),
    )


def _game_title(family: str, model: ModelGame, words: Words) -> str:
    course = course_for(family)
    colour = words.colour(course.game.start.colours[model.winner])
    return words("guess.title", n=course.games.index(model) + 1, colour=colour)


def _elsewhere(screen: Exercise, words: Words) -> Child:
    return move_box(screen.game.family, words), h(
        "div.row.even",
        button(words("strategy.all"), STRATEGY(screen.game.family), symbol="learn"),
        button(words("play.analyse"), ANALYSE_EXERCISE(), symbol="analyse"),
    )


@view_of(Pondering)
def _problem_view(state: State, screen: Pondering, words: Words) -> Element:
    problem, course = screen.problem, course_for(screen.game.family)
    title = words(f"strategy.title.{screen.game.family}")
    if not screen.example:
        title = words("strategy.problem", n=course.problems.index(problem) + 1)
    link = link_band(state, words("puzzle.link"), f"puzzle={problem.id}", words)
    moves = history(screen.game, screen.line, screen.shown_ply, words) if screen.line else None
    return coached_table(
        state,
        screen,
        words,
        look="problem",
        colour=screen.colour,
        title=title,
        tools=_problem_tools(state, screen, words),
        panel=(
            _about(state, screen, title, words),
            moves,
            _elsewhere(screen, words),
            None if screen.example else link,
        ),
    )


def _problem_tools(state: State, screen: Pondering, words: Words) -> Child:
    course, ended = course_for(screen.game.family), screen.ended
    following = course.next_problem(state.progress, screen.theme, screen.problem.id)
    label = words("strategy.practise" if screen.example else "puzzle.next")
    onward = tool(label, problem_act(following, screen.theme), symbol="puzzle", next_=ended)
    return exercise_tools(state, screen, words, onward)


def _about(state: State, screen: Pondering, title: str, words: Words) -> Element:
    """A theme gives the answer away, so only the one that the user chose shows beforehand."""
    problem, teaching, ended = screen.problem, screen.teaching(state), screen.ended
    facts = [rules_name(screen.game, words), words("strategy.judged")]
    facts += [] if screen.example else [merit_name(merit(state.progress, problem), words)]
    move, reply = (move_name(screen.game, each) for each in problem.rival[:2])
    rival = words(
        "strategy.rival", move=move, colour=words.colour(screen.rival_colour), reply=reply
    )
    return h(
        "section.card.about-puzzle",
        h("h2", teaching.title if screen.example else title),
        h("p.note", " · ".join(facts)),
        h("h3", teaching.title) if (ended or screen.theme) and not screen.example else None,
        h("p", teaching.lesson) if ended or screen.theme else None,
        h("p", rival) if ended else None,
    )


@view_of(Guessing)
def _guessing_view(state: State, screen: Guessing, words: Words) -> Element:
    family, scored = screen.game.family, screen.loss is not None
    title = _game_title(family, screen.model, words)
    label = "guess.skip" if screen.asking and not scored else "lesson.next"
    onward = tool(words(label), GO_ON(), symbol="forward", next_=scored, off=bool(screen.plan))
    if screen.position.over:
        onward = tool(words("strategy.all"), STRATEGY(family), symbol="learn", next_=True)
    back = tool(words("lesson.back"), STEP(-1 - screen.asking), symbol="back", off=not screen.ply)
    return coached_table(
        state,
        screen,
        words,
        look="guessing",
        colour=screen.colour,
        title=title,
        tools=(back, aids_tool("aids", state.settings.aids, words), onward),
        panel=(
            h(
                "section.card.about-puzzle",
                h("h2", title),
                h("p", words.of(score(screen.model, state))),
                h("p.note", words("guess.judged")),
            ),
            history(screen.game, screen.seen, screen.ply, words),
            _elsewhere(screen, words),
        ),
    )
