"""A model game, played through by guessing the winner's moves.

A guess and the game's move each get the same search, so the score does not rest on stored figures.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ishiban.engine.messages import Answer, Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, play
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.strategy import NODES, ModelGame
from ishiban.ui.common.exercise import (
    TO_BOARD,
    Coaching,
    Exercise,
    engine_wanted,
)
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.narration import move_told, standing
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import GOTO, MODEL_GAME
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import State

GO_ON = Action("go-on", None)
"""Play the game's own move, and the reply to it."""

_SMALL_LOSS = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Guessing(Exercise):
    """The record holds only the moves that have been shown."""

    model: ModelGame
    guess: int | None = None
    chances: Mapping[int, int] = field(default_factory=dict)
    """The percentage that each move searched here leaves to the player on turn."""
    matched: bool = False
    """The last guess was the game's move."""

    @staticmethod
    def at(model: ModelGame, ply: int) -> "Guessing":
        record, start = Record.new(game_named(model.rules)).extended(
            ROOT, model.moves[: model.winner]
        )
        return Guessing(record=record, start=start, model=model).viewed(ply)

    def viewed(self, ply: int) -> Self:
        record, node = self.record.extended(ROOT, self.model.moves[: max(0, ply)])
        return replace(self._afresh(), record=record, node=node, plan=(), due=None)

    def _afresh(self) -> Self:
        return replace(self, guess=None, chances={}, matched=False)

    @property
    def ply(self) -> int:
        return self.record[self.node].ply

    @property
    def seen(self) -> tuple[int, ...]:
        return self.record.main_line

    @property
    def asking(self) -> bool:
        return self.position.seat == self.seat

    @property
    def loss(self) -> int | None:
        """The points of chance that the guess gives up, once both moves have been searched."""
        if self.guess is None or len(self.chances.keys() & self._compared) < 2:
            return None
        return max(0, self.chances[self.model.moves[self.ply]] - self.chances[self.guess])

    @property
    def _compared(self) -> list[int]:
        """The game's move is searched while the user is still thinking."""
        guessed = [] if self.guess is None else [self.guess]
        return [self.model.moves[self.ply], *guessed] if self.asking else []

    def route(self) -> Act:
        return MODEL_GAME(f"{self.game.family}/{self.model.id}/{self.ply + len(self.plan)}")

    def _scored(self, state: State, loss: int) -> State:
        """Only the first guess at a move counts."""
        if self.ply in self.model.losses(state.progress):
            return state
        return replace(state, progress={**state.progress, **self.model.mark(self.ply, loss)})

    def scene(self, state: State) -> Scene:
        marks = [] if self.guess is None else [Mark(MarkKind.CANDIDATE, self.guess)]
        if self.loss is not None:
            kinds = (
                MarkKind.BEST,
                MarkKind.CANDIDATE if self.loss < _SMALL_LOSS else MarkKind.MISTAKE,
            )
            marks = [
                Mark(kind, move, f"{self.chances[move]}%")
                for kind, move in zip(kinds, self._compared, strict=True)
            ]
        moves, aids = self.model.moves[: self.ply], state.settings.aids
        return Scene(self.game, self.position, moves, self.asking, aids=aids, marks=tuple(marks))

    def phase(self, state: State) -> str:
        scoring = self.guess is not None and self.loss is None and state.engine != "failed"
        return "thinking" if self.plan or scoring else "over" if self.position.over else "human"

    def moved(self, state: State, move: int) -> State:
        """The game's own move, guessed at once, goes straight on."""
        if move < 0 or not self.asking:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        play(self.game, self.position, move)
        if move != self.model.moves[self.ply]:
            return replace(self, guess=move, matched=False).weighed(state)
        matched = self.guess is None
        return self.onward(self._scored(state, 0) if matched else state, matched)

    def onward(self, state: State, matched: bool = False) -> State:
        plan = self.model.moves[self.ply :][: 1 + self.asking]
        return replace(self._afresh(), plan=plan, matched=matched).played(state, plan[0])

    def jobs(self, state: State) -> list[Job]:
        request = Request(0, self.game.name, nodes=NODES, lines=2, brief=True)
        return [
            Job(replace(request, moves=(*self.model.moves[: self.ply], move)), Priority.ASKED)
            for move in self._compared
            if move not in self.chances
        ]

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        found = {job.request.moves[-1]: round(100 * answer.chances[self.seat])}
        return replace(self, chances={**self.chances, **found}).weighed(state)

    def weighed(self, state: State) -> State:
        if self.loss is None:
            return state.showing(self)
        return self.shown(self._scored(state, self.loss))

    def stepped(self, state: State, steps: int) -> State:
        return self.viewed(min(self.ply + steps, len(self.seen))).shown(state)

    def coaching(self, state: State) -> Coaching:
        if self.position.over:
            return Coaching(standing(self.position), (score(self.model, state),), "good")
        if self.guess is not None:
            return self._verdict(state, self.guess)
        before = self.record[self.record[self.node].parent].position
        last = move_told(self.game, before, self.model.moves[self.ply - 1]) if self.ply else None
        headline = phrase("guess.ask", colour=Colour(self.colour), n=self.ply + 1)
        if not self.asking:
            headline = standing(self.position)
        matched = phrase("guess.matched") if self.matched else None
        first = phrase("guess.how") if self.node == self.start else None
        return Coaching(headline, (matched, last, first))

    def _verdict(self, state: State, guess: int) -> Coaching:
        if self.loss is None:
            return Coaching(phrase("puzzle.checking"), (engine_wanted(state),))
        move = self.model.moves[self.ply]
        figures = phrase(
            "guess.compared",
            guess=move_name(self.game, guess),
            yours=self.chances[guess],
            move=move_name(self.game, move),
            theirs=self.chances[move],
        )
        headline = phrase("guess.gives_up", n=self.loss) if self.loss else phrase("guess.as_good")
        return Coaching(headline, (figures,), "good" if self.loss < _SMALL_LOSS else "bad")


def score(model: ModelGame, state: State) -> Phrase:
    losses = model.losses(state.progress).values()
    if not losses:
        return phrase("guess.none", n=len(model.turns))
    mean = f"{sum(losses) / len(losses):.1f}"
    return phrase("guess.score", n=len(losses), of=len(model.turns), mean=mean)


@GO_ON.on(Guessing)
def _go_on(state: State, screen: Guessing, _: None) -> State:
    if screen.plan or screen.position.over:
        return state
    return screen.onward(state).asking(TO_BOARD)


@GOTO.on(Guessing)
def _goto(state: State, screen: Guessing, ply: int) -> State:
    return screen.stepped(state, ply - screen.ply)
