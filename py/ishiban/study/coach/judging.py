"""Whether a move mends a mistake: any does that the engine shows to be as good as its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import play
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.facts import Card, Goal
from ishiban.study.coach.turning import turns_of
from ishiban.study.review.grades import Grade, Judgement
from ishiban.study.review.inquiry import usual_search

_DEEPER = 3
"""How many times a review's nodes an answer gets."""
_EXACT_SECONDS = 3.0
_LIKELY = 0.75
"""With this chance and no proof, a move may well win."""
_NOISE = 0.03
"""Two estimates this near each other are alike."""
_LONGEST_GUESS = 8

Line = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Task:
    """A mistake to mend, at a node of a record. Both lines are best play after their first move."""

    record: Record
    node: int
    goal: Goal
    played: Line
    better: Line
    accepted: Line = ()
    """Every right move, where the engine is not to judge."""

    @staticmethod
    def of_card(card: Card) -> "Task":
        lines = map(card.line, (card.played, card.better, card.accepted))
        return Task(Record.new(card.game, card.position), ROOT, card.goal, *lines)

    @staticmethod
    def of_moment(record: Record, node: int, moment: Judgement) -> "Task":
        goal = Goal.WIN if moment.misses_win else Goal.HOLD if moment.loses else Goal.IMPROVE
        return Task(record, node, goal, (moment.move, *moment.after.line), moment.better)


class Worth(Enum):
    BEST = "best"
    AS_GOOD = "as_good"
    LISTED = "listed"
    UNPROVEN = "unproven"
    """It may win, and the engine cannot show it. This counts neither way."""
    CLOSE = "close"
    """It is a little worse. This counts neither way."""
    PLAYED = "played"
    """It is the mistake itself."""
    LOSES = "loses"
    NO_WIN = "no_win"
    WORSE = "worse"
    UNLISTED = "unlisted"
    """It is not one of the moves that the task accepts."""

    @property
    def right(self) -> bool | None:
        if self in (Worth.UNPROVEN, Worth.CLOSE):
            return None
        return self in (Worth.BEST, Worth.AS_GOOD, Worth.LISTED)


@dataclass(frozen=True, slots=True)
class Ruling:
    worth: Worth
    line: Line
    """The move and what follows, which for a wrong one is its refutation."""
    chances: tuple[float, ...] = ()
    """Where estimates decided: the mover's after this move, and after the engine's."""


def ruling_on(task: Task, move: int, answers: Mapping[Request, Answer]) -> Ruling | Request:
    """Judge a legal move, or return the next search that this takes."""
    if ruling := _plain_ruling(task, move):
        return ruling
    usual, seat = usual_search(task.record, task.node), task.record[task.node].position.seat or 0
    search, model, mistake = (
        replace(usual, moves=(*usual.moves, first), nodes=_DEEPER * (usual.nodes or 0))
        for first in (move, task.better[0], task.played[0])
    )
    if (answer := answers.get(search)) is None:
        return search
    line = _line(move, answer)
    if move == task.played[0]:
        return Ruling(Worth.PLAYED, line)
    if _proves(answer, seat):
        return Ruling(Worth.AS_GOOD, line)
    if task.goal is Goal.WIN:
        if answer.proof:
            return Ruling(Worth.LOSES if _dooms(answer, seat) else Worth.NO_WIN, line)
        # A win that is as quick as the engine's may lie where the estimates do not lead.
        exact = replace(search, nodes=None, seconds=_EXACT_SECONDS, lines=1, attacker=seat)
        if (exact := replace(exact, within=len(task.better) - 1)) not in answers:
            return exact
        if _proves(answers[exact], seat):
            return Ruling(Worth.AS_GOOD, _line(move, answers[exact]))
        return Ruling(Worth.UNPROVEN if answer.chances[seat] >= _LIKELY else Worth.NO_WIN, line)
    if model not in answers:
        return model
    if _dooms(answer, seat):
        # This search is deeper than the review's, and may doom the engine's own move too.
        lasts = _dooms(answers[model], seat) and _plies(answer) >= _plies(answers[model])
        return Ruling(Worth.AS_GOOD if lasts else Worth.LOSES, line)
    own, best = answer.chances[seat], answers[model].chances[seat]
    if best - own <= _NOISE:
        return Ruling(Worth.AS_GOOD, line)
    if mistake not in answers:
        return mistake
    # The mistake may have been a small one, so a move is also measured against it.
    drop, cost = best - own, best - answers[mistake].chances[seat]
    if drop < min(Grade.INACCURACY.value, cost / 3):
        return Ruling(Worth.AS_GOOD, line)
    near = drop < min(Grade.MISTAKE.value, cost / 2)
    return Ruling(Worth.CLOSE if near else Worth.WORSE, line, (own, best))


def _plain_ruling(task: Task, move: int) -> Ruling | None:
    """Judge without a search: by the rules, or by the task's own lines, however they are turned."""
    game, position = task.record.game, task.record[task.node].position
    after = play(game, position, move)
    if after.winner is not None or position.seat in after.out:
        good = Worth.BEST if move == task.better[0] else Worth.AS_GOOD
        return Ruling(good if after.winner == position.seat else Worth.LOSES, (move,))
    known = [(task.better, Worth.BEST)]
    known += [(task.played, Worth.PLAYED)] if task.played[1:] or task.accepted else []
    for turn in (turn for turn in turns_of(game) if turn.position(position) == position):
        for line, worth in known:
            if turn.move(line[0]) == move:
                return Ruling(worth, tuple(map(turn.move, line)))
    if task.accepted:
        return Ruling(Worth.LISTED if move in task.accepted else Worth.UNLISTED, (move,))
    return None


def _proves(answer: Answer, seat: int) -> bool:
    return answer.proof is not None and answer.proof.winner == seat


def _dooms(answer: Answer, seat: int) -> bool:
    return answer.proof is not None and seat in answer.proof.losers


def _plies(answer: Answer) -> int:
    return answer.proof.plies if answer.proof else 0


def _line(move: int, answer: Answer) -> Line:
    sequel = answer.lines[0].moves if answer.lines else ()
    return (move, *sequel[: None if answer.proof else _LONGEST_GUESS])
