import pytest

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import play
from ishiban.games.position import Cause
from ishiban.games.refusal import BadMove
from ishiban.study.descriptor import threats
from ishiban.ui.board.descriptor import MODULES, descriptor_of
from ishiban.ui.board.stills import scene_of
from ishiban.ui.core.markup import to_html
from ishiban.ui.core.settings import LANGUAGES, Settings
from ishiban.ui.core.words import words_for
from ishiban.ui.help.rules import keys_view, rules_view

CHAPTERS = {family: descriptor_of(family).rulebook for family in MODULES}
SCENES = {
    figure.caption.rpartition(".")[2]: scene_of(figure)
    for chapter in CHAPTERS.values()
    for section in chapter
    for figure in section.figures
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_game_has_rules_that_credit_its_designer(language):
    words = words_for(language)
    assert set(CHAPTERS) == {game_named(name).family for name in RULES_NAMES}
    assert "Cameron Browne" in to_html(rules_view("yavalath", Settings(), words))
    assert "Mark Steere" in to_html(rules_view("edgecut", Settings(), words))
    assert "<kbd>Enter</kbd>" in to_html(keys_view(words))


def test_the_figures_show_what_their_captions_say():
    endings = {
        name: (scene.position.verdict.cause, scene.position.winner)
        for name, scene in SCENES.items()
        if scene.position.over
    }
    assert endings == {
        "four": (Cause.ROW, 0),
        "three": (Cause.LOSING_ROW, 1),
        "path": (Cause.PATH, 0),
    }
    refusals = {name: scene.refusal.reason for name, scene in SCENES.items() if scene.refusal}
    assert refusals == {"refused": BadMove.CROSSCUT_NEARER}
    for name, winner in (("threat", None), ("trapped", 0), ("duty", None)):
        game, position, block = SCENES[name].game, SCENES[name].position, SCENES[name].marks[0].move
        assert threats(game, position) == (block,)
        assert play(game, position, block).winner == winner
    for scene in (SCENES["crosscut"], SCENES["allowed"]):
        block = min(scene.spotlight)
        assert sorted(scene.spotlight) == list(scene.game.block_cells(block))
        assert scene.game.is_crosscut(scene.position.stones, block)
