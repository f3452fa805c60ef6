import random

import pytest

from ishiban.engine import book
from ishiban.games.catalogue import game_named
from ishiban.games.position import WHITE
from ishiban.games.square import to_bits
from tests.support import after
from tools.solve.book import compose_book
from tools.solve.certificates import CERTIFICATES, Claim, check_certificate, write_certificate
from tools.solve.command import build_search

build_search()

from tools.solve import practice  # noqa: E402
from tools.solve.prove import prove  # noqa: E402
from tools.solve.search import FAILED, PROVEN, Search  # noqa: E402

GAME = game_named("yavalath")


@pytest.fixture
def untrained(tmp_path):
    return practice.load_networks(GAME, tmp_path / "absent.bin")


def stones(*names):
    return to_bits(map(GAME.parse, names))


EASY = stones("e5"), stones("d4")
HARD = stones("b3"), stones("e5")


def settle(search, position):
    for _ in range(300):
        if (value := search.run(*position, 5000)) in (PROVEN, FAILED):
            break
    return value


def test_a_partial_proof_is_accepted(tmp_path, untrained):
    search, claim = Search(GAME, untrained, 18, 9), Claim.read("yavalath e5 white")
    assert settle(search, (stones("e5"), stones("a1"))) == PROVEN
    proven = prove(claim, search, tmp_path / "state.npz", seconds=0)
    assert GAME.parse("a1") not in proven.unless
    assert GAME.parse("d4") in proven.unless
    path = write_certificate(proven, search.winning_move, tmp_path)
    assert check_certificate(path)[0] == proven


def test_a_graph_that_fills_up_is_thinned_out_and_still_proves_the_centre(tmp_path, untrained):
    search, claim = Search(GAME, untrained, 13, 9), Claim.read("yavalath e5 white")
    assert prove(claim, search, tmp_path / "state.npz", seconds=120) == claim
    assert search.graph.table()["visits"].max() > 1 and search.steps > 8 << 13
    assert check_certificate(write_certificate(claim, search.winning_move, tmp_path))[0] == claim


def test_a_saved_search_goes_on_from_where_it_stopped(tmp_path, untrained):
    stopped, resumed = Search(GAME, untrained, 16, 9), Search(GAME, untrained, 16, 9)
    value = stopped.run(*HARD, 5000)
    stopped.graph.save(tmp_path / "state.npz", stopped.method)
    resumed.graph.restore(tmp_path / "state.npz", resumed.method)
    assert resumed.run(*HARD, 0) == value
    resumed.run(*HARD, 5000)
    assert resumed.graph.table()["visits"].max() > 9900


def test_another_method_keeps_the_proofs_and_forgets_the_failures(tmp_path, untrained):
    strict, lenient = Search(GAME, untrained, 19, 3), Search(GAME, untrained, 19, 9)
    hopeless = stones("a1"), stones("e5")
    assert (settle(strict, EASY), settle(strict, hopeless)) == (PROVEN, FAILED)
    strict.graph.save(tmp_path / "state.npz", strict.method)
    lenient.graph.restore(tmp_path / "state.npz", lenient.method)
    assert lenient.run(*EASY, 0) == PROVEN
    assert 0 < lenient.run(*hopeless, 0) < 1


def test_a_state_too_large_for_the_graph_is_refused(tmp_path, untrained):
    search = Search(GAME, untrained, 17, 9)
    search.run(*HARD, 60_000)
    search.graph.save(tmp_path / "state.npz", search.method)
    with pytest.raises(MemoryError, match="larger graph"):
        Search(GAME, untrained, 12, 9).graph.restore(tmp_path / "state.npz", search.method)


def test_a_lost_position_is_never_proven(untrained):
    search = Search(GAME, untrained, 16, 12)
    lost = stones("a1", "a3", "i5"), stones("e5", "d4", "e4", "h5")
    assert settle(search, lost) == FAILED
    with pytest.raises(LookupError):
        search.winning_move(*lost)


def test_a_lesson_teaches_the_move_of_a_proof(untrained):
    search = Search(GAME, untrained, 17, 9)
    assert settle(search, EASY) == PROVEN
    lessons = practice.lessons(GAME, search, 0, 1 << 17, random.Random(0))
    (root,) = (lesson for lesson in lessons if len(lesson.policy) == 59)
    empty = [cell for cell in range(61) if not (EASY[0] | EASY[1]) >> cell & 1]
    assert (root.values[0], empty[root.policy.argmax()]) == (1, search.winning_move(*EASY))


@pytest.mark.torch
def test_practice_trains_each_network_apart_and_is_seeded(tmp_path, untrained, monkeypatch):
    for name, value in {"_OPENINGS": 3, "_STEPS": 2000, "_BATCHES": 60}.items():
        monkeypatch.setattr(practice, name, value)
    for name in ("one", "other"):
        practice.practise(GAME, tmp_path / name, rounds=1, calm=9, seed=1)
    trained = practice.load_networks(GAME, tmp_path / "one")
    assert len({*trained, *untrained}) == 3
    assert trained == practice.load_networks(GAME, tmp_path / "other")


def test_the_book_plays_a_certificate(tmp_path, monkeypatch):
    claim, checker = check_certificate(CERTIFICATES / "yavalath.e5.white.xz")
    (tmp_path / "book.bin").write_bytes(compose_book([(claim, checker)]))
    monkeypatch.setattr(book, "BOOK", tmp_path / "book.bin")
    monkeypatch.setattr(book, "_text", book.cache(book._text.__wrapped__))
    game, start = after("yavalath", "")
    assert claim.winner == WHITE
    assert book.book_moves(game, start) == (game.parse("e5"),)
    for winner, loser, move, _ in checker.choices:
        if winner == stones("e5"):
            moves = book.book_moves(*after("yavalath", ["e5", game.format(loser.bit_length() - 1)]))
            assert move in moves
