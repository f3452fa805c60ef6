"""Making cards of the player's own mistakes, and turning them so that each showing differs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from zlib import crc32

from ishiban.games.game import Game, move_name
from ishiban.games.position import Position
from ishiban.games.setup import read_setup, write_setup
from ishiban.study.coach.facts import Card, Goal
from ishiban.study.coach.turning import Turn, turns_of
from ishiban.study.review.grades import HOPELESS, Grade, Judgement, Report

_LONGEST_LINE = 21


def cards_from(
    game: Game, positions: Sequence[Position], report: Report, seat: int
) -> Iterator[Card]:
    """Make a card of each of a seat's missed wins and avoidable losses.

    The same good move, overlooked turn after turn, makes one card.
    """
    taught = set()
    for fault in report.faults:
        goal = _goal(fault, fault in report.decisive) if fault.seat == seat else None
        if goal and (goal, fault.better[0]) not in taught:
            taught.add((goal, fault.better[0]))
            position = positions[fault.ply - 1]
            played = fault.move, *(fault.after.line if fault.after.lost(seat) else ())
            lines = played, fault.better[: None if goal is Goal.WIN else 1]
            yield _card(game, position, goal, *lines)


def opening_card(
    game: Game, position: Position, played: Sequence[int], right: Sequence[int]
) -> Card | None:
    """A set-up offers no swap, so a position where only that is right makes no card."""
    legal = game.legal_moves(read_setup(game, write_setup(game, position)))
    right = [move for move in right if move in legal]
    if not right or played[0] not in legal:
        return None
    card = _card(game, position, Goal.OPENING, played, right[:1])
    return replace(card, accepted=" ".join(move_name(game, move) for move in right))


def turn_of(card: Card, showing: int) -> Turn:
    """Return how to show a card for the nth time: as in the game only if nothing differs."""
    position, turns = card.position, turns_of(card.game)
    others = [turn for turn in turns if turn.position(position) != position] or [turns[0]]
    return others[(int(card.id, 16) + showing) % len(others)]


def _card(game: Game, position: Position, goal: Goal, *lines: Sequence[int]) -> Card:
    played, better = (" ".join(move_name(game, m) for m in line[:_LONGEST_LINE]) for line in lines)
    return Card(_id(game, position), game.name, goal, write_setup(game, position), played, better)


def _goal(fault: Judgement, decisive: bool) -> Goal | None:
    before = fault.before
    if fault.concedes or not fault.better:
        return None
    if fault.misses_win:
        return Goal.WIN
    if fault.loses and (decisive or before.chances[fault.seat] >= HOPELESS):
        return Goal.HOLD
    return Goal.IMPROVE if decisive and fault.drop >= Grade.MISTAKE.value else None


def _id(game: Game, position: Position) -> str:
    least = min(turn.position(position).stones for turn in turns_of(game))
    rest = f"{game.name} {position.colours[position.seat or 0]}"
    return f"{crc32(least + rest.encode()):08x}"
