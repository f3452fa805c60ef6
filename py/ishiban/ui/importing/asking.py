"""Asking which rules a record was played under, if it names none that are known."""

from collections.abc import Iterable
from dataclasses import dataclass

from ishiban.games.catalogue import FORMS, game_named, names_of
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.reader import attempted, readings_of
from ishiban.records.formats.text.prose import has_words
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import OverLimit
from ishiban.records.model.record import Record
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button, dialog
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.narration import standing
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.importing.report import Source

READ_UNDER = Action("read-under", "")

_USUAL_SIZE = 26
"""Sites play on square boards of this many rows and up."""


@dataclass(frozen=True, slots=True)
class WhichRules(Dialog):
    sources: tuple[Source, ...]
    unknown: str
    """The rules that the record names, if it does."""
    offered: tuple[Record, ...]
    """The first game, under each rules name that allows it. The likeliest comes first."""


def candidates(state: State, hint: str = "") -> list[str]:
    """Return the rules names of the game that a hint names, or all. Those on show come first."""
    families = [family for family in FORMS if family in hint] or FORMS
    names = [name for family in families for name in names_of(family)]

    def rank(name: str) -> tuple[bool, bool]:
        size = name.split("-")[1:2]
        small = bool(size) and size[0].isdigit() and int(size[0]) < _USUAL_SIZE
        return name != state.screen.usual_rules(state), small

    return sorted(names, key=rank)


def legal_rules(text: str, names: Iterable[str], unknown: str) -> tuple[Record, ...]:
    """Read a text's first game under each rules name, and return the legal, the finished first.

    If there are none, raise the fault of a reading that gets furthest, if the text is a bare list.
    """
    legal, faults, unreadable = [], [], set[str]()
    for name in names:
        if (family := game_named(name).family) in unreadable:
            continue
        game = attempted(next(readings_of(text, name, unknown)))
        if not isinstance(game, Refusal):
            legal.append(game.record)
        elif isinstance(game.reason, OverLimit) or game.reason is Doubt.COLOUR_LISTS:
            raise game
        else:
            faults += [game] if isinstance(game, Partial) else []
            if (game.because or game).reason in (BadMove.UNREADABLE_MOVE, Doubt.NOT_A_RECORD):
                unreadable.add(family)
    furthest = max(faults, key=lambda fault: len(fault.record.nodes), default=None)
    if furthest and not legal and not has_words(fold(text)):
        because = furthest.because
        # A move that cannot be played may be in other coordinates, but a slip is one in any.
        if because is None or because.reason is BadMove.UNREADABLE_MOVE:
            raise Refusal(furthest.reason, (), because, **furthest.details)
    return tuple(sorted(legal, key=lambda record: not record[record.end()].position.over))


@view_of(WhichRules)
def _question_view(state: State, question: WhichRules, words: Words) -> Element:
    offered = []
    for record in question.offered:
        end, name = record[record.end()].position, rules_name(game_named(record.game.name), words)
        label = f"{name} — {words.of(standing(end))}" if end.over else name
        offered.append(button(label, READ_UNDER(record.game.name)))
    why = words("which.unknown", name=isolated(question.unknown)) if question.unknown else ""
    return dialog(
        words("which.title"),
        words("common.close"),
        h("p", words.joined(why or words("which.none"), words("which.legal"))),
        h("div.rules-offered", offered),
    )
