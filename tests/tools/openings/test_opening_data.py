"""The shipped data against the certificates, the rules and an exact search."""

import lzma
import random
import shutil

import pytest

from ishiban.assets import STATIC
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.position import WHITE
from ishiban.study.openings.data import VALUES, stored_entry, twins
from ishiban.study.openings.values import LOSS, WIN
from tools.openings.command import GUIDED, PROVEN
from tools.openings.compose import compose
from tools.openings.tree import Plan
from tools.solve.certificates import CERTIFICATES, Claim, images

UNSHOWN = "yavalath-compact", False
"""Here a win can be proven and its move not stored, as the largest proof does not fit."""
BOARDS = [name for name in GUIDED if name.startswith("yavalath")]


def claims(name):
    for path in CERTIFICATES.glob(f"{name}.*.xz"):
        with lzma.open(path) as file:
            yield Claim.read(file.readline().decode().strip())


def sound_lines(game, position=None, moves=()):
    """Yield each position that main moves reach, with its entry, if it has one."""
    position = position or game.start
    entry = stored_entry(game, position)
    yield moves, position, entry
    for move in entry.main if entry and len(moves) < 6 else ():
        yield from sound_lines(game, play(game, position, move), (*moves, move))


def test_the_data_fits_its_room():
    assert sum(path.stat().st_size for path in (STATIC / "openings").iterdir()) < 1_500_000


@pytest.mark.parametrize("name", GUIDED)
def test_every_first_move_has_a_value_and_twins_share_it(name):
    game = game_named(name)
    values = stored_entry(game, game.start).values
    assert sorted(values) == list(game.legal_moves(game.start))
    for move in random.Random(0).sample(sorted(values), 30):
        assert {values[twin] for twin in twins(game, game.start, move)} == {values[move]}


def test_edgecuts_twins_are_a_half_turn_apart():
    game = game_named("edgecut-6")
    assert set(map(game.format, twins(game, game.start, game.parse("a1-a2")))) == {"a1-a2", "f5-f6"}


@pytest.mark.parametrize("name", PROVEN)
def test_the_map_says_what_the_certificates_claim(name):
    """After a new certificate, run `python -m tools openings`."""
    game = game_named(name)
    first = stored_entry(game, game.start).values
    decided = {}
    for claim in claims(name):
        move = claim.first_move
        if not claim.unless:
            decided |= dict.fromkeys(images(game, move), WIN if claim.winner == WHITE else LOSS)
        if claim.winner == WHITE:
            spared = {cell for reply in claim.unless for cell in images(game, reply, [move])}
            replies = stored_entry(game, play(game, game.start, move)).values
            assert all(replies[reply] == LOSS for reply in replies.keys() - spared)
    assert {move: value for move, value in first.items() if value.is_proven} == decided


@pytest.mark.parametrize("name", BOARDS)
def test_the_sound_lines_run_six_plies_deep_and_their_values_agree(name):
    game = game_named(name)
    for moves, position, entry in sound_lines(game):
        assert entry or position.over, list(map(game.format, moves))
        for move in entry.main if entry and len(moves) < 6 else ():
            after = play(game, position, move)
            if not after.over and entry.values[move].is_proven:
                value = stored_entry(game, after).value
                assert value == entry.values[move].opposite or (name, value.is_proven) == UNSHOWN


@pytest.mark.parametrize("name", PROVEN)
def test_an_exact_search_contradicts_no_sampled_verdict(name):
    game, engine, chance = game_named(name), Engine(pool=8000), random.Random(1)
    judged = [
        ((*moves, move), value)
        for moves, _, entry in sound_lines(game)
        for move, value in (entry.values.items() if entry else ())
        if value in (WIN, LOSS)
    ]
    confirmed = 0
    for moves, value in chance.sample(judged, 60):
        proof = engine.solve(Request(0, name, moves=moves, within=13, nodes=3000)).proof
        if proof:
            assert (proof.winner == (len(moves) - 1) % 2) == (value == WIN)
            confirmed += 1
    assert confirmed >= 10


def test_the_tool_builds_from_a_certificate_and_resumes(tmp_path, monkeypatch):
    name, folder = "yavalath-compact", tmp_path / "certificates"
    folder.mkdir()
    shutil.copy(CERTIFICATES / f"{name}.b3.black.xz", folder)
    plan = Plan(nodes=(50, 50, 50), widths=(9, 1, 1), glance=20)
    files = compose(name, tmp_path, plan, folder)
    monkeypatch.setattr(Engine, "solve", None)
    assert compose(name, tmp_path, plan, folder) == files
    game = game_named(name)
    first = files[f"{name}.txt"].decode().splitlines()[0].split("\t")[2]
    lost = {cell for cell, sign in enumerate(first) if VALUES[sign] == LOSS}
    assert lost == images(game, game.parse("b3"))


def test_edgecuts_smallest_map_is_what_the_exact_search_finds():
    game, engine = game_named("edgecut-6"), Engine(pool=8000)
    values = stored_entry(game, game.start).values
    assert sum(value == WIN for value in values.values()) == 6
    for move in random.Random(0).sample(sorted(values), 6):
        proof = engine.solve(Request(0, game.name, moves=(move,), within=16)).proof
        assert values[move] == (WIN, LOSS)[proof.winner]
