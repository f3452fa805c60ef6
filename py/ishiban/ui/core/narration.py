"""Moves, turns and results as phrases, for the status line and the live region."""

from ishiban.games.game import Game, move_cells, move_name
from ishiban.games.position import Position
from ishiban.records.model.record import ROOT, Record
from ishiban.study.descriptor import threats
from ishiban.ui.core.effects import Sound
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.state import State


def standing(position: Position) -> Phrase:
    """Say whose turn it is, or who won."""
    if position.seat is not None:
        return phrase("status.turn", colour=Colour(position.colours[position.seat]))
    if position.winner is None:
        return phrase("status.draw")
    return phrase("status.won", colour=Colour(position.colours[position.winner]))


def verdict(position: Position) -> Phrase | None:
    """Say what the last move decided, if anything."""
    if position.verdict is None:
        return None
    seat, cause = position.verdict.seat, position.verdict.cause
    if seat is None:
        return phrase(f"verdict.{cause.value}")
    key = f"verdict.{cause.value}" if position.over else f"verdict.{cause.value}.out"
    return phrase(key, colour=Colour(position.colours[seat]), n=len(position.verdict.cells))


def move_named(game: Game, move: int) -> Phrase | str:
    """Name a move for reading: cells as in notation, and the others in the player's language."""
    name = move_name(game, move)
    return name if move_cells(game, move) else phrase(f"move.{name}")


def move_told(game: Game, before: Position, move: int) -> Phrase | None:
    """Say who played what. A concession has its verdict instead."""
    assert before.seat is not None
    colour, name = Colour(before.colours[before.seat]), move_name(game, move)
    if cells := move_cells(game, move):
        return phrase("told.pair" if len(cells) > 1 else "told.move", colour=colour, move=name)
    return phrase("told.swap") if move in game.declarations(before) else None


def arrival(record: Record, node: int) -> list[Phrase]:
    """Say which move of a game is now shown."""
    if node == ROOT:
        return [phrase("told.start")]
    here = record[node]
    told = move_told(record.game, record[here.parent].position, here.move)
    return [phrase("told.ply", n=here.ply), *filter(None, [told])]


def must_block(game: Game, position: Position) -> Phrase | None:
    if position.seat is None or not (cells := threats(game, position)):
        return None
    names = ", ".join(map(game.cell_name, cells))
    return phrase("told.block", colour=Colour(position.colours[position.seat]), cells=names)


def announced(
    state: State,
    game: Game,
    before: Position,
    move: int,
    after: Position,
    lost: bool = False,
    warns: bool = True,
) -> State:
    """Speak a move, its consequence and the turn, and sound it."""
    block = must_block(game, after) if warns else None
    onward = block or phrase("told.standing", standing=standing(after))
    state = state.saying(*filter(None, [move_told(game, before, move), verdict(after), onward]))
    sound = "move" if not after.over else "loss" if lost else "end"
    return state.asking(Sound(sound)) if state.settings.sound else state
