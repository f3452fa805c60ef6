"""The screen on which a card is answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.records.model.record import Record
from ishiban.study.coach.cards import opening_card, turn_of
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.facts import Card, Dropped, Recall
from ishiban.study.coach.judging import Task
from ishiban.ui.coach.api import OPENING_CARD, dossier, noted
from ishiban.ui.coach.mending import Mending
from ishiban.ui.common.exercise import TO_BOARD
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import CARDS, PROGRESS
from ishiban.ui.core.state import Dialog, State

DROP = Action("drop-card", None)
DROP_FOR_GOOD = Action("drop-card-for-good", None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill(Mending):
    card: Card

    @property
    def story(self) -> Phrase:
        return phrase(f"card.{self.card.goal.value}.story")

    def route(self) -> Act:
        return CARDS(self.card.id)

    def credited(self, state: State) -> State:
        """Only the day's first answer counts, and to take help is to have forgotten."""
        counts = self.hinting or (self.ruling and self.ruling.worth.right is not None)
        if not counts or dossier(state)[Deck].is_answered(self.card, state.today):
            return state
        return noted(state, Recall(self.card.id, state.today, self.right is True), played=True)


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
    record = Record.new(card.game, turn.position(card.position))
    screen = Drill(record=record, task=Task.of_card(card), turn=turn, card=card)
    return screen.shown(state).asking(TO_BOARD)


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
    if card.id in dossier(state)[Deck].cards:
        return state
    return noted(state, replace(card, made=int(state.now)))
