"""The list of puzzles."""

from functools import lru_cache

from ishiban.games.catalogue import OPTIONS, game_named
from ishiban.records.record import ROOT, Record
from ishiban.study.practice import Merit, daily, merit, next_puzzle, solved_count
from ishiban.study.puzzles import DIFFICULTIES, Puzzle, puzzles
from ishiban.ui.board import thumbnail
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import PUZZLE
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.learn.exercise_view import tally
from ishiban.ui.learn.puzzles import PuzzleList

_SIGNS = {Merit.TRIED: "rematch", Merit.SOLVED: "check", Merit.FIRST_TRY: "star"}


@view_of(PuzzleList)
def puzzle_list_view(state: State, screen: PuzzleList, words: Words) -> Element:
    families = sorted(OPTIONS, key=lambda family: family != screen.family)
    return h(
        "div.page.learn",
        h("h1", words("nav.puzzles")),
        h("p.note", words("puzzles.lead")),
        h("div.games", (_collection(state, family, words) for family in families)),
        h(
            "ul.merit-key",
            (h(f"li.{_look(m)}", icon(_SIGNS[m]), merit_name(m, words)) for m in _SIGNS),
        ),
    )


def todays(state: State, family: str) -> Puzzle:
    return daily(family, state.now + state.device.utc_offset)


def merit_name(earned: Merit, words: Words) -> str:
    return words(f"puzzles.merit.{earned.name.lower()}")


def solved_tally(state: State, family: str, words: Words) -> Element:
    done, total = solved_count(state.progress, puzzles(family)), len(puzzles(family))
    return tally(done, total, words("puzzles.solved", n=done, of=total))


def _look(earned: Merit) -> str:
    return f"merit-{earned:d}"


def _collection(state: State, family: str, words: Words) -> Element:
    upcoming = next_puzzle(state.progress, family)
    go_on = words("puzzles.go_on", n=puzzles(family).index(upcoming) + 1)
    return h(
        "section.card",
        h("h2", words(f"home.{family}")),
        solved_tally(state, family, words),
        button(go_on, PUZZLE(upcoming.id), symbol="puzzle", look="primary.wide"),
        _today(state, todays(state, family), words),
        h("div", (_band(state, family, difficulty, words) for difficulty in DIFFICULTIES)),
        key=family,
    )


def _today(state: State, puzzle: Puzzle, words: Words) -> Element:
    picture, colour = _preview(puzzle)
    earned = merit(state.progress, puzzle)
    return h(
        f"button.today.{_look(earned)}",
        h("span.thumb", picture),
        h(
            "span",
            h("b", words("puzzles.today")),
            h("span.note", words("puzzle.goal", colour=words.colour(colour), n=puzzle.plies)),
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


def _band(state: State, family: str, difficulty: int, words: Words) -> Element:
    members = {p: n for n, p in enumerate(puzzles(family), 1) if p.difficulty == difficulty}
    tiles = (_tile(p, number, merit(state.progress, p), words) for p, number in members.items())
    return h(
        "details.band",
        h(
            "summary",
            h("b", words(f"puzzles.difficulty.{difficulty}")),
            h("span.note", f"{solved_count(state.progress, members)} / {len(members)}"),
        ),
        h("div.tiles", tiles),
    )


@lru_cache(maxsize=512)
def _tile(puzzle: Puzzle, number: int, earned: Merit, words: Words) -> Element:
    label = words("puzzles.tile", n=number, plies=puzzle.plies, merit=merit_name(earned, words))
    return h(
        f"button.{_look(earned)}",
        str(number),
        icon(_SIGNS[earned]) if earned else None,
        type="button",
        **sends(PUZZLE(puzzle.id)),
        aria_label=label,
        title=label,
    )
