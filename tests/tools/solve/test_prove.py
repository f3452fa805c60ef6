import numpy as np
import pytest

from ishiban.engine import book
from ishiban.games.catalogue import game_named
from ishiban.games.position import WHITE
from ishiban.games.square import to_bits
from tests.support import after
from tools.solve import native
from tools.solve.book import compose_book
from tools.solve.certificates import CERTIFICATES, Claim, check_certificate, write_certificate

native.build()

from tools.solve.network import fit, lessons, load_weights  # noqa: E402
from tools.solve.prove import prove  # noqa: E402
from tools.solve.search import Search  # noqa: E402


@pytest.fixture
def weights(tmp_path):
    return load_weights(tmp_path / "untrained.npz")


def stones(*names):
    return to_bits(map(game_named("yavalath").parse, names))


def test_an_untrained_search_writes_a_certificate_that_is_accepted(tmp_path, weights):
    search = Search(5, weights, 18, 12)
    claim = Claim.read("yavalath e5 white")
    assert search.run(stones("e5"), stones("a1"), True, 100_000) == 0
    proven = prove(claim, search, tmp_path / "state.npz", seconds=0)
    assert claim.game.parse("a1") not in proven.unless
    assert claim.game.parse("d4") in proven.unless
    path = write_certificate(proven, search.winning_move, tmp_path)
    assert check_certificate(path)[0] == proven


def test_a_saved_search_goes_on_as_if_it_had_not_stopped(tmp_path, weights):
    position = stones("e5"), stones("d4"), True
    unbroken, resumed = Search(5, weights, 14, 12), Search(5, weights, 14, 12)
    unbroken.run(*position, 300)
    unbroken.graph.save(tmp_path / "state.npz")
    resumed.graph.restore(tmp_path / "state.npz")
    assert resumed.run(*position, 0) == unbroken.run(*position, 0)
    assert resumed.graph.table().tobytes() == unbroken.graph.table().tobytes()
    resumed.run(*position, 300)
    assert resumed.graph.table()[1]["work"] == 600


def test_a_lost_position_is_never_proven(weights):
    search = Search(5, weights, 16, 12)
    assert search.run(stones("a1", "a3", "i5"), stones("e5", "d4", "e4", "h5"), True, 5000) > 0
    with pytest.raises(LookupError):
        search.winning_move(stones("a1"), stones("e5"))


def test_a_full_graph_stops_the_search(weights):
    search = Search(5, weights, 6, 12)
    assert search.run(stones("e5"), stones("d4"), True, 10_000) > 0
    with pytest.raises(MemoryError):
        search.run(stones("e5"), stones("d4"), True, 1)


def test_fitting_lowers_the_error(weights):
    search, chance = Search(5, weights, 14, 12), np.random.default_rng(0)
    search.run(stones("e5"), stones("d4"), True, 1500)
    sample = lessons(search, 2000, chance)
    assert fit(weights, 5, sample, 120, chance) < np.abs(sample["log_size"] - 3).mean() / 1.5


def test_the_book_plays_a_certificate(tmp_path, monkeypatch):
    claim, checker = check_certificate(CERTIFICATES / "yavalath.e5.xz")
    (tmp_path / "book.bin").write_bytes(compose_book([(claim, checker)])[0])
    monkeypatch.setattr(book, "BOOK", tmp_path / "book.bin")
    monkeypatch.setattr(book, "_text", book.cache(book._text.__wrapped__))
    game, start = after("yavalath", "")
    assert claim.winner == WHITE
    assert book.book_moves(game, start) == (game.parse("e5"),)
    for winner, loser, move, _ in checker.choices:
        if winner == stones("e5"):
            moves = book.book_moves(*after("yavalath", ["e5", game.format(loser.bit_length() - 1)]))
            assert move in moves
