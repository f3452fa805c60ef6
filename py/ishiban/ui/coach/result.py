"""What the coach says of a game: the rating, and once it is over the accuracy and the new cards."""

from dataclasses import replace

from ishiban.engine.scale import scale_of
from ishiban.records.formats.saves import score_of
from ishiban.records.model.match import Match, may_be_rated
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.form import Form
from ishiban.study.coach.rating import next_rung, strength_of
from ishiban.ui.coach.api import (
    OUTCLASSED,
    RATING_NOTE,
    RESULT_PANEL,
    STRONGER,
    counts,
    dossier,
    mode_name,
    seat_of_me,
    standings,
)
from ishiban.ui.coach.homework import Homework
from ishiban.ui.coach.wording import change_label, margin_label, rating_label
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import in_hand, own_seat
from ishiban.ui.core.routes import CARDS, PLAY, PROGRESS
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.lineup.api import Lineup, lined_up

PLAY_RATED = Action("play-rated", None)

_LOSSES, _GAP = 3, 100
"""After so many losses in a row, an opponent that is this much stronger is too strong."""


@OUTCLASSED.provide
def _outclassed(state: State, match: Match) -> bool:
    last = standings(state).steps_to(match)[-_LOSSES:] if counts(state, match) else []
    if len(last) < _LOSSES or any(step.result.score for step in last):
        return False
    scale = scale_of(match.record.game.name)
    weakest = min(strength_of(scale, player) for player in last[-1].result.opponents)
    return weakest > max(last[-1].after.mean, scale.lowest) + _GAP


@STRONGER.provide
def _stronger(match: Match) -> Player | None:
    scale = scale_of(match.record.game.name)
    return next_rung(scale, max(strength_of(scale, it) for it in match.players if it.level))


@RATING_NOTE.provide
def _rating_note(state: State, match: Match, words: Words) -> str:
    """The rating that a game began with, and then the one that it led to."""
    mode, ended = mode_name(state, match, words), standings(state).steps_to(match)
    steps = ended or standings(state).steps(scale_of(match.record.game.name))
    if not (steps and counts(state, match)):
        return mode
    change = change_label(steps[-1]) if ended else ""
    return f"{mode} {rating_label(steps[-1].after)} {change}".rstrip()


@RESULT_PANEL.provide
def _panel(state: State, match: Match, words: Words) -> Element | None:
    if own_seat(match) is None and seat_of_me(state, match) is None:
        return None
    plies, waits = match.record[match.record.end()].ply, match in state[Homework].games
    review = None if waits else dossier(state)[Form].reviews.get((match.identity, plies))
    offer = may_offer_rated(state, match)
    lines = [h("p", words("coach.offer")) if offer else _standing(state, match, words)]
    if review and review.accuracy is not None:
        lines.append(h("p", words("coach.accuracy.game", n=review.accuracy)))
    if not any(lines):
        return None
    due = dossier(state)[Deck].due(state.today) if review else []
    due.sort(key=lambda card: card.source != match.identity)
    return h(
        "section.card.coached",
        h("div", lines),
        h(
            "div.row.even",
            button(words("coach.cards.practise", n=len(due)), CARDS(due[0].id)) if due else None,
            button(words("coach.play_rated"), PLAY_RATED(), symbol="play")
            if offer
            else button(words("coach.progress"), PROGRESS(match.record.game.name), symbol="review"),
        ),
    )


def _standing(state: State, match: Match, words: Words) -> Element | None:
    steps = standings(state).steps_to(match) if counts(state, match) else []
    if not steps:
        return h("p", words("coach.counted_before")) if match.rated else None
    rating = steps[-1].after
    key = "coach.standing.provisional" if rating.provisional else "coach.standing"
    said = words(key, n=round(rating.mean), margin=margin_label(rating))
    return h("p", said, data_rating=round(rating.mean))


def may_offer_rated(state: State, match: Match) -> bool:
    """A win over the computer, by someone who has yet to finish a rated game."""
    won = score_of(match) == 1 and match.has(Kind.COMPUTER) and seat_of_me(state, match) is not None
    fit = may_be_rated(Record.new(match.record.game), match.players)
    return won and fit and not match.rated and not dossier(state).has_results


@PLAY_RATED.anywhere
def _play_rated(state: State, _: None) -> State:
    return lined_up(state, replace(Lineup.after(in_hand(state)), rated=True)).then(PLAY())
