"""The arguments of `ishiban match`. Every command loads this, so it imports nothing slow."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

SIDES = ("first", "second")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rules", metavar="RULES", help="a rules name, such as yavalath or edgecut-26")
    add("first", metavar="ENGINE", help="the command of the engine to rate, as one argument")
    add("second", metavar="ENGINE", help="that of its opponent, which fills every other seat")
    add("--games", type=_whole(1), default=200, metavar="N", help="in whole rounds (default 200)")
    add("--go", default="movetime 100", help='the words after go (default "movetime 100")')
    for side in SIDES:
        add(f"--{side}-go", metavar="GO", help=f"replaces --go for the {side} engine")
        add(f"--{side}-option", type=_option, action="append", default=[], metavar="NAME=VALUE")
    add("--openings", type=Path, metavar="FILE", help="JSON openings, in place of random ones")
    add("--plies", type=_whole(0), default=2, metavar="N", help="of a random opening (default 2)")
    add("--seed", type=_whole(0), default=1, metavar="N", help="of the openings and the engines")
    add("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop once one is shown")
    add("--records", type=Path, metavar="DIR", help="takes the games (default matches/RULES)")
    add(
        "--patience",
        type=_seconds,
        metavar="SECONDS",
        help="a move that takes longer forfeits (default: 10 more than twice movetime, or else 60)",
    )


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f'"{text}" is not NAME=VALUE')
    return name, value


def _whole(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"{text} is less than {least}")
        return int(text)

    return number


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 1e6:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number of seconds above 0')
    return seconds
