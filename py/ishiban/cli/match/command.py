"""`ishiban match`: play two UGI engines against each other, and rate the first."""

import argparse
import random
import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, cycle
from math import ceil
from pathlib import Path

from tqdm import tqdm

from ishiban.cli.match.arguments import SIDES
from ishiban.cli.match.openings import Opening, random_opening, read_openings
from ishiban.cli.match.player import Entrant
from ishiban.cli.match.rating import SPRT_BOUND, Tally
from ishiban.cli.match.referee import Referee
from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.formats.text.pgn import write_record


class BadMatch(Reason):
    SPRT_ORDER = "--sprt needs ELO0 below ELO1, and both within ±2000"
    RECORDS_UNWRITABLE = "cannot write the games: {cause}"


def run(given: argparse.Namespace) -> int:
    if given.sprt and not -2000 <= given.sprt[0] < given.sprt[1] <= 2000:
        raise Refusal(BadMatch.SPRT_ORDER)
    game = game_named(given.rules)
    openings, tally = _openings(game, given), Tally(len(game.start.colours))
    first, second = (_entrant(given, side) for side in SIDES)
    folder = given.records or Path("matches", game.name)
    with ExitStack() as stack:
        referee = Referee(game, first, second, stack)
        try:
            _play(referee, openings, tally, folder, given)
        except OSError as error:
            raise Refusal(BadMatch.RECORDS_UNWRITABLE, cause=str(error)) from error
        finally:  # the rounds that were finished count, whatever ended the match
            if tally.rounds:
                print(*referee.accounts, f"The games are in {folder}", sep="\n")
                print(f"{game.name}: {tally}")
                if given.sprt:
                    print(_sprt_verdict(tally, *given.sprt))
    return 0


def _entrant(given: argparse.Namespace, side: str) -> Entrant:
    own = vars(given)
    limit = own[f"{side}_go"] or given.go
    timed = re.search(r"movetime +([0-9]{1,9})\b", limit)
    patience = given.patience or (10 + int(timed[1]) / 500 if timed else 60)
    return Entrant(own[side], limit, patience, tuple(own[f"{side}_option"]))


def _openings(game: Game, given: argparse.Namespace) -> Iterator[Opening]:
    if given.openings:
        return cycle(read_openings(game, given.openings))
    dice = random.Random(given.seed)
    return (random_opening(game, given.plies, dice) for _ in count())


def _play(
    referee: Referee,
    openings: Iterator[Opening],
    tally: Tally,
    folder: Path,
    given: argparse.Namespace,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    free = (path for number in count(1) if not (path := folder / f"{number:04}.txt").exists())
    total = ceil(given.games / tally.seats) * tally.seats
    with tqdm(total=total, unit="game", disable=None) as progress:
        while tally.games < total and not (given.sprt and tally.decides(*given.sprt)):
            opening, shares = next(openings), []
            for seat in range(tally.seats):
                seed = given.seed * 10_007 + tally.games + seat + 1
                share, record = referee.play(opening, seat, seed)
                next(free).write_text(write_record(record), "utf-8", "replace")
                shares.append(share)
                progress.update()
            tally.rounds.append(tuple(shares))
            progress.set_postfix_str(f"{tally.score:.1%}")


def _sprt_verdict(tally: Tally, lower: float, upper: float) -> str:
    ratio = tally.log_likelihood_ratio(lower, upper)
    accepted = f"accepts Elo {upper if ratio > 0 else lower:+g}"
    verdict = accepted if tally.decides(lower, upper) else "is undecided"
    return f"SPRT {verdict}: log-likelihood ratio {ratio:+.2f}, bounds ±{SPRT_BOUND:.2f}"
