"""One card, on the board."""

from ishiban.study.coach.deck import Deck
from ishiban.ui.coach.api import dossier
from ishiban.ui.coach.drill import ANALYSE_CARD, DROP, DROP_FOR_GOOD, REVEAL, Drill, Dropping
from ishiban.ui.coach.wording import day_label
from ishiban.ui.common.layout import declarations, move_box, status, table
from ishiban.ui.common.moves import history
from ishiban.ui.core.controls import button, dialog
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import move_label, rules_name
from ishiban.ui.core.routes import CARDS, CLOSE, PROGRESS, RETRY, STEP
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words


@view_of(Drill)
def drill_view(state: State, screen: Drill, words: Words) -> Element:
    game, start = screen.card.game, screen.card.position
    headline, *sentences = map(words.of, screen.coaching(state))
    right = None if screen.revealed or not screen.worth else screen.worth.right
    above = status(
        headline,
        words.joined(*sentences),
        colour=start.colours[start.seat or 0],
        tone="" if right is None else "good" if right else "bad",
    )
    analyse = button(words("play.analyse"), ANALYSE_CARD(), symbol="analyse")
    panel = (
        h("div.row.even", declarations(state.scene, words)),
        _about(state, screen, words),
        history(game, screen.moves, screen.ply, words) if screen.worth else None,
        move_box(game.family, words),
        h(
            "div.row.even",
            analyse if screen.done else None,
            button(words("card.drop"), DROP(), symbol="trash"),
        ),
    )
    title, tools = words("coach.cards"), _tools(state, screen, words)
    return h(
        "div.exercise", table(state, words, title=title, status=above, tools=tools, panel=panel)
    )


@view_of(Dropping)
def _dropping(state: State, _: Dropping, words: Words) -> Element:
    drop = button(words("card.drop"), DROP_FOR_GOOD(), symbol="trash", look="danger")
    answers = h("div.row.even", button(words("common.cancel"), CLOSE()), drop)
    return dialog(words("card.drop_sure"), words("common.close"), answers)


def _tools(state: State, screen: Drill, words: Words) -> Child:
    others = dossier(state)[Deck].due(state.today)
    if screen.card in others:
        here = others.index(screen.card)
        others = others[here + 1 :] + others[:here]
    label, act = ("card.next", CARDS(others[0].id)) if others else ("card.finish", PROGRESS())
    again, at_end = screen.worth and not screen.done, screen.ply == len(screen.moves)
    return (
        button(
            words("card.retry"),
            RETRY(),
            symbol="rematch",
            look="tool.primary" if again else "tool",
            off=not screen.moves,
        ),
        button(words("card.answer"), REVEAL(), symbol="flag", look="tool", off=screen.done),
        button(words("card.step"), STEP(1), symbol="play", look="tool", off=at_end),
        button(words(label), act, symbol="forward", look="tool" + ".primary" * screen.done),
    )


def _about(state: State, screen: Drill, words: Words) -> Element:
    card, deck, day = screen.card, dossier(state)[Deck], state.today
    facts = [rules_name(card.game, words), day_label(card.made, words)]
    notes = []
    if screen.done:
        played = move_label(card.game, screen.turn.move(card.line(card.played)[0]), words)
        notes.append(words("card.played", move=played))
    if deck.is_answered(card, day):
        notes.append(words("card.returns", n=deck.due_day(card, day) - day))
    left = h("span.note", words("coach.cards.due", n=len(deck.due(day))))
    return h(
        "section.card.about-card",
        h("div.card-head", h("h2", words("coach.cards")), left),
        h("p.note", " · ".join(facts)),
        h("p", words.joined(*notes)) if notes else None,
    )
