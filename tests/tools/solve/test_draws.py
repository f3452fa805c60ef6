"""Late positions of Compact, whose values a plain minimax gives."""

import lzma
import random
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE
from tests.engine.positions import replayed
from tools.solve.book import compose_book
from tools.solve.certificates import Claim, check_certificate, draws, write_certificate
from tools.solve.checker import BadProofError
from tools.solve.command import build_search, main

build_search()

from tools.solve.practice import load_networks  # noqa: E402
from tools.solve.prove import prove  # noqa: E402
from tools.solve.search import Search  # noqa: E402

GAME = game_named("yavalath-compact")
DRAWN = (
    "c5,e1,g1,e6,e2,a2,f1,c6,g2,c3,a4,f4,b3,d2,d1,b4,c2,c4,g4,d3,d4,b2,a1,c1,d6,b1,a3,e4,f3,d7,f5"
)


@cache
def whites_score(position):
    if position.over:
        return position.scores()[0]
    scores = (whites_score(play(GAME, position, move)) for move in GAME.legal_moves(position))
    return (min if position.seat else max)(scores)


def certified(claim, folder):
    """Return the certificate of a whole claim, if the search proves it."""
    search = Search(GAME, load_networks(GAME, folder / "none"), 14, 37, claim.holds)
    proven = prove(claim, search, folder / f"{claim.stem}.npz", seconds=20)
    return write_certificate(claim, search.winning_move, folder) if proven == claim else None


@pytest.mark.parametrize("seed", range(6))
def test_exactly_what_is_true_is_proven_and_accepted(tmp_path, seed):
    """Seed 0 is the drawn position. The others lift some of its stones, which makes no row."""
    dice, drawn = random.Random(seed), [GAME.parse(name) for name in DRAWN.split(",")]
    white, black = drawn[::2], drawn[1::2]
    if seed:
        white, black = dice.sample(white, 15 + seed % 2), dice.sample(black, 15)
    moves = [*chain(*zip(white, black, strict=False)), *white[15:]]
    position = replayed(GAME, moves)
    for colour, score in ((WHITE, whites_score(position)), (BLACK, 1 - whites_score(position))):
        for holds in (False, True):
            claim = Claim(GAME, moves[0], colour, (), holds, tuple(moves[1:]))
            path = certified(claim, tmp_path)
            assert bool(path) == (score >= (0.5 if holds else 1))
            assert not path or check_certificate(path)[0] == claim


def test_a_draw_takes_a_certificate_for_each_side_and_neither_proves_a_win(tmp_path, capsys):
    claims = [Claim.read(f"{GAME.name} {DRAWN} {colour} holds") for colour in ("white", "black")]
    paths = [certified(claim, tmp_path) for claim in claims]
    assert not draws(claims[:1]) and not draws([claims[0], replace(claims[1], unless=(0,))])
    main(["check", *map(str, paths)])
    assert f"{DRAWN}: a draw" in capsys.readouterr().out
    assert compose_book(map(check_certificate, paths)) == compose_book([])
    for path in paths:
        path.write_bytes(lzma.compress(lzma.decompress(path.read_bytes()).replace(b" holds", b"")))
        with pytest.raises(BadProofError, match="fills"):
            check_certificate(path)


@pytest.mark.parametrize(
    "text", ["a1,a1 white holds", "a1,g1,a2,g3,a3 black holds", "a1,g1,a2,g3,a4,c1 black holds"]
)
def test_no_claim_stands_on_an_opening_that_is_illegal_over_or_lost(text):
    with pytest.raises(BadProofError):
        Claim.read(f"{GAME.name} {text}").checked(lambda _winner, _loser: -1)
