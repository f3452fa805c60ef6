"""One puzzle, on the board."""

from ishiban.app.attempt import Stage
from ishiban.app.sharing import link_to
from ishiban.app.solving import Solving
from ishiban.app.state import State
from ishiban.study.practice import merit, next_puzzle
from ishiban.study.puzzles import Puzzle, puzzles
from ishiban.views.controls import button
from ishiban.views.exercise import exercise_table, tool
from ishiban.views.markup import Child, Element, h
from ishiban.views.names import move_label, rules_name
from ishiban.views.puzzles import merit_name, solved_tally, todays
from ishiban.views.table import declarations, link_field, move_box, stepper
from ishiban.views.words import Words


def solving_view(state: State, screen: Solving, words: Words) -> Element:
    puzzle, family = screen.puzzle, screen.game.family
    title = words("puzzle.own")
    if puzzle:
        title = words("puzzle.title", n=puzzles(family).index(puzzle) + 1)
    return exercise_table(
        state,
        screen,
        words,
        look="puzzle",
        progress=(screen.thought, words("play.thinking")) if screen.thought else None,
        title=title,
        tools=_tools(state, screen, words),
        panel=(
            h("div.row.even", declarations(screen.scene(state), words)),
            _about(state, screen, title, words),
            _line(screen, words),
            move_box(family, words),
            h(
                "div.row.even",
                button(words("puzzle.all"), "puzzles", family, symbol="puzzle"),
                button(words("play.analyse"), "analyse-puzzle", symbol="analyse"),
                button(words("common.rules"), "open", family, symbol="rules"),
            ),
            _link(state, puzzle, words) if puzzle else None,
        ),
    )


def _tools(state: State, screen: Solving, words: Words) -> Child:
    ended = screen.solved or screen.stage is Stage.SHOWING
    done = ended and not screen.page_to_move
    if screen.puzzle:
        following = next_puzzle(state.progress, screen.game.family, screen.puzzle)
        onward = tool(words("puzzle.next"), "puzzle", following.id, symbol="forward", next_=done)
    else:
        onward = tool(words("play.review"), "review", symbol="review", next_=done)
    aids, fresh = state.settings.aids, screen.node == screen.start and not ended
    return (
        tool(words("exercise.retry"), "retry", symbol="rematch", next_=screen.failed, off=fresh),
        tool(words("play.hint"), "hint", symbol="hint", off=ended),
        tool(words("puzzle.solution"), "solution", symbol="flag", off=ended),
        button(
            words("play.aids"),
            "set",
            "aids=" if aids else "aids=on",
            symbol="eye",
            look="tool",
            pressed=aids,
        ),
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
        solved_tally(state, family, words) if puzzle else None,
    )


def _line(screen: Solving, words: Words) -> Element:
    line = screen.line
    at = line.index(screen.node if screen.viewing is None else screen.viewing)
    moves = [
        h(
            "button",
            h("small", f"{number} "),
            move_label(screen.game, screen.record[node].move, words),
            type="button",
            data_action="step",
            data_value=number - at,
            tabindex=0 if number == max(at, 1) else -1,
            aria_current="step" if number == at else None,
        )
        for number, node in enumerate(line[1:], 1)
    ]
    seats = len(screen.position.colours)
    return h(
        "section.card.history",
        h("div.moves", moves, data_steps=True, data_seats=seats)
        if moves
        else h("p.note.no-moves", words("play.no_moves")),
        stepper(words, at_start=at == 0, at_end=screen.viewing is None),
        aria_label=words("play.moves"),
    )


def _link(state: State, puzzle: Puzzle, words: Words) -> Element:
    link = link_to(state.device, f"puzzle={puzzle.id}")
    return h(
        "details.band",
        h("summary", h("b", words("puzzle.link"))),
        h("div.stack", link_field(link, words)),
    )
