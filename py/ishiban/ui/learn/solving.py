"""The screen on which a puzzle is solved: what an attempt shows, and what it says."""

from dataclasses import dataclass, replace

from ishiban.games.game import move_name, play
from ishiban.study.descriptor import threats
from ishiban.study.teaching.practice import ANY, Choice
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.core.actions import Act
from ishiban.ui.core.narration import move_told, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import State
from ishiban.ui.learn.attempt import Attempt, Stage
from ishiban.ui.learn.exercise import Coaching, Exercise, engine_wanted


@dataclass(frozen=True, slots=True, kw_only=True)
class Solving(Attempt):
    origin: Act
    solution: tuple[int, ...] = ()
    """The win from the start, if it was known beforehand."""
    choice: Choice = ANY
    """What the user chose to practise."""

    @property
    def goal(self) -> Phrase:
        return phrase("puzzle.goal", colour=Colour(self.colour), n=self.plies)

    @property
    def praise(self) -> Phrase:
        return phrase("puzzle.solved" if self.helped else "puzzle.first_try")

    @property
    def reminders(self) -> tuple[Phrase, ...]:
        """The next puzzle may be on a board with other rules, unasked."""
        key = syllabus_of(self.game.family).reminders.get(self.game.name)
        return (phrase(key),) if key else ()

    @property
    def shown_ply(self) -> int:
        """How many moves into the puzzle the shown position is."""
        return self.line.index(self.node if self.viewing is None else self.viewing)

    def route(self) -> Act:
        return self.origin

    def scene(self, state: State) -> Scene:
        node = self.line[self.shown_ply]
        return Scene(
            self.game,
            self.record[node].position,
            self.record.moves_to(node),
            playable=self.user_to_move and self.viewing is None,
            aids=state.settings.aids,
            marks=self._marks(node),
        )

    def _marks(self, node: int) -> tuple[Mark, ...]:
        if self.hinting and self.plan and node == self.node:
            return (Mark(MarkKind.BEST, self.plan[0]),)
        if self.failed and self.last_try in self.record.path_to(node):
            return (Mark(MarkKind.MISTAKE, self.record[self.last_try].move),)
        move = self.record[node].move
        return (Mark(MarkKind.FORCED, move),) if move in self._blocks_before(node) else ()

    def _blocks_before(self, node: int) -> tuple[int, ...]:
        """Return the cells that an opponent had to block, when it made the move to a node."""
        before = self.record[self.record[node].parent].position
        return () if node == self.start or before.seat == self.seat else threats(self.game, before)

    def phase(self, state: State) -> str:
        if self.page_to_move and (self.plan or state.engine != "failed"):
            return "thinking"
        return "over" if self.position.over else "human"

    def spoken(self, state: State) -> State:
        """A working engine answers so soon that a word about waiting would be in the way."""
        if self.needs_engine and state.engine == "compiled":
            return state
        return Exercise.spoken(self, state)

    def stepped(self, state: State, steps: int) -> State:
        line = self.line
        node = line[max(0, min(self.shown_ply + steps, len(line) - 1))]
        state = state.showing(replace(self, viewing=None if node == self.node else node))
        return state.saying(self._told(node) or phrase("told.start"))

    def coaching(self, state: State) -> Coaching:
        if self.solved:
            return Coaching(self.praise, self._ending(), "good")
        if self.failed:
            return Coaching(phrase("puzzle.wrong"), self._refutation(), "bad")
        goal = self.goal
        if self.needs_engine:
            task = "checking" if self.stage is Stage.SOLVING and not self.hinting else "searching"
            return Coaching(goal, engine_wanted(state) or (phrase(f"puzzle.{task}"),))
        if self.stage is Stage.SHOWING:
            told = self._ending() if self.position.over else _some(self._told(self.node))
            return Coaching(phrase("puzzle.solution"), told)
        if self.hinting:
            return Coaching(goal, (phrase("told.hint", move=move_name(self.game, self.plan[0])),))
        if self.node == self.start:
            return Coaching(goal, (*self.reminders, self._count()))
        headline = phrase("puzzle.right" if self.proven else "puzzle.unsettled")
        if self.page_to_move:
            return Coaching(headline, ())
        left = phrase("puzzle.left", n=max(1, self.left))
        return Coaching(headline, _some(self._unblocked() or self._told(self.node), left))

    def _count(self) -> Phrase:
        """Of three players one may go out on the way, so only a known line can be counted."""
        if len(self.position.live) == 2:
            return phrase("puzzle.count", n=(self.plies + 1) // 2, plies=self.plies)
        if not self.solution:
            return phrase("puzzle.count_all")
        record, end = self.record.extended(self.start, self.solution)
        turns = record.path_to(end)[record[self.start].ply : -1]
        own = sum(record[node].position.seat == self.seat for node in turns)
        return phrase("puzzle.count", n=own, plies=self.plies)

    def _told(self, node: int) -> Phrase | None:
        before = self.record[self.record[node].parent].position
        return None if node == self.start else move_told(self.game, before, self.record[node].move)

    def _unblocked(self) -> Phrase | None:
        """The longest defence leaves a threat alone if blocking it would lose at once."""
        last = self.record[self.node]
        before, blocks = self.record[last.parent].position, self._blocks_before(self.node)
        if len(blocks) != 1 or last.move in blocks:
            return None
        if before.seat not in play(self.game, before, blocks[0]).out:
            return None
        cell, move = move_name(self.game, blocks[0]), move_name(self.game, last.move)
        return phrase("puzzle.cannot_block", colour=self._last_mover, cell=cell, move=move)

    @property
    def _last_mover(self) -> Colour:
        before = self.record[self.record[self.node].parent].position
        return Colour(before.colours[before.seat or 0])

    def _ending(self) -> tuple[Phrase, ...]:
        return _some(verdict(self.position), phrase("puzzle.replay"))

    def _refutation(self) -> tuple[Phrase, ...]:
        tried = move_name(self.game, self.record[self.last_try].move)
        if self.node == self.last_try and self.position.verdict:
            return _some(phrase("puzzle.loses", move=tried), verdict(self.position))
        fails = phrase("puzzle.fails", move=tried, n=self.plies)
        if self.node == self.last_try:
            return (fails,)
        reply = move_name(self.game, self.record[self.node].move)
        key = "puzzle.punished" if self.position.over else "puzzle.defended"
        return fails, phrase(key, colour=self._last_mover, move=reply)


def _some(*phrases: Phrase | None) -> tuple[Phrase, ...]:
    return tuple(filter(None, phrases))
