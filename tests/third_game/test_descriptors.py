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
from ishiban.study.descriptor import PACKAGES
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.board import descriptor
from ishiban.ui.board.descriptor import descriptor_of, surface_of
from ishiban.ui.board.events import Pointer, Tap
from ishiban.ui.core import words
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick
from tests.third_game.rules import Noughts
from tests.ui.harness import Tab
from tools.toolchain.compiler import build_native

HERE = Path(__file__).parent
FAMILIES = (*FORMS, "noughts")


@pytest.fixture(scope="module", autouse=True)
def catalogues():
    """These five lines are all that the product is told."""
    build_native(HERE / "kernel.py")
    kernel = import_module("tests.third_game.kernel").NoughtsKernel
    family = Family(lambda *_: kernel(2, 9), Options(), lambda _: (Level(nodes=200),) * 8)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(FORMS, "noughts", Forms(Noughts, {}))
        patch.setitem(engines.FAMILIES, "noughts", family)
        patch.setitem(descriptor.MODULES, "noughts", "tests.third_game.page")
        patch.setitem(PACKAGES, "noughts", "tests.third_game")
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
    assert FORMS.keys() == engines.FAMILIES.keys() == descriptor.MODULES.keys() == PACKAGES.keys()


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
        if "data-warning" in tab.html:
            thought(tab.act("play-on"), engine)
    assert tab.phase == "over" and tab.reload().moves == tab.moves

    link = re.search(r'value="#(\w+)" data-share-url', tab.act("share").html)[1]
    record = tab.act("save-record").last(Download).text
    assert Tab(link).moves == Tab().act("import", record).moves == tab.moves
    assert "data-decisive-move" in thought(tab.act("review"), engine).html
    assert 'data-action="resume"' in tab.act("library").html


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_lesson_is_learned_and_a_puzzle_is_solved(family, language, engine):
    tab, step, puzzle = (
        Tab(language=language),
        syllabus_of(family).basics[0],
        all_puzzles(family)[0],
    )
    assert f'data-value="{step.name}"' in tab.act("lessons").html
    assert 'role="gridcell"' in tab.act("lesson", step.name).html
    clicked(tab, step.tasks[0].lines(step.game)[0][0])
    assert tab.state.progress[step.progress_key]

    assert f'data-value="{family}/1"' in tab.act("puzzles", family).html
    assert 'role="gridcell"' in tab.act("puzzle", puzzle.id).html
    for move in puzzle.solution[::2]:
        thought(clicked(tab, move), engine).now += 5
        tab.send(Tick())
    assert tab.state.progress[f"puzzle:{puzzle.id}"] == 3


def test_the_third_games_review_gives_a_reason(engine):
    tab = Tab("rules=noughts&moves=a1,a2,b2,c3,b1,c1,b3&seats=human,human")
    page = thought(tab.act("review"), engine).html
    assert 'data-decisive-move="2"' in page
    fork = words.words_for("en")("reason.fork", colour="Black", cells="@", n=2)
    assert max(fork.split("@"), key=len) in page


def test_the_third_game_is_imported_from_a_log():
    log = [
        f"{('Ann', 'Bo')[n % 2]} plays {m}" for n, m in enumerate(["A2", "A1", "B2", "C1", "C2"])
    ]
    tab = Tab().act("import", "\n".join(log)).act("read-as", "rules=noughts").act("keep-log")
    assert (tab.state.scene.game.name, tab.moves) == ("noughts", "a2 a1 b2 c1 c2")
    assert tab.phase == "over"
