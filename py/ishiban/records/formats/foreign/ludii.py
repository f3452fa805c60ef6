"""A trial of Ludii: `game=…/Yavalath.lud`, its options, a `Move=` line a move, and the winner."""

import re
from itertools import pairwise

from ishiban.games.game import resignation
from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.doubts import BadImport
from ishiban.records.formats.foreign.replayed import Replayed
from ishiban.records.formats.text.claims import disagreement
from ishiban.records.formats.text.results import RESULT
from ishiban.records.model.record import Record

_PROGRAM = "Ludii"
_GAME = r"(?m)^[^\w\n]*+game ?= ?([^\n]*)\.lud\b"
_MOVE = r"(?m)^[^\w\n]*+move ?= ?([^\n]*)"
_BOARDS = {"5x5": "", "4x4": "-compact"}
_SEATS = ("1", "2", "3")


def trials(text: str) -> list[str]:
    """Return each trial in a text, or none."""
    starts = [found.start() for found in re.finditer(_GAME, text)]
    if not starts and re.search(r"(?m)^[^\w\n]*+move=\[move:", text):
        raise Refusal(BadImport.IMPORT_DAMAGED, program=_PROGRAM)
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def read_trial(text: str) -> Record:
    lines = [line.strip() for line in re.findall(_MOVE, text)]
    replayed = Replayed(_rules(text, lines), len(lines))
    for line in lines:
        cell = _field(line, "to")
        with replayed.reading(f"to={cell}" if cell else line):
            _play(replayed, line)
    position = replayed.position
    # The file may list a count of the legal moves for each move.
    if len(lines) < text.count("legal moves list size") - 1 or text.count("move=[") > len(lines):
        raise replayed.stopped(Refusal(BadImport.IMPORT_DAMAGED, program=_PROGRAM))
    for winner in re.findall(r"(?m)^[^\w\n]*+winner ?= ?([0-9]{1,3})", text):
        # Ludii numbers its players as we do colours, and after a swap may mean either.
        seat = position.winner
        if int(winner) in ((0,) if seat is None else (seat + 1, position.colours[seat])):
            continue
        if position.over or _field(text, "endtype") in ("", "naturalend"):
            raise replayed.stopped(disagreement(f"winner={winner}"))
        return replayed.draft.record(((RESULT, f"Player {winner} wins"),))
    return replayed.draft.record()


def _field(text: str, name: str) -> str:
    found = re.search(rf"\b{name} ?= ?(-?\w*)", text)
    return found[1] if found else ""


def _rules(text: str, lines: list[str]) -> str:
    name = re.split(r"[/\\¥]", re.findall(_GAME, text)[0])[-1]
    size = re.search(r"board size/(\w*)", text)
    count = re.search(r"players/(\w*)", text)
    players = count[1] if count else "3" if "mover=3" in text else "2"
    board = _BOARDS.get(size[1] if size else "5x5")
    if name != "yavalath" or board is None or players not in ("2", "3"):
        other = ", ".join([name, *(option[0] for option in (size, count) if option)])
        raise Refusal(BadImport.OTHER_GAME, program=_PROGRAM, text=excerpt(other))
    swap = any("[swap:" in line for line in lines)
    return f"yavalath{board}{'-3p' if players == '3' else '-swap' * swap}"


def _play(replayed: Replayed, line: str) -> None:
    position, game = replayed.position, replayed.game
    mover, cells = _field(line, "mover"), set(re.findall(r"\bto ?= ?(-?\w*)", line))
    if mover not in _SEATS[: len(position.colours)] or line.count("[") != line.count("]"):
        raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(line))
    seat = position.colours.index(int(mover))
    if "[pass:" in line and seat in position.out:
        return
    if "[forfeit:" in line:
        loser = _field(line, "player").removeprefix("p")
        known = loser in _SEATS[: len(position.colours)]
        replayed.play(resignation(position, position.colours.index(int(loser)) if known else seat))
        return
    if not position.over and (seat != position.seat or _field(line, "what") not in ("", mover)):
        raise Refusal(BadImport.WRONG_PLAYER)
    if "[swap:" in line:
        replayed.play(game.parse("swap"))
    elif len(cells) != 1 or not re.fullmatch("[0-9]{1,3}", cell := cells.pop()):
        raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(line))
    elif int(cell) >= len(position.stones):
        raise Refusal(BadMove.OFF_BOARD, cell=cell)
    else:
        replayed.play(int(cell))
