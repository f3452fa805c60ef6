"""`ishiban review`: each game's turning points and key moments, as a line of JSON."""

import json
from dataclasses import asdict
from functools import partial
from typing import Any

from tqdm import tqdm

from ishiban.cli.replay import read_text
from ishiban.door.reading import read
from ishiban.door.reviewing import review
from ishiban.games.refusal import Reason, Refusal

_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"


class BadGames(Reason):
    GAMES_UNREADABLE = "{cause}"


def run(file: str, rules: str | None) -> int:
    """Every game is read before the first is reviewed, so that a fault is told at once."""
    text = read_text(file)
    try:
        boards = read(text, rules)
    except ValueError as error:  # of several games, it names the one at fault
        raise Refusal(BadGames.GAMES_UNREADABLE, cause=str(error)) from None
    for number, board in enumerate(boards, 1):
        name = f"game {number} of {len(boards)}"
        with tqdm(desc=name, total=1, bar_format=_BAR, leave=False, disable=None) as bar:
            found = review(board, partial(_show, bar))
        moments = [asdict(moment) for moment in found.moments]
        print(
            json.dumps({"rules": board.rules, "moves": board.moves, "moments": moments}), flush=True
        )
    return 0


def _show(bar: Any, share: float) -> None:
    bar.update(share - bar.n)
