"""Whether a move answers a card: any does that the engine shows to be as good as the card's own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import play
from ishiban.records.model.record import Record
from ishiban.study.coach.facts import Card, Goal
from ishiban.study.coach.turning import turns_of
from ishiban.study.review.grades import Grade
from ishiban.study.review.inquiry import Inquiry

_DEEPER = 3
"""How many times a review's nodes an answer gets."""
_EXACT_SECONDS = 3.0
_LIKELY = 0.75
"""With this chance and no proof, a move may well win."""


class Worth(Enum):
    BEST = "best"
    AS_GOOD = "as_good"
    LISTED = "listed"
    UNPROVEN = "unproven"
    """It may win, and the engine cannot show it. This counts neither way."""
    CLOSE = "close"
    """It is a little worse. This counts neither way."""
    LOSES = "loses"
    NO_WIN = "no_win"
    WORSE = "worse"
    UNLISTED = "unlisted"
    """It is not one of the moves that the card accepts."""

    @property
    def right(self) -> bool | None:
        if self in (Worth.UNPROVEN, Worth.CLOSE):
            return None
        return self in (Worth.BEST, Worth.AS_GOOD, Worth.LISTED)


@dataclass(frozen=True, slots=True)
class Ruling:
    worth: Worth
    line: tuple[int, ...]
    """The move, and what is proven to follow."""


def ruling_on(card: Card, move: int, answers: Mapping[Request, Answer]) -> Ruling | Request:
    """Judge a legal move, or return the next search that this takes."""
    game, position, seat = card.game, card.position, card.position.seat or 0
    after, better, played = play(game, position, move), *map(card.line, (card.better, card.played))
    if after.winner is not None or seat in after.out:
        good = Worth.BEST if move == better[0] else Worth.AS_GOOD
        return Ruling(good if after.winner == seat else Worth.LOSES, (move,))
    failure = Worth.NO_WIN if card.goal is Goal.WIN else Worth.WORSE
    failure = Worth.UNLISTED if card.accepted else failure
    for turn in (turn for turn in turns_of(game) if turn.position(position) == position):
        for line, worth in ((better, Worth.BEST), (played, Worth.LOSES if played[1:] else failure)):
            if turn.move(line[0]) == move:
                return Ruling(worth, tuple(map(turn.move, line)))
    if card.accepted:
        return Ruling(Worth.LISTED if move in card.line(card.accepted) else failure, (move,))
    nodes = _DEEPER * Inquiry.of(Record.new(game)).nodes
    search = Request(0, card.rules, card.setup, (move,), nodes=nodes, book=False)
    if search not in answers:
        return search
    answer = answers[search]
    if _proves(answer, seat):
        return Ruling(Worth.AS_GOOD, _line(move, answer))
    if card.goal is Goal.WIN:
        if answer.proof:
            return Ruling(Worth.LOSES if _dooms(answer, seat) else failure, _line(move, answer))
        # A win that is as quick as the card's may lie where the estimates do not lead.
        exact = replace(
            search, nodes=None, seconds=_EXACT_SECONDS, within=len(better) - 1, attacker=seat
        )
        if exact not in answers:
            return exact
        if _proves(answers[exact], seat):
            return Ruling(Worth.AS_GOOD, _line(move, answers[exact]))
        return Ruling(Worth.UNPROVEN if answer.chances[seat] >= _LIKELY else failure, (move,))
    model = replace(search, moves=better[:1])
    if model not in answers:
        return model
    if _dooms(answer, seat):
        # This search is deeper than the review's, and may doom the card's own move too.
        lasts = _dooms(answers[model], seat) and _plies(answer) >= _plies(answers[model])
        return Ruling(Worth.AS_GOOD if lasts else Worth.LOSES, _line(move, answer))
    drop = answers[model].chances[seat] - answer.chances[seat]
    short = Worth.CLOSE if drop < Grade.MISTAKE.value else failure
    return Ruling(Worth.AS_GOOD if drop < Grade.INACCURACY.value else short, (move,))


def _proves(answer: Answer, seat: int) -> bool:
    return answer.proof is not None and answer.proof.winner == seat


def _dooms(answer: Answer, seat: int) -> bool:
    return answer.proof is not None and seat in answer.proof.losers


def _plies(answer: Answer) -> int:
    return answer.proof.plies if answer.proof else 0


def _line(move: int, answer: Answer) -> tuple[int, ...]:
    return (move, *answer.lines[0].moves) if answer.lines else (move,)
