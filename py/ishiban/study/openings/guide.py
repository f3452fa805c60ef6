"""What the opening guide says of a position: its data, the rules and a search, put together."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.study.openings.data import distinct, joined, proven_moves, stored_entry
from ishiban.study.openings.repertoire import repertoire_of
from ishiban.study.openings.values import LOSS, OPEN, SOUND_POINTS, WIN, Entry, Value

SAFE_PERCENT = 40
"""A reply is safe if it is proven not to lose, or is estimated at this much or more."""

_MAIN_MOVES = 3
_SECONDS, _LOST_SECONDS, _WINNING_SECONDS = 2.0, 0.5, 10.0
_ALL_LINES, _BEST_LINES = 100, 5


def appraised(game: Game, position: Position, proven: Value, found: Entry | None = None) -> Entry:
    """`proven` is what the move before proves for the player on turn, and `found` a search."""
    if position.over:
        return Entry({})
    stored = stored_entry(game, position) or Entry({})
    found = found or Entry({})
    values = {**stored.values} | dict.fromkeys(proven_moves(game, position), WIN)
    values = repertoire_of(game.family).ruled(game, position, joined(game, position, values, found))
    if proven == LOSS:
        values = dict.fromkeys([*values, *game.legal_moves(position)], LOSS)
    hopes = [move for move in game.legal_moves(position) if values.get(move) != LOSS]
    if proven == WIN and len(hopes) == 1:
        values[hopes[0]] = WIN
    order = [*stored.main, *found.main, *(m for m in values if values[m] != LOSS)]
    ranked = sorted(distinct(game, position, order), key=lambda move: -values[move].worth)
    best = values[ranked[0]] if ranked else LOSS
    if best == LOSS and hopes:
        return Entry(values)
    if stored.main and ranked[0] == stored.main[0] and position != game.start:
        return Entry(values, stored.main)
    return Entry(values, tuple(m for m in ranked if is_sound(values[m], best))[:_MAIN_MOVES])


def is_sound(value: Value, best: Value) -> bool:
    """Say if a move is about as good as the best. Where all moves lose, any is."""
    return best == LOSS or (value not in (LOSS, OPEN) and value.worth >= best.worth - SOUND_POINTS)


class Replies(NamedTuple):
    safe: int
    unknown: int
    """How many were hardly searched, and so may be safe too."""
    legal: int


def replies(game: Game, position: Position, entry: Entry) -> Replies:
    values = [entry.values.get(move, OPEN) for move in game.legal_moves(position)]
    return Replies(sum(v.worth >= SAFE_PERCENT for v in values), values.count(OPEN), len(values))


@lru_cache(maxsize=32)
def replies_after(game: Game, position: Position, move: int, value: Value) -> Replies | None:
    """Count the safe replies to a move of this value, if they are known without a search."""
    after = play(game, position, move)
    if after.over or not (value == WIN or stored_entry(game, after)):
        return None
    return replies(game, after, appraised(game, after, proven_by(value)))


def proven_by(value: Value) -> Value:
    """Return what a move of this value proves for the player who is then on turn."""
    return value.opposite if value in (WIN, LOSS) else OPEN


def question(
    game: Game, moves: tuple[int, ...], position: Position, proven: Value, known: Entry
) -> Request | None:
    """Return the search that a position still needs, if any."""
    request = Request(0, game.name, moves=moves)
    if position.over or known.value == WIN:
        return None
    if proven == WIN:
        return replace(request, seconds=_WINNING_SECONDS)
    if stored_entry(game, position):
        return None
    lines = _ALL_LINES if repertoire_of(game.family).weighs_all else _BEST_LINES
    return replace(request, seconds=_LOST_SECONDS if proven == LOSS else _SECONDS, lines=lines)


def searched(game: Game, position: Position, answer: Answer) -> Entry:
    """Read the answer to a `question`, or raise Refusal if the rules do not allow its moves."""
    found = Entry.found(answer, position.seat or 0)
    book = dict.fromkeys(answer.book, WIN)
    values = book | dict(found.values) | book
    if answer.proof and position.seat in answer.proof.losers:
        values = dict.fromkeys([*values, *game.legal_moves(position)], LOSS)
    for move in values.keys() - set(game.legal_moves(position)):
        play(game, position, move)
    return Entry(values, tuple(values))
