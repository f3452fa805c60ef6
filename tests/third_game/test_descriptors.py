"""Every game keeps its descriptors' promises, and one that is only listed gets the whole page."""

import random
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from ishiban.engine import catalogue as engines
from ishiban.engine.family import Family, Level, Options
from ishiban.engine.service import Engine
from ishiban.games.catalogue import FORMS, Forms, game_named, names_of
from ishiban.games.game import play
from ishiban.ui.board import descriptor
from ishiban.ui.board.descriptor import descriptor_of, surface_of
from ishiban.ui.board.events import Pointer, Tap
from ishiban.ui.core import words
from ishiban.ui.core.effects import Download
from tests.third_game.rules import Noughts
from tests.ui.harness import Tab
from tools.toolchain.compiler import build_native

HERE = Path(__file__).parent
FAMILIES = (*FORMS, "noughts")


@pytest.fixture(scope="module", autouse=True)
def catalogues():
    """These four lines are all that the product is told."""
    build_native(HERE / "kernel.py")
    kernel = import_module("tests.third_game.kernel").NoughtsKernel
    family = Family(lambda *_: kernel(2, 9), Options(), lambda _: (Level(nodes=200),) * 8)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(FORMS, "noughts", Forms(Noughts, {}))
        patch.setitem(engines.FAMILIES, "noughts", family)
        patch.setitem(descriptor.MODULES, "noughts", "tests.third_game.page")
        patch.setattr(words, "FOLDERS", [*words.FOLDERS, HERE / "locales"])
        words.words_for.cache_clear()
        yield
    words.words_for.cache_clear()


@pytest.fixture(scope="module")
def engine():
    return Engine(pool=20_000)


def thought(tab, engine):
    while tab.requests:
        tab.send(engine.solve(replace(tab.request, nodes=min(tab.request.nodes or 200, 200))))
    return tab


def clicked(tab, move):
    game = tab.state.scene.game
    surface = surface_of(game.name, False)
    for cell in game.cells_of(move):
        at = tuple(along / surface.extent for along in surface.centre(cell))
        tab.send(Tap(at, Pointer.MOUSE, 700))
    return tab


def test_the_catalogues_list_the_same_games():
    assert FORMS.keys() == engines.FAMILIES.keys() == descriptor.MODULES.keys()


@pytest.mark.parametrize("family", FAMILIES)
def test_a_surface_finds_its_cells_and_targets_exactly_the_legal_moves(family):
    chance, names = random.Random(1), list(names_of(family))
    assert {*descriptor_of(family).ladder} <= {*names}
    for name in chance.sample(names, min(len(names), 5)):
        game, surface = game_named(name), surface_of(name, chance.random() < 0.5)
        cells, position = range(len(game.start.stones)), game.start
        assert [surface.cell_at(surface.centre(cell)) for cell in cells] == list(cells)
        for _ in range(8):
            legal, targets = game.legal_moves(position), surface.targets(position)
            offered = {(c,) for c in cells if targets.allows((c,))}
            offered |= {(c, other) for c in cells for other in targets.partners(c) if c < other}
            assert offered == {game.cells_of(move) for move in legal} - {()}
            position = play(game, position, chance.choice(legal)) if legal else position


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_game_is_played_saved_shared_and_reviewed(family, language, engine):
    chance, tab = random.Random(2), Tab(language=language)
    assert f'data-action="start" data-value="{family}"' in tab.html
    assert "rulebook" in tab.act("open", family).html
    assert "<dialog" in tab.act("new", family).html
    tab.act("close").act("start", family)
    while tab.phase == "human":
        scene, before = tab.state.scene, tab.moves
        assert 'role="gridcell"' in tab.html
        thought(clicked(tab, chance.choice(scene.game.legal_moves(scene.position))), engine)
        assert tab.moves != before
    assert tab.phase == "over" and tab.reload().moves == tab.moves

    link = re.search(r'value="#(\w+)" data-share-url', tab.act("share").html)[1]
    record = tab.act("save-record").last(Download).text
    assert Tab(link).moves == Tab().act("import", record).moves == tab.moves
    assert "data-decisive-move" in thought(tab.act("review"), engine).html
    assert 'data-action="resume"' in tab.act("library").html
