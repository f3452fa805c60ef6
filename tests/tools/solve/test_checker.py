import lzma
import random
from dataclasses import replace

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.position import WHITE
from tools.solve.certificates import CERTIFICATES, Claim, check_certificate, distinct_moves
from tools.solve.checker import BadProofError, Checker
from tools.solve.command import main

CENTRE = CERTIFICATES / "yavalath.e5.white.xz"
MOVES = lzma.decompress(CENTRE.read_bytes()).partition(b"\n")[2]


def certificate(folder, moves, claim="yavalath e5 white"):
    path = folder / CENTRE.name
    path.write_bytes(lzma.compress(f"{claim}\n".encode() + moves, preset=0))
    return path


def test_the_centre_certificate_is_accepted():
    claim, checker = check_certificate(CENTRE)
    assert (claim.game.name, claim.first_move, claim.winner) == ("yavalath", 30, WHITE)
    answered = {loser for winner, loser, _, _ in checker.choices if winner == 1 << 30}
    assert len(answered) == 60


@pytest.mark.parametrize("stem", ["yavalath-compact.d4.white", "yavalath-compact.b3.black"])
def test_each_colour_has_a_win_on_compact(stem):
    claim, _ = check_certificate(CERTIFICATES / f"{stem}.xz")
    assert str(claim) == stem.replace(".", " ")


@pytest.mark.parametrize(
    "moves",
    [MOVES[:-1], MOVES + b"\0", bytes([30]) + MOVES[1:], bytes([61]) + MOVES[1:], b""],
    ids=["cut", "padded", "occupied", "off the board", "empty"],
)
def test_a_corrupted_certificate_is_rejected(tmp_path, moves):
    with pytest.raises(BadProofError):
        check_certificate(certificate(tmp_path, moves))


@pytest.mark.parametrize("claim", ["yavalath e5 black", "yavalath a1 white"])
def test_a_certificate_proves_no_other_claim(tmp_path, claim):
    with pytest.raises(BadProofError):
        check_certificate(certificate(tmp_path, MOVES, claim))


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-compact"])
def test_legal_moves_alone_are_no_proof(rules):
    game, chance = game_named(rules), random.Random(1)

    def any_free_cell(winner, loser):
        return chance.choice([c for c in range(game.swap) if not (winner | loser) >> c & 1])

    with pytest.raises(BadProofError):
        Checker(game, any_free_cell).check(game.swap // 2, WHITE)


def test_a_partial_claim_cannot_drop_its_exception(tmp_path):
    path = CERTIFICATES / "yavalath.c3.white.xz"
    claim, _ = check_certificate(path)
    assert claim.unless
    bolder = replace(claim, unless=claim.unless[1:])
    moves = lzma.decompress(path.read_bytes()).partition(b"\n")[2]
    with pytest.raises(BadProofError):
        check_certificate(certificate(tmp_path, moves, bolder))


def test_the_command_names_a_damaged_file(tmp_path):
    path = tmp_path / CENTRE.name
    path.write_bytes(CENTRE.read_bytes()[:-40])
    with pytest.raises(SystemExit, match=r"yavalath\.e5\.white\.xz is rejected: .* damaged"):
        main(["check", str(path)])


@pytest.mark.parametrize(
    "name",
    ["yavalath e5", "yavalath z9 white", "edgecut-6 a1 white", "yavalath a1 black unless e5"],
)
def test_a_bad_claim_is_refused(name):
    with pytest.raises(ValueError, match="is not"):
        Claim.read(name)


def test_distinct_distinct_moves():
    game = game_named("yavalath")
    assert " ".join(map(game.format, distinct_moves(game))) == "a1 a2 a3 b2 b3 c3 c4 d4 e5"
