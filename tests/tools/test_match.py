import random
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tools.match.__main__ import main
from tools.match.rating import SPRT_BOUND, Tally, elo, expected_score

ENGINE = Path(__file__).with_name("scripted_engine.py")
OPENINGS = Path(__file__).parents[1] / "vectors" / "yavalath_openings.json"


def match(folder, rules, first, second, *more):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    commands = [join([sys.executable, str(ENGINE), rules, way]) for way in (first, second)]
    return main([rules, *commands, "--records", str(folder), *map(str, more)])


def test_an_opening_is_played_from_both_seats(tmp_path, capsys):
    assert (
        match(tmp_path, "yavalath", "random", "illegal", "--games=4", "--openings", OPENINGS) == 0
    )
    report = capsys.readouterr().out
    assert "4 games, +4 =0 -0: 100.0%" in report
    assert "over 4 moves, 4 illegal" in report
    games = [path.read_text() for path in sorted(tmp_path.iterdir())]
    assert ["b5" in game and "d8" in game for game in games[:2]] == [True, True]
    assert ['[Scores "1 0"]' in game for game in games] == [True, False, True, False]
    assert "z9 is not on the board" in games[0]


def test_the_first_engine_rotates_through_three_seats(tmp_path):
    assert match(tmp_path, "yavalath-3p", "random", "illegal", "--games", 2) == 0
    games = [path.read_text() for path in sorted(tmp_path.iterdir())]
    for game, scores in zip(games, ("1 0 0", "0 1 0", "0 0 1"), strict=True):
        assert f'[Scores "{scores}"]' in game


def test_a_seed_repeats_a_match(tmp_path):
    games = []
    for run, seed in enumerate((5, 5, 6)):
        match(tmp_path / str(run), "edgecut-6", "random", "random", "--games=2", "--seed", seed)
        games.append((tmp_path / str(run) / "0002.txt").read_text())
    assert games[0] == games[1] != games[2]


def test_the_sequential_test_stops_a_clear_match(tmp_path, capsys):
    match(tmp_path, "yavalath", "illegal", "random", "--games", 400, "--sprt", 0, 50)
    assert "SPRT accepts Elo +0" in capsys.readouterr().out
    assert len(list(tmp_path.iterdir())) < 60


@pytest.mark.parametrize(
    ("rules", "second", "more", "cause"),
    [
        ("chess", "random", [], "not a rules name"),
        ("yavalath", "dies", [], "ended before bestmove"),
        ("yavalath", "silent", ["--patience", 0.5], "did not send"),
        ("yavalath", "random", ["--first-option", "Hash=1"], "has no option Hash"),
        ("yavalath", "random", ["--openings", ENGINE], "cannot read openings"),
        ("edgecut-6", "random", ["--openings", OPENINGS], 'opening b5 d8: "b5" is not a move'),
        ("edgecut-4", "random", ["--plies", 99], "do not last 99 plies"),
    ],
)
def test_a_fault_is_named(tmp_path, capsys, rules, second, more, cause):
    assert match(tmp_path, rules, "random", second, *more) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("seats", [2, 3])
def test_elo_and_expected_score_are_inverses(seats):
    assert elo(1 / seats, seats) == pytest.approx(0, abs=1e-9)
    assert elo(expected_score(123, seats), seats) == pytest.approx(123)


def simulated_round(chance, score):
    return tuple(float(chance.random() < score) for _ in range(2))


def test_the_interval_covers_the_truth_about_19_times_in_20():
    chance, covered = random.Random(1), 0
    for _ in range(400):
        low, high = Tally(2, [simulated_round(chance, 0.7) for _ in range(100)]).interval()
        covered += low <= 0.7 <= high
    assert 368 <= covered <= 394


@pytest.mark.parametrize("truth", [0, 100])
def test_the_sequential_test_finds_the_true_hypothesis(truth):
    chance, right = random.Random(2), 0
    for _ in range(60):
        tally, ratio = Tally(2), 0
        while abs(ratio) < SPRT_BOUND:
            tally.rounds.append(simulated_round(chance, expected_score(truth, 2)))
            ratio = tally.log_likelihood_ratio(0, 100)
        right += (ratio > 0) == (truth > 0)
    assert right >= 54
