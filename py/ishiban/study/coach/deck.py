"""When each card is due: FSRS, replayed over the answers, of which a card has one a day."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from ishiban.study.coach.cards import Card, cards_of, is_sound

RIGHT, WRONG = 1, 2
"""These are stored. Of two devices' answers on one day, the wrong one stands."""
NEW_A_DAY = 10
_LONGEST_DAYS = 365
_KEY = re.compile(r"recall:([0-9a-f]{8}):([0-9]{1,6})")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Answers = tuple[tuple[int, int], ...]
"""Each day on which a card was answered, and how."""


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[Card, ...]
    answers: Mapping[str, Answers]

    @staticmethod
    def of(progress: Mapping[str, int]) -> "Deck":
        answers: dict[str, list[tuple[int, int]]] = {}
        for key, grade in progress.items():
            if found := _KEY.fullmatch(key):
                answers.setdefault(found[1], []).append((int(found[2]), grade))
        ordered = {name: tuple(sorted(each)) for name, each in answers.items()}
        return Deck(tuple(cards_of(progress)), ordered)

    def due_day(self, card: Card) -> int:
        """A card that is new is due on day 0."""
        return _due_day(self.answers[card.id]) if card.id in self.answers else 0

    def due(self, today: int) -> list[Card]:
        """Return the cards that are to be repeated, the most overdue first, and then new ones."""
        again = [card for card in self.cards if 0 < self.due_day(card) <= today]
        begun = sum(answers[0][0] == today for answers in self.answers.values())
        new = [card for card in self.cards if card.id not in self.answers]
        due = *sorted(again, key=self.due_day), *new[: max(0, NEW_A_DAY - begun)]
        return [card for card in due if is_sound(card)]

    def next_day(self, today: int) -> int | None:
        """Return the first later day on which a card is due."""
        return min((max(self.due_day(card), today + 1) for card in self.cards), default=None)

    def showings(self, card: Card, today: int) -> int:
        return sum(day < today for day, _ in self.answers.get(card.id, ()))


def recall_key(card: Card, day: int) -> str:
    return f"recall:{card.id}:{day}"


@lru_cache(maxsize=4096)
def _due_day(answers: Answers) -> int:
    import fsrs  # only a player who has answered a card pays for it

    scheduler = fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
    )
    card = fsrs.Card(card_id=0, due=_EPOCH)
    for day, grade in answers:
        rating = fsrs.Rating.Good if grade == RIGHT else fsrs.Rating.Again
        card, _ = scheduler.review_card(card, rating, _EPOCH + timedelta(days=day))
    return (card.due - _EPOCH).days
