"""Play two UGI engines against each other, and rate the first against the second."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from math import ceil
from pathlib import Path

from tqdm import tqdm

from ishiban.games.catalogue import game_named
from ishiban.games.refusal import Refusal
from ishiban.records.formats.text.pgn import write_record
from tools.match import openings
from tools.match.player import EngineError, Entrant
from tools.match.rating import SPRT_BOUND, Tally
from tools.match.referee import Referee

SIDES = ("first", "second")


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f'"{text}" is not NAME=VALUE')
    return name, value


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.match", description=__doc__)
    add = parser.add_argument
    add("rules", help="a rules name, such as yavalath or edgecut-26")
    add("first", help="the command of the engine to rate")
    add("second", help="the command of its opponent, which fills every other seat")
    add("--games", type=int, default=200, help="rounded up to whole rounds (default 200)")
    add("--go", default="movetime 100", help='the words after go (default "movetime 100")')
    for side in SIDES:
        add(f"--{side}-go", metavar="GO", help=f"replaces --go for the {side} engine")
        add(f"--{side}-option", type=_option, action="append", default=[], metavar="NAME=VALUE")
    add("--openings", type=Path, metavar="FILE", help="JSON openings, in place of random ones")
    add("--plies", type=int, default=2, help="the length of a random opening (default 2)")
    add("--seed", type=int, default=1, help="seeds the openings and the engines (default 1)")
    add("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop once one is shown")
    add("--records", type=Path, metavar="DIR", help="default build/matches/RULES-SEED")
    add("--patience", type=float, default=120, help="seconds an engine may be silent (default 120)")
    args = parser.parse_args(argv)
    if args.games < 1 or args.patience <= 0:
        parser.error("--games and --patience must be above 0")
    if args.plies < 0 or args.seed < 0:
        parser.error("--plies and --seed cannot be negative")
    if args.sprt and not args.sprt[0] < args.sprt[1]:
        parser.error("--sprt needs ELO0 below ELO1")
    return args


def _play(
    referee: Referee, starts: Iterator[openings.Opening], tally: Tally, args: argparse.Namespace
) -> None:
    folder = args.records or Path("build", "matches", f"{args.rules}-{args.seed}")
    folder.mkdir(parents=True, exist_ok=True)
    total = ceil(args.games / tally.seats) * tally.seats
    with tqdm(total=total, unit="game", disable=None) as progress:
        while tally.games < total:
            opening, shares = next(starts), []
            for seat in range(tally.seats):
                number = tally.games + seat + 1
                share, record = referee.play(opening, seat, args.seed * 10_007 + number)
                (folder / f"{number:04}.txt").write_text(write_record(record), encoding="utf-8")
                shares.append(share)
                progress.update()
            tally.rounds.append(tuple(shares))
            progress.set_postfix_str(f"{tally.score:.1%}")
            if args.sprt and abs(tally.log_likelihood_ratio(*args.sprt)) >= SPRT_BOUND:
                return


def _sprt_verdict(tally: Tally, lower: float, upper: float) -> str:
    ratio = tally.log_likelihood_ratio(lower, upper)
    accepted = f"accepts Elo {upper if ratio > 0 else lower:+g}"
    verdict = accepted if abs(ratio) >= SPRT_BOUND else "is undecided"
    return f"SPRT {verdict}: log-likelihood ratio {ratio:+.2f}, bounds ±{SPRT_BOUND:.2f}"


def _run(args: argparse.Namespace) -> None:
    game = game_named(args.rules)
    given = vars(args)
    first, second = (
        Entrant(given[side], given[f"{side}_go"] or args.go, tuple(given[f"{side}_option"]))
        for side in SIDES
    )
    starts = (
        openings.from_file(game, args.openings)
        if args.openings
        else openings.at_random(game, args.plies, args.seed)
    )
    with closing(Referee(game, first, second, args.patience)) as referee:
        tally = Tally(referee.seats)
        try:
            with suppress(KeyboardInterrupt):
                _play(referee, starts, tally, args)
        finally:  # the rounds that were finished count, whatever ended the match
            if tally.rounds:
                for entrant, account in zip((first, second), referee.accounts, strict=True):
                    print(f"{entrant}: {account}")
                print(f"{game.name}: {tally}")
                if args.sprt:
                    print(_sprt_verdict(tally, *args.sprt))


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _run(_arguments(argv))
    except (Refusal, EngineError, openings.OpeningError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
