from itertools import pairwise

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, play, read_move
from ishiban.games.refusal import BadMove, Refusal
from tests.support import after, perft, random_game, vectors

VECTORS = vectors("edgecut")
REASONS = {
    "not in a crosscut": BadMove.NO_CROSSCUT,
    "new crosscut nearer the centre": BadMove.CROSSCUT_NEARER,
    "new crosscut at equal distance": BadMove.CROSSCUT_LEVEL,
}
SMALL = [f"edgecut-{size}{measure}" for size in (4, 6, 10) for measure in ("", "-ring")]


def legal_names(game, position):
    return sorted(move_name(game, move) for move in game.legal_moves(position))


def accepts(game, position, move):
    try:
        play(game, position, move)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("case", VECTORS["rule_cases"])
def test_vector_case(case):
    game, position = after(f"edgecut-{case['size']}", case["moves"])
    assert legal_names(game, position) == case["legal"]
    assert legal_names(game_named(f"{game.name}-ring"), position) == case["legal_ring"]
    with pytest.raises(Refusal) as refused:
        play(game, position, read_move(game, case["illegal"]["move"]))
    assert refused.value.reason is REASONS[case["illegal"]["reason"]]


@pytest.mark.parametrize("case", VECTORS["games"])
def test_vector_game(case):
    game, position = after(f"edgecut-{case['size']}", [])
    for text, count in zip(case["moves"], case["legal_counts"], strict=True):
        assert len(game.legal_moves(position)) == count
        position = play(game, position, read_move(game, text))
    assert position.winner == ["black", "white"].index(case["winner"])


@pytest.mark.parametrize("case", VECTORS["perft"])
def test_move_counts(case):
    game, position = after(f"edgecut-{case['size']}", case["moves"])
    for depth, count in enumerate(case["counts"], 1):
        if count < 60_000:
            assert perft(game, position, depth) == count


@pytest.mark.parametrize("rules", SMALL)
@pytest.mark.parametrize("seed", range(4))
def test_random_games_keep_the_invariants(rules, seed):
    game = game_named(rules)
    _, positions = random_game(game, seed)
    for position, following in pairwise(positions):
        accepted = [move for move in range(game.move_codes) if accepts(game, position, move)]
        assert game.legal_moves(position) == accepted
        before, then = (
            [*sorted(map(game.distance, game.crosscuts(p.stones))), float("inf")]
            for p in (position, following)
        )
        assert then > before
    end = positions[-1]
    path, colour = end.verdict.cells, end.colours[end.winner]
    near, far = game.board.edges[colour]
    assert path[0] in near and path[-1] in far
    assert all(end.stones[cell] == colour for cell in path)
    assert all(second in game.board.neighbours(first) for first, second in pairwise(path))


def test_a_move_is_read_in_either_order():
    game = game_named("edgecut-34")
    assert move_name(game, read_move(game, "AA34-z34")) == "z34-aa34"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("f1-a2", BadMove.NOT_ADJACENT),
        ("a1-a1", BadMove.NOT_ADJACENT),
        ("f6-g6", BadMove.OFF_BOARD),
        ("a0-a1", BadMove.OFF_BOARD),
        ("a1", BadMove.UNREADABLE_MOVE),
    ],
)
def test_bad_notation_is_named(text, reason):
    with pytest.raises(Refusal) as refused:
        read_move(game_named("edgecut-6"), text)
    assert refused.value.reason is reason
