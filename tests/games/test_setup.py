from dataclasses import replace

import pytest

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.refusal import BadSetup, Refusal
from ishiban.games.setup import read_setup, write_setup
from tests.support import after, random_game


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_positions_survive_as_text(rules):
    game = game_named(rules)
    _, positions = random_game(game, 1)
    for position in positions[-2::-9]:
        assert read_setup(game, write_setup(game, position)) == replace(position, verdict=None)


def test_a_used_swap_stays_used():
    game, position = after("yavalath-swap", "e5 swap")
    assert read_setup(game, write_setup(game, position)) == position


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        ("yavalath-compact", "", BadSetup.SETUP_ROWS),
        ("yavalath-compact", "4/5/6/7/6/5/4w w", BadSetup.SETUP_ROW_LENGTH),
        ("yavalath-compact", "4/5/6/7/6/5/3 w", BadSetup.SETUP_ROW_LENGTH),
        ("yavalath-compact", "4/5/6/7/6/5/3r w", BadSetup.SETUP_SYMBOL),
        ("yavalath-compact", "4/5/6/7/6/5/4 w swap", BadSetup.SETUP_SYMBOL),
        ("yavalath-compact", "4/5/6/7/6/5/4", BadSetup.SETUP_TURN),
        ("yavalath-compact-3p", "4/5/6/7/6/5/4 w -w", BadSetup.SETUP_TURN),
        ("yavalath-compact", "4/5/6/7/6/5/4 w -b", BadSetup.SETUP_ALONE),
        ("yavalath-compact", "wwww/5/6/7/6/5/4 b", BadSetup.SETUP_WON),
        ("yavalath-compact", "1bbb/5/6/7/6/5/4 b", BadSetup.SETUP_LOST),
        ("edgecut-4", "b3/4/4/4 b", BadSetup.SETUP_COUNT),
        ("edgecut-4", "bbww/bbww/bbww/bbww b", BadSetup.SETUP_WON),
    ],
)
def test_an_impossible_setup_is_named(rules, text, reason):
    with pytest.raises(Refusal) as refused:
        read_setup(game_named(rules), text)
    assert refused.value.reason is reason
