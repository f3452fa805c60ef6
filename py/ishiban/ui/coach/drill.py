"""The screen on which a card is answered. The engine sees the card as played; the user, turned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.cards import opening_card, turn_of
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.facts import Card, Dropped, Recall
from ishiban.study.coach.judging import Ruling, Worth, ruling_on
from ishiban.study.coach.turning import Turn
from ishiban.ui.coach.api import OPENING_CARD, dossier, noted
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.matches import begun
from ishiban.ui.core.narration import arrival, move_named, move_told, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import ANALYSE, CARDS, GOTO, PROGRESS, RETRY
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import Dialog, Screen, State

REVEAL = Action("reveal-card", None)
DROP = Action("drop-card", None)
DROP_FOR_GOOD = Action("drop-card-for-good", None)
ANALYSE_CARD = Action("analyse-card", None)


class BadAnswer(Reason):
    CARD_ANSWERED = "this card has been answered"


@dataclass(frozen=True, slots=True)
class Drill(Screen):
    card: Card
    turn: Turn
    record: Record
    """As the user sees it: the card's position, the move tried, and what follows."""
    ply: int = 0
    worth: Worth | None = None
    revealed: bool = False
    wanted: Request | None = None
    answers: tuple[tuple[Request, Answer], ...] = ()

    @property
    def moves(self) -> tuple[int, ...]:
        return self.record.moves_to(self.record.end())

    @property
    def done(self) -> bool:
        return self.revealed or bool(self.worth and self.worth.right)

    def route(self) -> Act:
        return CARDS(self.card.id)

    def scene(self, state: State) -> Scene:
        moves, marks = self.moves, []
        if self.ply in (1, 2) and self.worth and self.worth.right is not None:
            marks = [Mark(MarkKind.BEST if self.worth.right else MarkKind.MISTAKE, moves[0])]
        position = self.record[self.ply].position
        return Scene(self.card.game, position, moves[: self.ply], not moves, marks=tuple(marks))

    def phase(self, state: State) -> str:
        if self.wanted:
            return "error" if state.engine == "failed" else "thinking"
        return "over" if self.worth else "human"

    def moved(self, state: State, move: int) -> State:
        if self.moves:
            raise Refusal(BadAnswer.CARD_ANSWERED)
        play(self.card.game, self.record[ROOT].position, move)
        return self._judged(state, self.turn.back().move(move))

    def question(self, state: State) -> Request | None:
        return self.wanted

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not (answer.final and answer.chances):
            return state
        screen = replace(self, answers=(*self.answers, (job.request, answer)))
        return screen._judged(state, self.turn.back().move(self.moves[0]))

    def stepped(self, state: State, steps: int) -> State:
        ply = max(0, min(self.ply + steps, len(self.moves)))
        return state.showing(replace(self, ply=ply)).saying(*arrival(self.record, ply))

    def _judged(self, state: State, move: int) -> State:
        found = ruling_on(self.card, move, dict(self.answers))
        if isinstance(found, Request):
            return state.showing(replace(self.along((move,)), wanted=found))
        return self.ruled(state, found)

    def along(self, line: tuple[int, ...]) -> "Drill":
        start = Record.new(self.card.game, self.record[ROOT].position)
        record, _ = start.extended(ROOT, [self.turn.move(move) for move in line])
        return replace(self, record=record, ply=min(1, len(line)), worth=None, wanted=None)

    def ruled(self, state: State, ruling: Ruling) -> State:
        """Only the day's first answer counts."""
        screen, right = replace(self.along(ruling.line), worth=ruling.worth), ruling.worth.right
        if ruling.worth is Worth.LOSES:
            screen = replace(screen, ply=min(2, len(ruling.line)))
        if right is not None and not dossier(state)[Deck].is_answered(self.card, state.today):
            recall = Recall(self.card.id, state.today, right and not self.revealed)
            state = noted(state, recall, played=True)
        return screen.spoken(state).asking(Focus(".tools .primary"))

    def spoken(self, state: State) -> State:
        headline, *sentences = self.coaching(state)
        return state.showing(self).saying(headline).saying(*sentences)

    def coaching(self, state: State) -> list[Phrase]:
        """Return the headline, and the sentences under it."""
        card, start = self.card, self.record[ROOT].position
        if self.worth is None:
            goal = phrase(f"card.{card.goal.value}", colour=Colour(start.colours[start.seat or 0]))
            if self.wanted:
                return [goal, phrase(f"card.engine_{state.engine}")]
            return [goal, phrase(f"card.{card.goal.value}.story")]
        right, move = self.worth.right, move_named(card.game, self.moves[0])
        headline = "card.again" if right is None else "card.right" if right else "card.wrong"
        said: list[Phrase | None] = [
            phrase("card.answer" if self.revealed else headline),
            phrase(f"card.worth.{self.worth.value}", move=move),
        ]
        if self.ply > 1:
            here = self.record[self.ply]
            said.append(move_told(card.game, self.record[here.parent].position, here.move))
        said.append(verdict(self.record[self.ply].position))
        if self.ply < len(self.moves):
            said.append(phrase("card.step_on"))
        return [sentence for sentence in said if sentence]


@dataclass(frozen=True, slots=True)
class Dropping(Dialog):
    card: Card


@CARDS.anywhere
def _cards(state: State, card_id: str) -> State:
    """Open a card, or else the next that is due."""
    deck, day = dossier(state)[Deck], state.today
    card = deck.card(card_id) or next(iter(deck.due(day)), None)
    if card is None:
        return state.then(PROGRESS()).telling(phrase("coach.cards.none_due"))
    turn = turn_of(card, deck.showings(card, day))
    screen = Drill(card, turn, Record.new(card.game, turn.position(card.position)))
    return screen.spoken(state).asking(Focus(".board-surface"))


@RETRY.on(Drill)
def _retry(state: State, screen: Drill, _: None) -> State:
    return replace(screen.along(()), revealed=False).spoken(state).asking(Focus(".board-surface"))


@REVEAL.on(Drill)
def _reveal(state: State, screen: Drill, _: None) -> State:
    if screen.done:
        return state
    ruling = Ruling(Worth.BEST, screen.card.line(screen.card.better))
    return replace(screen, revealed=True).ruled(state, ruling)


@GOTO.on(Drill)
def _goto(state: State, screen: Drill, ply: int) -> State:
    return screen.stepped(state, ply - screen.ply)


@DROP.on(Drill)
def _drop(state: State, screen: Drill, _: None) -> State:
    return replace(state, dialog=Dropping(screen.card))


@DROP_FOR_GOOD.on(Dropping)
def _drop_for_good(state: State, dropping: Dropping, _: None) -> State:
    state = noted(replace(state, dialog=None), Dropped(dropping.card.id))
    return state.then(CARDS()).telling(phrase("card.dropped"))


@OPENING_CARD.provide
def _opening_card(
    state: State, game: Game, position: Position, played: Sequence[int], right: Sequence[int]
) -> State:
    card = opening_card(game, position, played, right)
    if card is None or card.id in dossier(state)[Deck].cards:
        return state
    return noted(state, replace(card, made=int(state.now)))


@ANALYSE_CARD.on(Drill)
def _analyse(state: State, screen: Drill, _: None) -> State:
    return begun(state, screen.record, study=True).then(ANALYSE())
