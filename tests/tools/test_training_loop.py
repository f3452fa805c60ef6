"""The loop, with real self-play and gates. Only the last tests need PyTorch."""

import multiprocessing
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tools.training import loop
from tools.training.command import SUBJECTS, main
from tools.training.store import Store, add_lines, read_lines
from tools.training.subject import Plan

COMPACT = SUBJECTS["yavalath-compact"]
GOOD = COMPACT.shipped.read_bytes()
BAD = bytes(random.Random(1).choices([*range(8), *range(248, 256)], k=len(GOOD)))
PLAN = Plan(positions=40, nodes=20, reuse=4, batch=16, gate_games=120, gate_nodes=8)


def round_that_learns(weights, shipped, tmp_path, monkeypatch, **given):
    subject = replace(COMPACT, shipped=tmp_path / "shipped.bin")
    subject.shipped.write_bytes(shipped)
    monkeypatch.setattr(loop, "learn", lambda *_: (weights, {}))
    entry = loop.run_round(subject, Store(tmp_path / "run"), PLAN, 0, **given)
    return entry, subject.shipped.read_bytes()


@pytest.mark.parametrize(("learned", "shipped"), [(GOOD, BAD), (BAD, GOOD)], ids=["won", "lost"])
def test_only_a_network_that_wins_its_gate_ships(tmp_path, monkeypatch, learned, shipped):
    entry, after = round_that_learns(learned, shipped, tmp_path, monkeypatch)
    assert (entry["shipped"], after) == (learned == GOOD, GOOD)
    assert Store(tmp_path / "run").latest.read_bytes() == learned


def test_weights_asked_for_elsewhere_do_not_ship(tmp_path, monkeypatch):
    _, after = round_that_learns(GOOD, BAD, tmp_path, monkeypatch, out=tmp_path / "out.bin")
    assert (after, (tmp_path / "out.bin").read_bytes()) == (BAD, GOOD)


def test_a_stopped_round_keeps_its_games_and_carries_on(tmp_path, monkeypatch):
    store = Store(tmp_path / "run")
    add_lines(store.games(1), [{"positions": PLAN.positions - 1}])
    with store.games(1).open("a") as torn:
        torn.write('{"positi')
    entries = [round_that_learns(BAD, GOOD, tmp_path, monkeypatch)[0] for _ in range(2)]
    kept, added = read_lines(store.games(1))
    assert kept == {"positions": PLAN.positions - 1}
    assert added["positions"] > 0
    assert [entry["round"] for entry in entries] == [1, 2]
    assert list(read_lines(store.log)) == entries


def test_a_helper_fills_the_next_rounds_and_ends_with_the_main_process(tmp_path, monkeypatch):
    store = Store(tmp_path / "run")
    parent = SimpleNamespace(is_alive=lambda: store.positions(2) < PLAN.positions)
    monkeypatch.setattr(loop, "parent_process", lambda: parent)
    loop.help_out(COMPACT, store, PLAN, 0, 1)
    helped = list(store.records(1))
    assert store.positions(1) >= PLAN.positions
    assert len({str(record) for record in helped}) == len(helped)
    round_that_learns(BAD, GOOD, tmp_path, monkeypatch)
    assert list(store.window(1, 1)) == helped * 2


@pytest.mark.torch
@pytest.mark.parametrize("name", ["yavalath-compact", "yavalath-compact-3p", "edgecut"])
def test_learning_lowers_the_losses_and_exports_what_the_kernel_reads(name):
    from tools.training import fit

    subject, dice = SUBJECTS[name], random.Random(0)
    shipped = subject.shipped.read_bytes()
    assert subject.learner(shipped, 0).export() == shipped
    learner, games = subject.learner(None, 0), subject.self_play(shipped, 20, dice)
    samples = [sample for _ in range(2) for sample in learner.samples(next(games))]
    before = fit.measure(learner, samples, PLAN)
    fit.fit(learner, samples, 50, replace(PLAN, rate=0.01), dice)
    after = fit.measure(learner, samples, PLAN)
    assert all(after[loss] < before[loss] for loss in before)
    subject.kernel(subject.arena[0], learner.export())


@pytest.mark.torch
@pytest.mark.parametrize(("name", "positions"), [("yavalath-compact", 60), ("edgecut", 30)])
def test_a_whole_round_writes_new_weights_where_it_is_told(tmp_path, monkeypatch, name, positions):
    monkeypatch.delattr("os.nice", raising=False)
    shipped, out = SUBJECTS[name].shipped, tmp_path / "new"
    before = shipped.read_bytes()
    flags = f"--rounds 1 --positions {positions} --nodes 10 --batch 16 --helpers 1".split()
    main([name, "--start", str(shipped), "--out", str(out), "--folder", str(tmp_path), *flags])
    assert shipped.read_bytes() == before != out.read_bytes()
    assert len(out.read_bytes()) == len(before)
    assert not multiprocessing.active_children()


@pytest.mark.torch
def test_a_run_from_nothing_is_gated_and_ships_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("os.nice", raising=False)
    monkeypatch.setitem(SUBJECTS, COMPACT.name, replace(COMPACT, shipped=tmp_path / "shipped"))
    (tmp_path / "shipped").write_bytes(GOOD)
    flags = ["--rounds=1", "--positions=60", "--nodes=10", "--gate-games=20", "--gate-nodes=4"]
    main([COMPACT.name, "--fresh", "--folder", str(tmp_path), *flags])
    assert '"shipped": false' in capsys.readouterr().out
    assert (tmp_path / "shipped").read_bytes() == GOOD
