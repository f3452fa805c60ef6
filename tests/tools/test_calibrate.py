import json
import random
import runpy
from copy import deepcopy

import pytest

from ishiban.cli.match.rating import expected_score
from ishiban.engine import measured
from ishiban.engine.chances import shown
from ishiban.engine.family import Level
from ishiban.games.catalogue import game_named
from tools.calibrate import chances, command
from tools.calibrate.ratings import Fixed, Step, added_up, gains


def test_a_score_of_76_percent_is_200_points_and_an_unplayed_step_gains_less():
    def fitted(steps, seats):
        rungs = [Level(nodes) for nodes in (10, 20, 40)][: len(steps) + 1]
        return added_up(rungs, gains({61: steps}, seats, 61), 400)

    assert fitted([Step(1000, 760), Step()], 2) == (400, 600, 770)
    assert fitted([Step(999, 612)], 3) == (400, 600)
    assert fitted([Step(100, 40)], 2) == (400, 420)


def test_a_step_grows_with_the_board_as_it_and_the_others_were_seen_to():
    def step(points):
        return Step(100_000, 100_000 * expected_score(points, 2))

    boards = {100: [step(100), step(150)], 400: [step(300), Step()]}
    assert gains(boards, 2, 200) == pytest.approx({0: 200, 1: 250}, abs=15)


def test_the_fit_finds_the_power_that_made_the_results():
    dice, games = random.Random(0), []
    for _ in range(6000):
        value, nodes = dice.uniform(0.1, 0.9), dice.choice([100, 10_000])
        power = 1.5 if nodes == 100 else 2.5
        won = dice.random() < value**power / (value**power + (1 - value) ** power)
        games.append({"nodes": nodes, "scores": [won, 1 - won], "values": [[value, 1 - value]]})
    base, slope = chances.fit(games)
    assert (base + slope * 4.6, base + slope * 9.2) == pytest.approx((1.5, 2.5), abs=0.15)


def test_a_few_long_games_do_not_decide_how_the_power_grows():
    games = [
        {"nodes": nodes, "scores": [won, 1 - won], "values": [[0.75, 0.25]] * 100}
        for nodes, results in ((100, [1, 1, 1, 0] * 25), (1000, [1, 1, 0] * 2))
        for won in results
    ]
    base, slope = chances.fit(games)
    assert (base + slope * 4.6, slope) == pytest.approx((1, 0.2), abs=0.06)


def test_the_fit_recovers_what_the_engine_would_show_to_three_seats():
    dice, games = random.Random(0), []
    for number in range(300):
        odds = [dice.random() ** 2, dice.random() ** 2, dice.random() ** 2 * (number % 5 > 0)]
        values, nodes = [each / sum(odds) for each in odds], dice.choice([100, 10_000])
        scores = shown(values, (1.2, 0.1, 2.0), nodes)
        games.append({"nodes": nodes, "scores": scores, "values": [values]})
    assert chances.fit(games) == pytest.approx((1.2, 0.1, 2.0), abs=0.05)


def test_a_fingerprint_tells_one_search_from_another():
    table, game = Fixed(), game_named("yavalath")
    before = table.fingerprint(game, Level(5))
    assert before == table.fingerprint(game, Level(5)) != table.fingerprint(game, Level(6))
    table.options = {"sharpness": 0.3}
    assert table.fingerprint(game, Level(5)) != before


def test_the_shipped_results_give_the_shipped_table(tmp_path, monkeypatch):
    """And a second run adds to the games of the first."""
    results, tables, shipped = tmp_path / "results", tmp_path / "tables", deepcopy(measured.SCALES)
    results.write_bytes(command.RESULTS.read_bytes())
    monkeypatch.setattr(command, "RESULTS", results)
    monkeypatch.setattr(command, "TABLES", tables)
    monkeypatch.setattr("time.process_time", lambda: 0.0)
    monkeypatch.setattr(measured, "SCALES", {**shipped, "yavalath": (), "edgecut-12": ()})
    command.main(["ratings", "yavalath", "edgecut-14", "--seconds", "0"])
    assert runpy.run_path(str(tables))["SCALES"] == shipped
    steps = json.loads(results.read_text())["yavalath"]
    first = next(iter(steps))
    results.write_text(json.dumps({"yavalath": {**steps, first: [20, 15, 0.1]}}))
    monkeypatch.setattr("tools.calibrate.ratings._costs", lambda *_: [0] + [1e9] * len(steps))
    command.main(["ratings", "yavalath", "--games", "24"])
    games, points, _ = json.loads(results.read_text())["yavalath"][first]
    assert games == 24 and 15 <= points <= 19
