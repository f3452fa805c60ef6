import pytest

from ishiban.games.game import move_name, play, read_move
from ishiban.games.hexagon import hexagon
from ishiban.games.position import BLACK, COLOUR_NAMES, WHITE, Cause
from ishiban.games.refusal import BadMove, Refusal
from tests.engine.positions import rules_of
from tests.support import after, perft, vectors

VECTORS = vectors("yavalath")
CAUSES = {"line": Cause.ROW, "last_standing": Cause.LOSING_ROW, "full": Cause.FULL, None: None}


@pytest.mark.parametrize("case", VECTORS["rule_cases"] + VECTORS["games"], ids=lambda c: c["name"])
def test_vector_case(case):
    game, position = after(rules_of(case), case["moves"])
    expected = case["expected"]
    legal = [move_name(game, move) for move in game.legal_moves(position)]
    assert position.seat == expected["to_move"]
    assert position.winner == expected["winner"]
    assert sorted(position.out) == sorted(expected["eliminated"])
    assert (position.verdict.cause if position.over else None) == CAUSES[expected["reason"]]
    assert len(legal) == expected["legal_count"]
    assert ("swap" in legal) == expected["swap_legal"]
    if expected["legal"] is not None:
        assert sorted(legal) == sorted(expected["legal"])
    if not position.over:
        assert COLOUR_NAMES[position.colours[position.seat]] == expected["to_move_colour"]
    for text in case.get("illegal", []):
        with pytest.raises(Refusal):
            play(game, position, read_move(game, text))


@pytest.mark.parametrize("case", VECTORS["perft"], ids=rules_of)
def test_move_counts(case):
    game, position = after(rules_of(case), case["moves"])
    for depth, count in enumerate(case["counts"], 1):
        if count < 60_000:
            assert perft(game, position, depth) == count


def test_swap_hands_the_stone_to_the_second_seat():
    _, position = after("yavalath-swap", "e5 swap")
    assert (position.seat, position.colours) == (0, (BLACK, WHITE))


def test_a_seat_that_must_block_may_resign():
    game, position = after("yavalath-3p", "e1 a1 i1 e2 a3 i3 e4 a5")
    with pytest.raises(Refusal) as refused:
        play(game, position, read_move(game, "c3"))
    assert refused.value.reason is BadMove.MUST_BLOCK
    assert [game.cell_name(cell) for cell in refused.value.cells] == ["e3"]
    resigned = play(game, position, read_move(game, "resign"))
    assert (resigned.seat, resigned.out, resigned.verdict.cause) == (0, (2,), Cause.RESIGN)


def test_the_verdict_holds_the_whole_row():
    game, position = after("yavalath", "e1 a1 e2 a2 e4 i1 e5 i2 e3")
    assert [game.cell_name(c) for c in position.verdict.cells] == ["e1", "e2", "e3", "e4", "e5"]
    assert position.scores() == (1, 0)


def test_symmetries_are_distinct_and_keep_lines():
    board = hexagon(5)
    maps = board.symmetries()
    lines = {frozenset((*a, cell, *b)) for cell, rays in enumerate(board.rays) for a, b in rays}
    assert len(set(maps)) == 12
    for image in maps:
        assert {frozenset(image[cell] for cell in line) for line in lines} == lines
