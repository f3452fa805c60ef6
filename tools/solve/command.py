"""Prove the first moves of two-player Yavalath, check the proofs, or write the book."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from ishiban.engine.book import BOOK
from tools.solve.book import compose_book
from tools.solve.certificates import (
    BOARDS,
    CERTIFICATES,
    Claim,
    board_game,
    check_certificate,
    draws,
    write_certificate,
)
from tools.solve.checker import BadProofError, Checker
from tools.toolchain import ROOT
from tools.toolchain.compiler import build_native


def build_search() -> None:
    """The search runs only compiled, so this comes before any import of it."""
    for declarations in sorted(Path(__file__).parent.glob("*.pxd")):
        build_native(declarations.with_suffix(".py"), tuned=True)


def _train(options: argparse.Namespace) -> None:
    build_search()
    from tools.solve.practice import practise

    options.work.mkdir(parents=True, exist_ok=True)
    path = options.work / f"{options.rules}.bin"
    practise(board_game(options.rules), path, options.rounds, options.calm, options.seed)


def _prove(options: argparse.Namespace) -> None:
    claim = Claim.read(f"{options.rules} {options.move} {options.winner}{' holds' * options.holds}")
    build_search()
    from tools.solve.practice import load_networks
    from tools.solve.prove import prove
    from tools.solve.search import Search

    options.work.mkdir(parents=True, exist_ok=True)
    networks = load_networks(claim.game, options.work / f"{options.rules}.bin")
    search = Search(claim.game, networks, options.bits, options.calm, claim.holds)
    state = options.work / f"{claim.stem}.npz"
    proven = prove(claim, search, state, options.seconds)
    if proven is None:
        sys.exit(f"{claim}: not proven")
    print(f"{proven}: {write_certificate(proven, search.winning_move, options.work)}")


def _checked(paths: list[Path]) -> Iterator[tuple[Claim, Checker]]:
    for path in paths or sorted(CERTIFICATES.glob("*.xz")):
        began = time.process_time()
        try:
            claim, checker = check_certificate(path)
        except BadProofError as error:
            sys.exit(f"{path.name} is rejected: {error}")
        seconds = time.process_time() - began
        print(f"{claim}: accepted, {len(checker.checked):,} positions, {seconds:.0f} s", flush=True)
        yield claim, checker


def _check(options: argparse.Namespace) -> None:
    claims = [claim for claim, _ in _checked(options.certificates)]
    for place in draws(claims):
        print(f"{place}: a draw, as both sides hold")
    print(f"Certificates accepted: {len(claims)}")


def _book(options: argparse.Namespace) -> None:
    book = compose_book(_checked(options.certificates))
    BOOK.write_bytes(book)
    print(f"{BOOK.name}: {len(book):,} bytes")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    train = commands.add_parser("train", help="improve the networks that steer the search")
    train.add_argument("rules", choices=BOARDS)
    train.add_argument("--rounds", type=int, default=30)
    train.add_argument("--seed", type=int, default=0)
    prove = commands.add_parser("prove", help="search for a proof, and write its certificate")
    prove.add_argument("rules", choices=BOARDS)
    prove.add_argument("move", help="White's first move, or several moves parted by commas")
    prove.add_argument("winner", choices=["white", "black"])
    prove.add_argument("--holds", action="store_true", help="prove only that it does not lose")
    prove.add_argument("--seconds", type=float, default=600, help="CPU time for this run")
    prove.add_argument(
        "--bits", type=int, choices=range(12, 28), default=24, metavar="N", help="hold 2^N nodes"
    )
    check = commands.add_parser("check", help="check certificates with the plain rules")
    book = commands.add_parser("book", help="check certificates and write the opening book")
    for command, run in ((train, _train), (prove, _prove)):
        command.add_argument("--work", type=Path, default=ROOT / "build" / "solve")
        command.add_argument(
            "--calm", type=int, default=9, help="beyond this many stones, attacks must threaten"
        )
        command.set_defaults(run=run)
    for command, run in ((check, _check), (book, _book)):
        command.add_argument("certificates", type=Path, nargs="*", help="default: all that we have")
        command.set_defaults(run=run)
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (LookupError, MemoryError, ValueError) as error:
        sys.exit(str(error))
