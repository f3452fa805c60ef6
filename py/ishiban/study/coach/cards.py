"""Making cards of the player's own mistakes, and turning them so that each showing differs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from zlib import crc32

from ishiban.games.game import Game, move_name
from ishiban.games.position import Position
from ishiban.games.setup import write_setup
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.facts import Card, Goal
from ishiban.study.coach.judging import Task
from ishiban.study.coach.turning import Turn, turns_of
from ishiban.study.review.grades import Report

_LONGEST_LINE = 21


def cards_from(
    game: Game, positions: Sequence[Position], report: Report, seat: int
) -> Iterator[Card]:
    """Make a card of each of a seat's key moments."""
    for moment in report.lessons(seat):
        position = positions[moment.ply - 1]
        task = Task.of_moment(Record.new(game, position), ROOT, moment)
        yield _card(game, position, task.goal, task.played, task.better)


def opening_card(
    game: Game, position: Position, played: Sequence[int], right: Sequence[int]
) -> Card:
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


def _id(game: Game, position: Position) -> str:
    least = min(turn.position(position).stones for turn in turns_of(game))
    rest = f"{game.name} {position.colours[position.seat or 0]}"
    return f"{crc32(least + rest.encode()):08x}"
