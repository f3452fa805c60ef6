"""Boards from text or bytes."""

from ishiban.door.board import Board, checked
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal
from ishiban.records.formats.backup import is_backup, read_backup
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.reader import read_all
from ishiban.records.model.record import Record, states_result


def read(data: str | bytes, rules: str | None = None) -> list[Board]:
    """Return each game at the end of its main line. `rules` serves a record that names none."""
    if rules is not None:
        game_named(checked("the rules name", rules, str))
    text = decode(data) if isinstance(data, bytes) else checked("what is read", data, str)
    texts = read_backup(text).games if is_backup(text) else (text,)
    games = [game for each in texts for game in read_all(each, rules)]
    boards = []
    for number, game in enumerate(games, 1):
        if isinstance(game, Refusal):
            raise game if len(games) == 1 else ValueError(f"game {number}: {game}")
        boards.append(_board_of(game.record))
    return boards


def _board_of(record: Record) -> Board:
    moves = [move_name(record.game, move) for move in record.main_line]
    board = Board(record.game.name, moves, record.setup)
    # A stated result would turn false with the next `play` or `undo`.
    board.headers = dict(header for header in record.headers if not states_result(header))
    return board
