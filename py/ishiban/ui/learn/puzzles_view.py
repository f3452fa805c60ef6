"""The list of puzzles."""

from functools import cache, lru_cache

from ishiban.games.catalogue import FORMS, game_named
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.practice import Merit, daily_for, merit, solved_count, suited_puzzle
from ishiban.study.teaching.puzzles import DIFFICULTIES, Puzzle, all_puzzles
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.board import thumbnail
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import PUZZLE
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.exercise_view import tally
from ishiban.ui.learn.puzzles import PRACTISE, UNFOLD, PuzzleList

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
    return _numbers(game_named(puzzle.rules).family)[puzzle.id]


@cache
def _numbers(family: str) -> dict[str, int]:
    return {puzzle.id: number for number, puzzle in enumerate(all_puzzles(family), 1)}


def merit_name(earned: Merit, words: Words) -> str:
    return words(f"puzzles.merit.{earned.name.lower()}")


def solved_tally(state: State, family: str, words: Words) -> Element:
    done, total = solved_count(state.progress, all_puzzles(family)), len(all_puzzles(family))
    return tally(done, total, words("puzzles.solved", n=done, of=total))


def _look(earned: Merit) -> str:
    return f"merit-{earned:d}"


def _collection(state: State, screen: PuzzleList, family: str, words: Words) -> Element:
    upcoming = suited_puzzle(state.progress, family)
    go_on = words("puzzles.go_on", level=words(f"puzzles.difficulty.{upcoming.difficulty}"))
    bands = [_band(state, screen, family, difficulty, words) for difficulty in DIFFICULTIES]
    return h(
        "section.card",
        h("h2", words(f"home.{family}")),
        solved_tally(state, family, words),
        button(go_on, PUZZLE(upcoming.id), symbol="puzzle", look="primary.wide"),
        _today(state, todays(state, family), words),
        h("div", _themes(state, family, words), bands),
        key=family,
    )


def _today(state: State, puzzle: Puzzle, words: Words) -> Element:
    picture, colour = _preview(puzzle)
    earned = merit(state.progress, puzzle)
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


@lru_cache(maxsize=4)
def _preview(puzzle: Puzzle) -> tuple[Element, int]:
    record, end = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    position = record[end].position
    return thumbnail(record.game, position.stones), position.colours[position.seat or 0]


def _themes(state: State, family: str, words: Words) -> Element:
    def entry(theme: str) -> Element:
        members = [puzzle for puzzle in all_puzzles(family) if theme in puzzle.themes]
        return h(
            "button",
            h("span.name", words(f"theme.{family}.{theme}")),
            h("span.note", f"{solved_count(state.progress, members)} / {len(members)}"),
            type="button",
            **sends(PRACTISE(f"{family}/{theme}")),
        )

    return h(
        "details.band",
        h("summary", h("b", words("puzzles.themes"))),
        h("ul.steps", (h("li", entry(theme)) for theme in syllabus_of(family).themes)),
    )


def _band(state: State, screen: PuzzleList, family: str, difficulty: int, words: Words) -> Element:
    """Only an open band has its tiles, as a thousand would be slow to draw."""
    members = [puzzle for puzzle in all_puzzles(family) if puzzle.difficulty == difficulty]
    name = f"{family}/{difficulty}"
    tiles = (_tile(p, number_of(p), merit(state.progress, p), words) for p in members)
    return h(
        "div.band",
        h(
            "button.fold",
            h("b", words(f"puzzles.difficulty.{difficulty}")),
            h("span.note", f"{solved_count(state.progress, members)} / {len(members)}"),
            type="button",
            aria_expanded=screen.band == name,
            **sends(UNFOLD(name)),
        ),
        h("div.tiles", tiles) if screen.band == name else None,
    )


@lru_cache(maxsize=512)
def _tile(puzzle: Puzzle, number: int, earned: Merit, words: Words) -> Element:
    key = "puzzles.tile_defence" if puzzle.horizon else "puzzles.tile"
    label = words(key, n=number, plies=puzzle.plies, merit=merit_name(earned, words))
    return h(
        f"button.{_look(earned)}",
        str(number),
        icon(_SIGNS[earned]) if earned else None,
        type="button",
        **sends(PUZZLE(puzzle.id)),
        aria_label=label,
        title=label,
    )
