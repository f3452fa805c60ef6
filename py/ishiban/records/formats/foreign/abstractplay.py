"""A game state of AbstractPlay: JSON whose `stack` has the position after each `lastmove`."""

import json
import re
from dataclasses import dataclass

from ishiban.games.game import resignation
from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.document import Json, read_as, require
from ishiban.records.formats.doubts import BadImport
from ishiban.records.formats.foreign.replayed import Replayed
from ishiban.records.formats.text.claims import disagreement
from ishiban.records.formats.text.results import RESULT
from ishiban.records.model.reasons import BadSave
from ishiban.records.model.record import Record

_PROGRAM = "AbstractPlay"
_OBJECT = r'\{\s*+"'
_UNPLAYED_ENDS = ("draw", "abandoned")


@dataclass(slots=True)
class _State:
    game: str
    numplayers: int
    stack: tuple[Json, ...] = ()
    winner: tuple[int, ...] = ()
    variants: tuple[str, ...] = ()
    gameover: bool = False


def states(text: str) -> list[Json | None]:
    """Return each state in a text, or none. One that is not whole is None, and is the last."""
    if len(set(re.findall(r'"(game|numplayers|stack|lastmove)"\s*+:', text))) < 2:
        return []
    found: list[Json | None] = []
    decoder, end = json.JSONDecoder(strict=False), 0
    while start := re.compile(_OBJECT).search(text, end):
        try:
            state, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            return [*found, None]
        found.append(state)
    return found


def read_state(state: Json | None) -> Record:
    try:
        if state is None:
            raise Refusal(BadSave.NOT_JSON)
        told = read_as(_State, state)
        name, players, variants, over = told.game, told.numplayers, told.variants, told.gameover
        stack, winners = told.stack, [*told.winner]
        require(bool(stack) and not stack[0].get("lastmove"), "stack")
        require(all(isinstance(entry.get("lastmove"), str) for entry in stack[1:]), "lastmove")
        moves = [entry["lastmove"].strip() for entry in stack[1:]]
    except Refusal as why:
        raise Refusal(BadImport.IMPORT_DAMAGED, because=why, program=_PROGRAM) from None
    if name != "yavalath" or variants or players not in (2, 3):
        other = ", ".join([name, *variants]) + f" ({players})" * (name == "yavalath")
        raise Refusal(BadImport.OTHER_GAME, program=_PROGRAM, text=excerpt(other))

    replayed = Replayed("yavalath-3p" if players == 3 else "yavalath", len(moves))
    last = moves[-1] if moves else ""
    for move, entry in zip(
        moves[: -1 if last in _UNPLAYED_ENDS else None], stack[1:], strict=False
    ):
        with replayed.reading(move):
            _play(replayed, move, winners)
        if not _same_board(replayed, entry.get("board")):
            how = Refusal(BadImport.BOARD_DIFFERS)
            raise replayed.stopped(Refusal(BadImport.IMPORT_DAMAGED, because=how, program=_PROGRAM))

    position = replayed.position
    if over and not position.over and last in (*_UNPLAYED_ENDS, "resign", "timeout"):
        # One resignation ends a game of three there, and the other two share the win.
        shared = "-".join(f"1/{len(winners)}" if seat in winners else "0" for seat in (1, 2, 3))
        result = "Draw" if last == "draw" else shared if len(winners) == 2 < players else ""
        return replayed.draft.record(((RESULT, result),) if result else ())
    ours = [seat + 1 for seat, share in enumerate(position.scores() or ()) if share]
    drawn = position.over and position.winner is None and not winners
    if "gameover" in state and (over != position.over or not (drawn or sorted(winners) == ours)):
        raise replayed.stopped(disagreement(f"gameover: {json.dumps(over)}, winner: {winners}"))
    return replayed.draft.record()


def _play(replayed: Replayed, move: str, winners: list[int]) -> None:
    position = replayed.position
    if move == "pass" and position.out:
        return
    if move in ("resign", "timeout"):
        losers = [seat for seat in position.live if seat + 1 not in winners]
        seat = losers[0] if len(losers) == 1 else position.seat
        if seat is None or (move == "timeout" and seat != position.seat):
            raise Refusal(BadMove.GAME_OVER if position.over else BadImport.WRONG_PLAYER)
        replayed.play(resignation(position, seat) if move == "resign" else TIMEOUT)
        return
    try:
        replayed.play(replayed.game.parse(move))
    except Refusal as why:
        if why.reason is BadMove.MUST_BLOCK and position.out:
            raise Refusal(BadImport.DUTY_DROPPED, why.cells, blocks=why.details["blocks"]) from None
        raise


def _same_board(replayed: Replayed, board: object) -> bool:
    """Compare the stones with those that an entry lists, if it lists any."""
    listed = board.get("value") if isinstance(board, dict) else None
    if not isinstance(listed, list) or not listed:
        return True
    stones = enumerate(replayed.position.stones)
    ours = [[replayed.game.cell_name(cell), colour] for cell, colour in stones if colour]
    return len(listed) == len(ours) and all(stone in listed for stone in ours)
