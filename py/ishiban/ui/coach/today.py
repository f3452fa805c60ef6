"""What the coach puts on Home: the next step for this player, and their cards."""

from ishiban.games.catalogue import FORMS, game_named
from ishiban.records.formats.saves import score_of
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind
from ishiban.study.coach.cards import turn_of
from ishiban.study.coach.claims import shown_seat
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.form import Days
from ishiban.study.teaching.practice import Merit, daily_for, merit
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.board import thumbnail
from ishiban.ui.coach.api import DAILY_SOLVED, TODAY_PANEL, dossier
from ishiban.ui.coach.result import PLAY_RATED, may_offer_rated
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import players_name, rules_name, title_of
from ishiban.ui.core.playing import hides
from ishiban.ui.core.routes import CARDS, LESSON, PROGRESS, RESUME
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

_FORGOTTEN_SECONDS = 7 * 86_400


@TODAY_PANEL.provide
def _today(state: State, led: bool, words: Words) -> tuple[Element, bool]:
    days, due = dossier(state)[Days].streak(state.today), dossier(state)[Deck].due(state.today)
    step = None if led else _game(state, words)
    if not (led or step or due):
        step = _rated(state, words) or _lesson(state, words)
    leads = not led and bool(step or due)
    cards = cards_task(state, words, leads and not step)
    head = h(
        "div.card-head",
        h("h2", words("coach.next" if leads else "coach.today")),
        h("span.note", words("coach.streak", n=days) if days > 1 else ""),
        button(words("coach.progress"), PROGRESS(), symbol="review", look="quiet"),
    )
    return h(
        "section.card.plan", head, h("div.tasks", step, cards) if step or cards else None
    ), leads


@DAILY_SOLVED.provide
def _daily_solved(state: State, family: str) -> bool:
    """The puzzles are read only on a day when one was tried."""
    progress, day = state.progress, state.today
    tried = day in progress.values()
    return tried and merit(progress, daily_for(progress, family, day)) >= Merit.SOLVED


def _game(state: State, words: Words) -> Element | None:
    """Home itself offers the game in hand, and games with friends."""
    for game in state[Listed].games:
        going = game.moves and not (game.position.over or game.study or game.remote)
        own = game.origin is not Origin.IMPORT and any(p.kind is Kind.LOCAL for p in game.players)
        if going and own and state.now - game.updated < _FORGOTTEN_SECONDS:
            rules = game_named(game.rules)
            stones = (rules.start if hides(game) else game.position).stones
            note = f"{title_of(game.name, rules, words)} · {players_name(game.players, words)}"
            return _task(thumbnail(rules, stones), words("home.resume"), note, RESUME(game.id))
    return None


def _rated(state: State, words: Words) -> Element | None:
    match = state.match
    if not (match and may_offer_rated(state, match)):
        return None
    game = match.record.game
    note = f"{rules_name(game, words)} · {players_name(match.players, words)}"
    return _task(thumbnail(game, game.start.stones), words("coach.play_rated"), note, PLAY_RATED())


def _lesson(state: State, words: Words) -> Element | None:
    """Offer the basics to someone who has begun them, or has lost and has yet to win."""
    for family in FORMS:
        basics = syllabus_of(family).basics
        left = [step for step in basics if not state.progress.get(step.progress_key)]
        games = (it for it in state[Listed].games if game_named(it.rules).family == family)
        scores = {score_of(game) for game in games if left and shown_seat(game) is not None}
        if left and (len(left) < len(basics) or (0 in scores and 1 not in scores)):
            step, course = left[0], words("lesson.course", game=words(f"game.{family}"))
            picture = thumbnail(step.game, step.position.stones)
            return _task(picture, words(f"lesson.{step.name}"), course, LESSON(step.name))
    return None


def cards_task(state: State, words: Words, leads: bool = False) -> Element | None:
    """Offer the cards that are due. With none, say when the next is."""
    deck, day = dossier(state)[Deck], state.today
    due, held = deck.due(day), len(deck.cards)
    if due:
        card = due[0]
        stones = turn_of(card, deck.showings(card, day)).position(card.position).stones
        note = words("coach.cards.due", n=len(due))
        task = _task(thumbnail(card.game, stones), words("coach.cards"), note, CARDS(), leads)
        return h("div.cards-held", task, data_cards=held)
    if (later := deck.next_day(day)) is None:
        return None
    said = words("coach.cards.count", n=held), words("coach.cards.next", n=later - day)
    return h("div.cards-held", h("p.note", words.joined(*said)), data_cards=held)


def _task(picture: Element, title: str, note: str, act: Act, leads: bool = True) -> Element:
    return h(
        "button.task" + ".primary" * leads,
        h("span.thumb", picture, aria_hidden=True),
        h("span", h("b", title), h("span.note", note)),
        icon("forward"),
        type="button",
        **sends(act),
    )
