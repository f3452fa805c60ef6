import random
from itertools import islice, pairwise

import pytest

from ishiban.engine.edgecut import EdgecutOptions, new_kernel
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Position
from tests.support import after, random_game
from tools.edgecut.distance import crosscut_distance
from tools.edgecut.plans import PLANS, choose
from tools.edgecut.samples import Sample, samples_of
from tools.edgecut.subject import SUBJECT

GAME = game_named("edgecut-10")
SHIPPED = SUBJECT.shipped.read_bytes()


@pytest.fixture(scope="module")
def records():
    return list(islice(SUBJECT.self_play(SHIPPED, 24, random.Random(1)), 8))


@pytest.fixture(scope="module")
def samples(records):
    return [sample for record in records for sample in samples_of(record)]


@pytest.fixture
def model():
    pytest.importorskip("torch")
    return SUBJECT.learner(SHIPPED, 0)


def test_samples_teach_legal_moves_and_a_surprise_is_played_again(records, samples):
    for game, stones, side, chance, policy in samples:
        assert set(dict(policy)) <= set(game.legal_moves(Position(stones, side, (BLACK, WHITE))))
        assert 0 <= chance <= 1
    moves = [[turn["move"] for turn in record["turns"]] for record in records]
    assert any(again[:-6] == first[: len(again) - 6] != [] for first, again in pairwise(moves))


def test_games_stored_without_the_moves_values_still_teach():
    turns = [{"move": GAME.parse("e5-f5"), "black_chance": 0.5, "visits": [[88, 3], [2, 3]]}]
    (sample,) = samples_of({"rules": GAME.name, "turns": turns, "winner": 0})
    assert (sample.chance, sample.policy) == (pytest.approx(0.9), [(88, 0.5), (2, 0.5)])


def test_the_trainer_sees_what_the_kernel_sees(model, samples):
    """They differ under a threat, and where rounding decides the last move on the shortlist."""
    batch, alike = [sample for sample in samples if len(sample.policy) > 2][::5], 0
    judged = model.judge(batch)
    best = (judged.scores - 1e4 * (judged.stands_for == 0))[:, :40].softmax(1).amax(1)
    for sample, odds, prior in zip(batch, judged.odds, best.tolist(), strict=True):
        kernel = new_kernel(sample.game, EdgecutOptions(sight=1))
        kernel.load(sample.stones, sample.side, (BLACK, WHITE), 0)
        priors, values, *_ = kernel.judge()
        seen = values[sample.side], max(priors.values())
        alike += seen == pytest.approx((odds.sigmoid().item(), prior), abs=1e-3)
    assert alike > 0.8 * len(batch) > 5


def test_the_gradient_through_the_circuits_matches_a_finite_difference(model):
    """On this board every move is shortlisted, and the policy feels the links only by voltages."""
    game = game_named("edgecut-4")
    batch = [
        Sample(game, position.stones, position.seat, 0.5, [(moves[ply], 1.0)])
        for moves, positions in (random_game(game, seed) for seed in range(30))
        for ply, position in enumerate(positions[:-1])
        if len(game.legal_moves(position)) <= 17
    ]
    links = model.parameters[5]
    model.losses(batch)["policy"].backward()
    step, losses = 0.001 * links.grad.sign(), []
    for change in (step, -2 * step):
        links.data += change
        losses.append(model.losses(batch)["policy"].item())
    assert (losses[0] - losses[1]) / 2 == pytest.approx((links.grad * step).sum().item(), rel=0.05)


def test_crosscut_distance_is_zero_for_a_path_alone():
    assert crosscut_distance(GAME.start.stones, 10, BLACK) == 9
    stones = after("edgecut-10", "e5-f5")[1].stones
    assert [crosscut_distance(stones, 10, colour) for colour in (BLACK, WHITE)] == [7, 8]
    end = random_game(GAME, 1)[1][-1]
    assert [not crosscut_distance(end.stones, 10, c) for c in end.colours] == [*end.scores()]


@pytest.mark.parametrize("plan", ["beginner", "edge", "centre"])
def test_a_plan_beats_random_play(plan):
    position, moves, chance = GAME.start, [], random.Random(1)
    while not position.over:
        scripted = choose(GAME, position, moves, PLANS[plan], chance)
        moves.append(chance.choice(GAME.legal_moves(position)) if position.seat else scripted)
        position = play(GAME, position, moves[-1])
    assert position.winner == 0


@pytest.mark.parametrize(
    ("plan", "reply"), [("mirror-centre", "d9-e9"), ("mirror-diagonal", "b6-b7")]
)
def test_a_mirror_copies_the_last_move(plan, reply):
    position, moves = after(GAME.name, "f2-g2")[1], [GAME.parse("f2-g2")]
    assert GAME.format(choose(GAME, position, moves, PLANS[plan], random.Random(1))) == reply
