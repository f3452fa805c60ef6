"""The list of puzzles."""

from ishiban.games.catalogue import FORMS, game_named, names_of
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.practice import (
    Choice,
    Merit,
    daily_for,
    merit,
    suited_puzzle,
)
from ishiban.study.teaching.puzzles import DIFFICULTIES, Puzzle, all_puzzles, entries_of
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.board import thumbnail
from ishiban.ui.core.controls import button, select, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import size_name
from ishiban.ui.core.routes import PRACTISE, PUZZLE, RULES
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.parts import entry, merit_name, solved_share, solved_tally, strategy_entry
from ishiban.ui.learn.puzzles import UNFOLD, PuzzleList, puzzle_act

_SIGNS = {Merit.TRIED: "rematch", Merit.SOLVED: "check", Merit.FIRST_TRY: "star"}


@view_of(PuzzleList)
def puzzle_list_view(state: State, screen: PuzzleList, words: Words) -> Element:
    families = sorted(FORMS, key=lambda family: family != screen.family)
    return h(
        "div.page.learn",
        h("h1", words("nav.puzzles")),
        h("p.note", words("puzzles.lead")),
        h("div.games", (_collection(state, screen, family, words) for family in families)),
        h(
            "ul.merit-key",
            (h(f"li.{_look(m)}", icon(_SIGNS[m]), merit_name(m, words)) for m in _SIGNS),
        ),
    )


def todays(state: State, family: str) -> Puzzle:
    return daily_for(state.progress, family, state.today)


def number_of(puzzle: Puzzle) -> int:
    return list(entries_of(game_named(puzzle.rules).family)).index(puzzle.id) + 1


def _look(earned: Merit) -> str:
    return f"merit-{earned:d}"


def _collection(state: State, screen: PuzzleList, family: str, words: Words) -> Element:
    used = {puzzle.rules for puzzle in all_puzzles(family)}
    boards = [name for name in names_of(family) if name in used and len(used) > 1]
    choice = Choice(rules=screen.rules if screen.rules in boards else "")
    puzzles = [puzzle for puzzle in all_puzzles(family) if choice.admits(puzzle)]
    upcoming = suited_puzzle(state.progress, family, choice=choice)
    go_on = words("puzzles.go_on", level=words(f"puzzles.difficulty.{upcoming.difficulty}"))
    sizes = ((name, size_name(game_named(name), words)) for name in boards)
    options = ("", words("puzzles.any_board")), *sizes
    bands = (
        _band(state, screen, f"{family}/{difficulty}", members, choice, words)
        for difficulty in DIFFICULTIES
        if (members := [puzzle for puzzle in puzzles if puzzle.difficulty == difficulty])
    )
    return h(
        "section.card",
        h("h2", words(f"home.{family}")),
        solved_tally(state, puzzles, words),
        select(words("openings.board"), RULES, family, options, choice.rules) if boards else None,
        button(go_on, puzzle_act(upcoming, choice), symbol="puzzle", look="primary.wide"),
        _today(state, todays(state, family), words),
        strategy_entry(family, words),
        h("div", _themes(state, family, puzzles, choice, words), bands),
        key=family,
    )


def _today(state: State, puzzle: Puzzle, words: Words) -> Element:
    record, end = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    position, earned = record[end].position, merit(state.progress, puzzle)
    picture, colour = thumbnail(record.game, position.stones), position.colours[position.seat or 0]
    goal = "puzzle.goal_defence" if puzzle.horizon else "puzzle.goal"
    return h(
        f"button.today.{_look(earned)}",
        h("span.thumb", picture),
        h(
            "span",
            h("b", words("puzzles.today")),
            h("span.note", words(goal, colour=words.colour(colour), n=puzzle.plies)),
            h("span.unseen", merit_name(earned, words)),
        ),
        icon(_SIGNS.get(earned, "forward")),
        type="button",
        **sends(PUZZLE(puzzle.id)),
    )


def _themes(
    state: State, family: str, puzzles: list[Puzzle], choice: Choice, words: Words
) -> Element:
    def way_in(theme: str) -> Element | None:
        members = [puzzle for puzzle in puzzles if theme in puzzle.themes]
        name, act = (
            f"theme.{family}.{theme}",
            PRACTISE(f"{family}/{theme}/{choice.rules}".rstrip("/")),
        )
        return entry(words(name), solved_share(state, members), act) if members else None

    return h(
        "details.band",
        h("summary", h("b", words("puzzles.themes"))),
        h("ul.steps", map(way_in, syllabus_of(family).themes)),
    )


def _band(
    state: State, screen: PuzzleList, name: str, members: list[Puzzle], choice: Choice, words: Words
) -> Element:
    """Only an open band has its tiles, as a thousand would be slow to draw."""
    tiles = (_tile(puzzle, choice, merit(state.progress, puzzle), words) for puzzle in members)
    return h(
        "div.band",
        h(
            "button.fold",
            h("b", words(f"puzzles.difficulty.{members[0].difficulty}")),
            h("span.note", solved_share(state, members)),
            type="button",
            aria_expanded=screen.band == name,
            **sends(UNFOLD(name)),
        ),
        h("div.tiles", tiles) if screen.band == name else None,
    )


def _tile(puzzle: Puzzle, choice: Choice, earned: Merit, words: Words) -> Element:
    number = number_of(puzzle)
    key = "puzzles.tile_defence" if puzzle.horizon else "puzzles.tile"
    label = words(key, n=number, plies=puzzle.plies, merit=merit_name(earned, words))
    return h(
        f"button.{_look(earned)}",
        str(number),
        icon(_SIGNS[earned]) if earned else None,
        type="button",
        **sends(puzzle_act(puzzle, choice)),
        aria_label=label,
        title=label,
    )
