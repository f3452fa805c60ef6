"""What Home offers a player who has been here before."""

from ishiban.games.catalogue import game_named
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.cards import turn_of
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.form import Days
from ishiban.study.teaching.practice import Merit, daily_for, merit
from ishiban.ui.board import thumbnail
from ishiban.ui.coach.api import TODAY_PANEL, dossier
from ishiban.ui.coach.progress import usual_family
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import players_name, title_of
from ishiban.ui.core.playing import in_play
from ishiban.ui.core.routes import CARDS, PROGRESS, PUZZLE, RESUME
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

_FORGOTTEN_SECONDS = 7 * 86_400


@TODAY_PANEL.provide
def _today(state: State, words: Words) -> Element:
    days = dossier(state)[Days].streak(state.today)
    return h(
        "section.card.plan",
        h(
            "div.card-head",
            h("h2", words("coach.today")),
            h("span.note", words("coach.streak", n=days) if days > 1 else ""),
            button(words("coach.progress"), PROGRESS(), symbol="review", look="quiet"),
        ),
        h(
            "div.tasks",
            _game_task(state, words),
            cards_task(state, words),
            _puzzle_task(state, words),
        ),
    )


def _game_task(state: State, words: Words) -> Element | None:
    """Home itself offers the game in hand, and games with friends."""
    for game in () if in_play(state) else state[Listed].games:
        going = game.moves and not (game.position.over or game.study or game.remote)
        own = game.origin is not Origin.IMPORT and any(p.kind is Kind.LOCAL for p in game.players)
        if going and own and state.now - game.updated < _FORGOTTEN_SECONDS:
            rules = game_named(game.rules)
            stones = (rules.start if game.paused and game.clock else game.position).stones
            note = f"{title_of(game.name, rules, words)} · {players_name(game.players, words)}"
            return _task(thumbnail(rules, stones), words("home.resume"), note, RESUME(game.id))
    return None


def cards_task(state: State, words: Words) -> Element | None:
    """Offer the cards that are due. With none, say when the next is."""
    deck, day = dossier(state)[Deck], state.today
    due, held = deck.due(day), len(deck.cards)
    if due:
        card = due[0]
        stones = turn_of(card, deck.showings(card, day)).position(card.position).stones
        note = words("coach.cards.due", n=len(due))
        task = _task(thumbnail(card.game, stones), words("coach.cards"), note, CARDS())
        return h("div.cards-held", task, data_cards=held)
    if (later := deck.next_day(day)) is None:
        return None
    said = words("coach.cards.count", n=held), words("coach.cards.next", n=later - day)
    return h("div.cards-held", h("p.note", words.joined(*said)), data_cards=held)


def _puzzle_task(state: State, words: Words) -> Element:
    family = usual_family(state)
    puzzle = daily_for(state.progress, family, state.today)
    record, end = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    solved = merit(state.progress, puzzle) >= Merit.SOLVED
    level = words("coach.solved") if solved else words(f"puzzles.difficulty.{puzzle.difficulty}")
    picture = thumbnail(record.game, record[end].position.stones)
    note = f"{words(f'game.{family}')} · {level}"
    return _task(picture, words("puzzles.today"), note, PUZZLE(puzzle.id), solved)


def _task(picture: Element, title: str, note: str, act: Act, done: bool = False) -> Element:
    return h(
        "button.task",
        h("span.thumb", picture, aria_hidden=True),
        h("span", h("b", title), h("span.note", note)),
        icon("check" if done else "forward"),
        type="button",
        **sends(act),
        data_done=done,
    )
