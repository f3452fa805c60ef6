"""The screen on which a win is sought: what an attempt shows, and what it says."""

from dataclasses import dataclass

from ishiban.games.game import Game, move_name, play
from ishiban.study.descriptor import threats
from ishiban.study.teaching.practice import ANY, Choice
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.exercise import Coaching, engine_wanted
from ishiban.ui.core.actions import Act
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Mark, MarkKind
from ishiban.ui.core.state import State
from ishiban.ui.learn.attempt import Attempt
from ishiban.ui.learn.merits import merits_of, praise


@dataclass(frozen=True, slots=True, kw_only=True)
class Solving(Attempt):
    origin: Act
    choice: Choice = ANY
    """What the user chose to practise."""

    def route(self) -> Act:
        return self.origin

    def merits(self, state: State) -> dict[str, int]:
        return merits_of(state, self, self.puzzle)

    def marks(self) -> tuple[Mark, ...]:
        node = self.shown_node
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

    def spoken(self, state: State) -> State:
        """A working engine answers so soon that a word about waiting would be in the way."""
        if self.needs_engine and state.engine == "compiled":
            return state
        return Attempt.spoken(self, state)

    def coaching(self, state: State) -> Coaching:
        ending = verdict(self.position), phrase("puzzle.replay")
        if self.right:
            return Coaching(praise(self), ending, "good")
        if self.failed:
            return Coaching(phrase("puzzle.wrong"), self._refutation(), "bad")
        goal = phrase("puzzle.goal", colour=Colour(self.colour), n=self.plies)
        if self.needs_engine:
            task = "searching" if self.revealed or self.hinting else "checking"
            return Coaching(goal, (engine_wanted(state) or phrase(f"puzzle.{task}"),))
        if self.revealed:
            return Coaching(praise(self), ending if self.position.over else (self.told(self.node),))
        if self.hinting:
            return Coaching(goal, (phrase("told.hint", move=move_name(self.game, self.plan[0])),))
        if self.node == self.start:
            return Coaching(goal, (reminder(self.game), self._count()))
        headline = phrase("puzzle.right" if self.proven else "puzzle.unsettled")
        if self.page_to_move:
            return Coaching(headline)
        left = phrase("puzzle.left", n=max(1, self.left))
        return Coaching(headline, (self._unblocked() or self.told(self.node), left))

    def _count(self) -> Phrase:
        """Of three players one may go out on the way, so the turns are counted on the line."""
        record, end = self.record.extended(self.start, self.solution)
        turns = record.path_to(end)[record[self.start].ply : -1]
        own = sum(record[node].position.seat == self.seat for node in turns)
        return phrase("puzzle.count", n=own, plies=self.plies)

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

    def _refutation(self) -> tuple[Phrase | None, ...]:
        tried = move_name(self.game, self.record[self.last_try].move)
        if self.node == self.last_try and self.position.verdict:
            return phrase("puzzle.loses", move=tried), verdict(self.position)
        fails = phrase("puzzle.fails", move=tried, n=self.plies)
        if self.node == self.last_try:
            return (fails,)
        reply = move_name(self.game, self.record[self.node].move)
        key = "puzzle.punished" if self.position.over else "puzzle.defended"
        return fails, phrase(key, colour=self._last_mover, move=reply)


def reminder(game: Game) -> Phrase | None:
    """The next puzzle may be on a board with other rules, unasked."""
    key = syllabus_of(game.family).reminders.get(game.name)
    return phrase(key) if key else None
