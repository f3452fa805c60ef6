"""What the opening guide says of a position: its data, the rules and a search, put together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, play
from ishiban.games.position import WHITE, Position
from ishiban.games.refusal import Refusal
from ishiban.games.yavalath import Yavalath
from ishiban.records.formats.saves import Summary
from ishiban.records.model.players import Kind
from ishiban.study.openings.data import (
    DRAW,
    LOSS,
    OPEN,
    SOUND_POINTS,
    WIN,
    Entry,
    Value,
    opening_key,
    proven_moves,
    stored_entry,
    symmetries,
    twins,
)

_MAIN_MOVES = 3
_SECONDS, _LOST_SECONDS, _WINNING_SECONDS = 2.0, 0.5, 10.0
_LINES = {"yavalath": 100, "edgecut": 5}


def appraised(game: Game, position: Position, proven: Value, found: Entry | None = None) -> Entry:
    """`proven` is what the move before proves for the player on turn, and `found` a search."""
    if position.over:
        return Entry({})
    stored = stored_entry(game, position) or Entry({})
    found = found or Entry({})
    values = {**stored.values} | dict.fromkeys(proven_moves(game, position), WIN)
    for move, value in found.values.items():
        for twin in twins(game, position, move):
            if twin not in values or (value.is_proven and not values[twin].is_proven):
                values[twin] = value
    if isinstance(game, Yavalath):
        values = _with_pie(game, position, values) | _plain_ends(game, position)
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
    return Entry(values, tuple(m for m in ranked if is_sound(values[m], best))[:_MAIN_MOVES] or ())


def is_sound(value: Value, best: Value) -> bool:
    """Say if a move keeps a proven win, or else is estimated to be about as good as the best."""
    if best in (WIN, LOSS):
        return value.worth >= best.worth
    return value not in (LOSS, OPEN) and value.worth >= best.worth - SOUND_POINTS


def distinct(game: Game, position: Position, moves: Iterable[int]) -> list[int]:
    """Keep the first of each set of twins."""
    turns, kept = opening_key(game, position)[1], dict[int, int]()
    for move in moves:
        kept.setdefault(min(turn[move] for turn in turns) if move < len(turns[0]) else move, move)
    return list(kept.values())


def first_move_value(game: Game, move: int) -> Value:
    """Return what a first move is worth to White without the pie rule: a reason to swap."""
    stored = stored_entry(game, game.start)
    return stored.values.get(move, OPEN) if stored else OPEN


def _with_pie(game: Yavalath, position: Position, values: dict[int, Value]) -> dict[int, Value]:
    """The second player takes the better side, so a first move is worth the lesser of the two."""
    if game.pie and position == game.start:
        return {m: min(v, v.opposite, key=lambda side: side.worth) for m, v in values.items()}
    if game.can_swap(position):
        return {**values, game.swap: first_move_value(game, position.stones.index(WHITE))}
    return values


def _plain_ends(game: Yavalath, position: Position) -> dict[int, Value]:
    """Judge the moves that end the game, or leave a winning row open."""
    seat, stones = position.seat or 0, position.stones
    own, other = position.colours[seat], position.colours[1 - seat]
    free, threats = game.legal_moves(position), game.winning_cells(stones, other)
    ends = {free[0]: DRAW} if len(free) == 1 else {}
    ends |= {move: LOSS for move in free if {*threats} - {move}}
    ends |= dict.fromkeys(game.losing_cells(stones, own), LOSS)
    return ends | dict.fromkeys(game.winning_cells(stones, own), WIN)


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
    return replace(
        request, seconds=_LOST_SECONDS if proven == LOSS else _SECONDS, lines=_LINES[game.family]
    )


def second_opinion(game: Game, moves: tuple[int, ...]) -> Request:
    return Request(0, game.name, moves=moves, seconds=_SECONDS, lines=2)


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


def own_results(
    game: Game, moves: tuple[int, ...], games: Iterable[Summary]
) -> dict[object, Counter[float]]:
    """Count the player's scores in finished games, by the `line_key` of their next position.

    A game counts if it was on this board, and just one of its players sat at this device.
    """
    board, results = game.name.removesuffix("-swap"), dict[object, Counter[float]]()
    for summary in games:
        seats = [seat for seat, player in enumerate(summary.players) if player.kind is Kind.LOCAL]
        scores = summary.position.scores()
        if summary.rules.removesuffix("-swap") != board or summary.study or summary.setup:
            continue
        if scores is None or len(seats) != 1:
            continue
        for key in _next_keys(game, summary.opening, moves):
            results.setdefault(key, Counter())[scores[seats[0]]] += 1
    return results


@lru_cache(maxsize=4096)
def _next_keys(game: Game, opening: str, moves: tuple[int, ...]) -> tuple[object, ...]:
    """Return where a game went on to, if it passed through the position after these moves."""
    try:
        played = tuple(map(game.parse, opening.split()[: len(moves) + 2]))
    except Refusal:  # it was resigned this early
        played = tuple(game.parse(name) for name in opening.split()[:-1])
    placed = _placed(game, played)
    depth = len(_placed(game, moves))
    if len(placed) < depth or line_key(game, placed[:depth]) != line_key(
        game, _placed(game, moves)
    ):
        return ()
    swapped = depth == len(moves) == 1 and placed != played
    return (*[line_key(game, placed[: depth + 1])] * (len(placed) > depth), *["swap"] * swapped)


def _placed(game: Game, moves: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(move for move in moves if game.cells_of(move))


def line_key(game: Game, moves: tuple[int, ...]) -> object:
    """Return what all orders and orientations of a line share."""
    if moves and not game.cells_of(moves[-1]):
        return "swap"
    moves = _placed(game, moves)
    if not isinstance(game, Yavalath):
        return min(tuple(turn[move] for move in moves) for turn in symmetries(game))
    return min(
        tuple(tuple(sorted(turn[move] for move in moves[side::2])) for side in (0, 1))
        for turn in symmetries(game)
    )
