"""What the coach says of a finished game: the rating's change, the accuracy, and the new cards."""

from ishiban.engine.scale import scale_of
from ishiban.records.model.match import Match
from ishiban.study.coach.rating import Step, strength_of
from ishiban.study.coach.results import HELPED, WON, rated_seat, stake_key
from ishiban.ui.coach.api import OUTCLASSED, RATING_NOTE, RESULT_PANEL, today
from ishiban.ui.coach.dossier import Dossier, steps_of
from ishiban.ui.coach.wording import change_label, margin_label
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import own_seat
from ishiban.ui.core.routes import CARDS, PROGRESS
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

_LOSSES, _GAP = 3, 100
"""After so many losses in a row, an opponent that is this much stronger is too strong."""


def _steps_to(state: State, match: Match) -> list[Step]:
    """Return the rated games up to this one, or none if it is not among them."""
    steps = steps_of(state, scale_of(match.record.game.name))
    names = [step.result.identity for step in steps]
    return steps[: names.index(match.identity) + 1] if match.identity in names else []


@OUTCLASSED.provide
def _outclassed(state: State, match: Match) -> bool:
    last, scale = _steps_to(state, match)[-_LOSSES:], scale_of(match.record.game.name)
    if len(last) < _LOSSES or any(step.result.score for step in last):
        return False
    weakest = min(strength_of(scale, player) for player in last[-1].result.opponents)
    return weakest > max(last[-1].after.mean, scale.lowest) + _GAP


@RATING_NOTE.provide
def _rating_note(state: State, match: Match, words: Words) -> str:
    steps = _steps_to(state, match)
    if not steps:
        return ""
    return words("coach.rated", n=round(steps[-1].after.mean), change=change_label(steps[-1]))


@RESULT_PANEL.provide
def _panel(state: State, match: Match, words: Words) -> Element | None:
    if own_seat(match) is None:
        return None
    dossier, plies = Dossier.of(state), match.record[match.record.end()].ply
    review = dossier.reviewed.get((match.identity, plies))
    accuracy = review.accuracy if review else None
    lines = [_standing(state, match, words)]
    lines.append("" if accuracy is None else words("coach.accuracy.game", n=accuracy))
    if not any(lines):
        return None
    due = sorted(dossier.deck.due(today(state)), key=lambda card: card.made != int(match.created))
    return h(
        "section.card.coached",
        h("div", (h("p", line) for line in lines if line)),
        h(
            "div.row.even",
            button(words("coach.cards.practise", n=len(due)), CARDS(due[0].id)) if due else None,
            button(words("coach.progress"), PROGRESS(match.record.game.name), symbol="review"),
        ),
    )


def _standing(state: State, match: Match, words: Words) -> str:
    if rated_seat(match) is None:
        return ""
    steps, stake = _steps_to(state, match), state.progress.get(stake_key(match))
    if not steps:
        return words("coach.unrated.help" if match.help else "coach.unrated")
    rating = steps[-1].after
    said = words("coach.standing", n=round(rating.mean), margin=margin_label(rating))
    won = match.position.winner == own_seat(match)
    if match.help and (stake == HELPED or won != (stake == WON)):
        return words.joined(words("coach.before_help"), said)
    return said
