import random

from ishiban.engine.scale import scale_of
from ishiban.games.catalogue import game_named
from tests.study.reviewing import engine
from tools.placement import career, main


def test_a_weak_player_is_placed_below_a_stronger_one(capsys):
    game = game_named("yavalath-compact")
    weak, strong = (
        career(engine(), game, scale_of(game.name).rating_of(level), 8, random.Random(1))[-1].after
        for level in (1, 4)
    )
    assert weak.mean < strong.mean
    main(["yavalath-compact-3p", "--players", "1", "--games", "1", "--top", "1"])
    assert "within 150" in capsys.readouterr().out
