"""The shipped course against the rules. `python -m tools strategy` rechecks the judgements."""

from itertools import combinations

import pytest

from ishiban.cli.match.playing import play_out
from ishiban.study.teaching.practice import Merit, progress_key, puzzle_with
from ishiban.study.teaching.strategy import course_for
from ishiban.ui.core.settings import LANGUAGES
from tools.puzzles.identity import puzzle_id, short_id
from tools.strategy.command import alike, census
from tools.strategy.themes import THEMES, Case

COURSE = course_for("edgecut")
GAME = COURSE.game


def test_there_is_enough_of_everything():
    assert len({problem.id for problem in COURSE.problems}) == len(COURSE.problems) >= 100
    assert not any(alike(*pair) for pair in combinations(COURSE.problems, 2))
    assert len({model.moves[:8] for model in COURSE.games}) == len(COURSE.games) >= 12
    assert COURSE.themes.keys() == COURSE.examples.keys() == THEMES.keys()
    assert min(len(COURSE.of_theme(theme)) for theme in THEMES) >= 5
    assert all(texts.keys() == set(LANGUAGES) for texts in COURSE.themes.values())


def test_each_problem_is_legal_clear_and_filed_under_the_first_theme_that_fits():
    for problem in (*COURSE.examples.values(), *COURSE.problems):
        start = play_out(GAME, (), problem.moves).position
        assert (problem.rules, problem.id) == ("edgecut-26", puzzle_id(GAME, start))
        assert puzzle_with(problem.id) is None
        assert problem.chance - problem.rival_chance >= 25
        assert problem.line[0] == problem.answers[0]
        assert problem.rival[0] not in problem.answers
        assert len(problem.line) >= len(problem.rival) == 2
        assert {*problem.answers, problem.rival[0]} <= {*GAME.legal_moves(start)}
        case = Case(GAME, start, problem.moves[-1], problem.line, problem.rival)
        assert problem.theme == next(name for name, fits in THEMES.items() if fits(case))


def test_what_the_lessons_say_of_the_problems_and_the_games_is_so():
    shares = census(GAME, COURSE.problems, COURSE.games)
    for advice in "point", "cut", "two", "answer":
        assert shares[advice][0] > 1.5 * shares[advice][1]
    assert shares["answer"][0] > 0.5 > shares["elsewhere"][0]
    assert shares["quiet"][2] > 0.5 > shares["two"][2]


@pytest.mark.parametrize("model", COURSE.games, ids=lambda model: model.id)
def test_a_model_game_ends_in_a_win_for_the_side_that_is_guessed(model):
    assert play_out(GAME, (), model.moves).position.winner == model.winner
    assert model.id == short_id(repr(model.moves).encode())


def test_new_problems_come_before_missed_ones_and_solved_ones_last():
    first, second, third, *rest = COURSE.of_theme("cut")
    progress = {progress_key(problem): Merit.SOLVED for problem in (first, *rest)}
    progress[progress_key(second)] = Merit.TRIED
    assert COURSE.next_problem(progress, "cut") == third
    assert COURSE.next_problem(progress, "cut", after=third.id) == second
