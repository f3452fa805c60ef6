import random
import re
import shlex
import subprocess
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import ishiban
from ishiban.cli.main import main
from ishiban.cli.match import player
from ishiban.cli.match.rating import SPRT_BOUND, Tally, elo, expected_score

ENGINE = Path(__file__).with_name("scripted_engine.py")
OPENINGS = Path(__file__).parents[1] / "vectors" / "yavalath_openings.json"


def match(folder, rules, first, second, *more):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    commands = [join([sys.executable, str(ENGINE), rules, way]) for way in (first, second)]
    return main(["match", rules, *commands, "--records", str(folder), *map(str, more)])


def games_in(folder):
    return [ishiban.read(path.read_bytes())[0] for path in sorted(folder.iterdir())]


def test_an_opening_is_played_from_both_seats(tmp_path, capsys):
    assert match(tmp_path, "yavalath", "random", "z9", "--games=4", "--openings", OPENINGS) == 0
    assert "4 games, +4 =0 -0: 100.0% [" in capsys.readouterr().out
    games = games_in(tmp_path)
    assert [list(game.moves[:2]) for game in games[:2]] == [["b5", "d8"]] * 2
    assert [game.winner for game in games] == [0, 1, 0, 1]


def test_the_first_engine_rotates_through_three_seats(tmp_path):
    assert match(tmp_path, "yavalath-3p", "random", "z9", "--games", 2) == 0
    assert [game.winner for game in games_in(tmp_path)] == [0, 1, 2]


def test_names_follow_the_colours_through_a_swap_and_earlier_games_are_kept(tmp_path):
    (tmp_path / "0001.txt").write_text("earlier")
    match(tmp_path, "yavalath-swap", "z9", "swap", "--games=2", "--plies=1")
    assert (tmp_path / "0001.txt").read_text() == "earlier"
    assert re.search(r'\[White ".* swap \(', (tmp_path / "0002.txt").read_text())


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ("z9", 'played "z9": z9 is not on the board'),
        ("b5", 'played "b5": b5 is taken'),
        ("resign-white", 'played "resign-white": "resign-white" is not a move'),
        ("dies", "ended before bestmove"),
        ("silent", "did not send bestmove in 10.2 s"),
        ("babbles", "did not send bestmove in 10.2 s"),
    ],
)
def test_an_engine_that_fails_forfeits_each_game(tmp_path, capsys, monkeypatch, manner, cause):
    """The time for a move runs out at once for an engine that will never give one."""
    until = player.Player._until

    def hurried(self, word, seconds):
        hangs = word == "bestmove" and re.search("silent|babbles", self._entrant.command)
        ticks = count(0, seconds * 0.999)
        with monkeypatch.context() as patch:
            if hangs:
                patch.setattr(player, "time", SimpleNamespace(monotonic=ticks.__next__))
            yield from until(self, word, seconds)

    monkeypatch.setattr(player.Player, "_until", hurried)
    before = psutil.Process().children()
    assert match(tmp_path, "yavalath", "random", manner, "--games=2", "--openings", OPENINGS) == 0
    report = capsys.readouterr().out
    assert f"forfeited 2: {cause}" in report
    assert "+2 =0 -0" in report
    assert [game.winner for game in games_in(tmp_path)] == [0, 1]
    assert f"Forfeit: {cause}" in " ".join((tmp_path / "0002.txt").read_text().split())
    assert psutil.Process().children() == before


def test_a_seed_repeats_a_match(tmp_path):
    games = []
    for run, seed in enumerate((5, 5, 6)):
        match(tmp_path / str(run), "edgecut-6", "random", "random", "--games=2", "--seed", seed)
        games.append((tmp_path / str(run) / "0002.txt").read_text())
    assert games[0] == games[1] != games[2]


def test_the_sequential_test_stops_a_clear_match(tmp_path, capsys):
    match(tmp_path, "yavalath", "z9", "random", "--games", 400, "--sprt", 0, 50)
    assert "SPRT accepts Elo +0" in capsys.readouterr().out
    assert len(list(tmp_path.iterdir())) < 60


@pytest.mark.parametrize(
    ("rules", "second", "more", "cause"),
    [
        ("chess", "random", [], "not a rules name"),
        ("yavalath", "random", ["--first-option", "Seed=x"], "a seed is a number"),
        ("yavalath", "random", ["--sprt", 5, 0], "ELO0 below ELO1"),
        ("yavalath", "random", ["--records", ENGINE], "cannot write the games"),
        ("yavalath", "random", ["--openings", OPENINGS.with_stem("edgecut")], "not of the form"),
        ("yavalath", "random", ["--first-option", "Hash=1"], "has no option Hash"),
        ("yavalath", "random", ["--openings", ENGINE], "cannot read openings"),
        ("edgecut-6", "random", ["--openings", OPENINGS], 'opening b5 d8: "b5" is not a move'),
        ("edgecut-4", "random", ["--plies", 99], "do not last 99 plies"),
    ],
)
def test_a_fault_is_named(tmp_path, capsys, rules, second, more, cause):
    assert match(tmp_path, rules, "random", second, *more) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("command", ["", "no-such-engine", '"open'])
def test_a_command_that_cannot_run_is_named(tmp_path, capsys, command):
    assert main(["match", "yavalath", command, command, "--records", str(tmp_path)]) == 2
    assert f'"{command}": could not be started' in capsys.readouterr().err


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
