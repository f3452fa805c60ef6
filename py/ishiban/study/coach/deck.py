"""When each card is due: FSRS, replayed over the answers, of which a card has one a day."""

from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from typing import Any

from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.claims import Claims
from ishiban.study.coach.facts import Card, Claim, Dropped, Recall

NEW_A_DAY = 10
_LONGEST_DAYS = 365
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Deck:
    """An answer that is dated after today was given under a wrong date, and is left out."""

    FACTS = (Card, Recall, Dropped, Claim)

    def __init__(self) -> None:
        self._made: list[Card] = []
        self._claims = Claims()
        self.answers: dict[str, dict[int, bool]] = {}
        """By card and day. Of two devices' answers on one day, the wrong one stands."""
        self._dropped: set[str] = set()
        self._today = 0
        self._due_days: dict[str, int] = {}

    def add(self, fact: Card | Recall | Dropped | Claim) -> None:
        match fact:
            case Recall(card, day, right):
                days = self.answers.setdefault(card, {})
                days[day] = right and days.get(day, True)
                self._due_days.pop(card, None)
            case Dropped(card):
                self._dropped.add(card)
                vars(self).get("cards", {}).pop(card, None)
            case Claim():
                self._claims.add(fact)
                vars(self).pop("cards", None)
            case Card():
                self._made.append(fact)
                if "cards" in vars(self):
                    self._deal(self.cards, fact)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Each position's first card, unless it was removed or is another player's."""
        cards: dict[str, Card] = {}
        for card in self._made:
            self._deal(cards, card)
        return cards

    def _deal(self, cards: dict[str, Card], card: Card) -> None:
        if card.id not in self._dropped and self._claims.upholds(
            card.source, card.seat, card.player
        ):
            cards[card.id] = min(cards.get(card.id, card), card, key=_age)

    def card(self, card_id: str) -> Card | None:
        """Return a card that can be played. One that cannot, from a damaged ledger, is dropped."""
        if card_id in self.cards and not is_sound(self.cards[card_id]):
            self.add(Dropped(card_id))
        return self.cards.get(card_id)

    def due_day(self, card: Card, today: int) -> int:
        """A card that is new is due on day 0."""
        if today != self._today:
            self._today, self._due_days = today, {}
        if card.id not in self._due_days:
            days = sorted(it for it in self.answers.get(card.id, {}).items() if it[0] <= today)
            since_first = tuple((day - days[0][0], right) for day, right in days)
            due = days[0][0] + (_scheduled(since_first).due - _EPOCH).days if days else 0
            self._due_days[card.id] = due
        return self._due_days[card.id]

    def due(self, today: int) -> list[Card]:
        """Return the cards that are to be repeated, the most overdue first, and then new ones."""
        cards = sorted(self.cards.values(), key=lambda card: -card.made)
        again = [card for card in cards if 0 < self.due_day(card, today) <= today]
        begun = sum(min(days) == today for days in self.answers.values())
        new = [card for card in cards if not self.due_day(card, today)]
        again.sort(key=lambda card: self.due_day(card, today))
        due = again + new[: max(0, NEW_A_DAY - begun)]
        first = next((at for at, card in enumerate(due) if self.card(card.id)), len(due))
        return due[first:]

    def next_day(self, today: int) -> int | None:
        """Return the first later day on which a card is due."""
        days = (max(self.due_day(card, today), today + 1) for card in self.cards.values())
        return min(days, default=None)

    def is_answered(self, card: Card, day: int) -> bool:
        return day in self.answers.get(card.id, ())

    def showings(self, card: Card, today: int) -> int:
        return sum(day < today for day in self.answers.get(card.id, ()))


def is_sound(card: Card) -> bool:
    try:
        lines = card.line(card.played), card.line(card.better)
        for line in (*lines, *([move] for move in card.line(card.accepted))):
            Record.new(card.game, card.position).extended(ROOT, line)
    except Refusal:
        return False
    return all(lines)


def _age(card: Card) -> tuple[float, str, str]:
    return card.made, card.id, card.played


@cache
def _scheduled(answers: tuple[tuple[int, bool], ...]) -> Any:
    """Return FSRS's card. Days count from the first answer, so many cards share a history."""
    import fsrs  # only a player who has answered a card pays for it

    scheduler = fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
    )
    card = fsrs.Card(card_id=0, due=_EPOCH)
    for day, right in answers:
        rating = fsrs.Rating.Good if right else fsrs.Rating.Again
        card, _ = scheduler.review_card(card, rating, _EPOCH + timedelta(days=day))
    return card
