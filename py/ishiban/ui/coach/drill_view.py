"""A mistake to mend, on the board: a card, or a key moment of the game in hand."""

from ishiban.study.coach.deck import Deck
from ishiban.ui.coach.api import dossier
from ishiban.ui.coach.drill import DROP, DROP_FOR_GOOD, Drill, Dropping
from ishiban.ui.coach.mending import Mending
from ishiban.ui.coach.walk import Walk
from ishiban.ui.coach.wording import day_label
from ishiban.ui.common.exercise import ANALYSE_EXERCISE
from ishiban.ui.common.exercise_view import coached_table, exercise_tools, tool
from ishiban.ui.common.layout import declarations, move_box
from ishiban.ui.common.moves import history
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button, dialog
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, rules_name
from ishiban.ui.core.routes import CARDS, CLOSE, FIND_BETTER, PROGRESS, REVIEW
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words


@view_of(Drill)
def drill_view(state: State, screen: Drill, words: Words) -> Element:
    card, deck, day = screen.card, dossier(state)[Deck], state.today
    due = others = deck.due(day)
    if card in due:
        others = due[due.index(card) + 1 :] + due[: due.index(card)]
    notes = []
    if screen.ended:
        notes.append(words("card.played", move=move_label(card.game, screen.mistake, words)))
    if deck.is_answered(card, day):
        notes.append(words("card.returns", n=deck.due_day(card, day) - day))
    title = words("coach.cards")
    about = h(
        "section.card.about-card",
        h("div.card-head", h("h2", title), h("span.note", words("coach.cards.due", n=len(due)))),
        h("p.note", f"{rules_name(card.game, words)} · {day_label(card.made, words)}"),
        h("p", words.joined(*notes)) if notes else None,
    )
    more = (
        button(words("play.analyse"), ANALYSE_EXERCISE(), symbol="analyse", off=not screen.ended),
        button(words("card.drop"), DROP(), symbol="trash"),
    )
    onward = (True, CARDS(others[0].id)) if others else (False, PROGRESS())
    return _table(state, screen, words, title, about, more, *onward)


@view_of(Walk)
def walk_view(state: State, screen: Walk, words: Words) -> Element:
    title, at = words("review.find_better"), screen.numbers.index(screen.number) + 1
    count = h("span.note", words("walk.count", n=at, total=len(screen.numbers)))
    about = h("section.card.about-card", h("div.card-head", h("h2", title), count))
    more = button(words("play.review"), REVIEW(), symbol="review")
    later = screen.numbers[at:]
    onward = (True, FIND_BETTER(later[0])) if later else (False, REVIEW())
    return _table(state, screen, words, title, about, more, *onward)


def _table(
    state: State,
    screen: Mending,
    words: Words,
    title: str,
    about: Element,
    more: Child,
    has_next: bool,
    onward: Act,
) -> Element:
    label = words("card.next" if has_next else "card.finish")
    tools = exercise_tools(
        state, screen, words, tool(label, onward, symbol="forward", next_=screen.ended)
    )
    panel = (
        h("div.row.even", declarations(state.scene, words)),
        about,
        history(screen.game, screen.line, screen.shown_ply, words) if screen.ruling else None,
        move_box(screen.game.family, words),
        h("div.row.even", more),
    )
    return coached_table(
        state,
        screen,
        words,
        look="card-drill",
        title=title,
        colour=screen.colour,
        tools=tools,
        panel=panel,
    )


@view_of(Dropping)
def _dropping(state: State, _: Dropping, words: Words) -> Element:
    drop = button(words("card.drop"), DROP_FOR_GOOD(), symbol="trash", look="danger")
    answers = h("div.row.even", button(words("common.cancel"), CLOSE()), drop)
    return dialog(words("card.drop_sure"), words("common.close"), answers)
