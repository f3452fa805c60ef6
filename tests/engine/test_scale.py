import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest

from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.measured import SCALES
from ishiban.engine.messages import Request
from ishiban.engine.scale import scale_of
from ishiban.engine.strength import level_at, rungs_of
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import LEVELS
from tools.toolchain import PACKAGE


def settings(rules, rating, lot=0.5):
    game = game_named(rules)
    return level_at(FAMILIES[game.family], game, rating, lot)


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_the_levels_are_points_on_a_measured_scale(rules):
    game, scale = game_named(rules), scale_of(rules)
    family, ratings = FAMILIES[game.family], SCALES[scale.board_class]
    assert len(ratings) == len(rungs_of(family, game))
    assert all(low < high for low, high in pairwise(ratings))
    assert [settings(rules, rating) for rating in scale.levels] == list(family.levels(game))
    assert [scale.level_near(rating + 1) for rating in scale.levels] == list(LEVELS)


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_the_ladder_has_no_cliff_after_level_seven(rules):
    scale = scale_of(rules)
    assert (scale.ladder[:7], scale.ladder[-1]) == (scale.levels[:7], scale.highest)
    assert all(0 < high - low <= 300 for low, high in pairwise(scale.ladder[6:]))


def test_the_same_settings_lie_further_apart_on_a_larger_board():
    for sizes in ((8, 10, 14, 16), (18, 26, 34)):
        sevenths = [scale_of(f"edgecut-{size}").rating_of(7) for size in sizes]
        assert all(high > low + 50 for low, high in pairwise(sevenths))


def test_a_rating_beyond_the_scale_plays_at_its_nearer_end():
    scale = scale_of("yavalath")
    assert settings("yavalath", 1) == settings("yavalath", scale.lowest)
    assert settings("yavalath", 10**6) == settings("yavalath", scale.highest)


def test_between_two_rungs_a_whole_setting_is_drawn_by_lot():
    low, high = scale_of("yavalath").levels[4:6]
    lots = [(step + 0.5) / 100 for step in range(100)]
    between = [settings("yavalath", low + (high - low) // 4, lot) for lot in lots]
    assert {level.options.sight for level in between} == {2, 3}
    assert fmean(level.options.sight for level in between) == pytest.approx(2.25, abs=0.02)
    assert settings("yavalath", low).nodes < between[0].nodes < settings("yavalath", high).nodes


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-3p", "edgecut-8"])
def test_a_rating_plays_alike_for_a_seed(engine, rules):
    asks = [Request(1, rules, rating=850, seed=seed) for seed in range(24)]
    moves = [engine.solve(ask).move for ask in asks]
    assert moves == [engine.solve(replace(ask, level=7)).move for ask in asks]
    assert len(set(moves)) > 1


def test_a_game_that_was_never_measured_has_even_steps():
    assert scale_of("noughts").levels == tuple(range(400, 2000, 200))


def test_the_scale_loads_no_kernel():
    code = "import sys, ishiban.engine.scale; sys.exit(any('kernels' in m for m in sys.modules))"
    subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=True)
