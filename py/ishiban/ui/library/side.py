"""The cards beside the list: entries that cannot be opened, results, and backups."""

from collections import Counter

from ishiban.games.catalogue import OPTIONS, RULES_NAMES, game_named
from ishiban.records.model.players import levels_of
from ishiban.ui.coach.api import has_history, standings
from ishiban.ui.core.controls import button, file_chooser
from ishiban.ui.core.keeping import Listed, Persistence
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import date_label, rules_name
from ishiban.ui.core.routes import BACK_UP
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.library.remains import Examined, Remains
from ishiban.ui.library.rows import file_buttons
from ishiban.ui.library.storing import needs_keys


def aside(state: State, words: Words) -> Element | None:
    known, rows = dict(state[Examined].entries), []
    for entry, cause in state[Listed].aside:
        left = known.get(entry, Remains())
        rules = (
            rules_name(game_named(left.rules), words) if left.rules in RULES_NAMES else left.rules
        )
        name = isolated(left.name or rules) or words("library.aside.name", id=isolated(entry))
        date = None if left.date is None else date_label(left.date, words)
        text = h("div", h("b", name), date and h("p.note", date), h("p.note", words.of(cause)))
        rows.append(h("div.card-head", text, h("div.acts", file_buttons(entry, name, words))))
    return h("section.card.aside", h("h2", words("library.aside")), rows) if rows else None


def backup(state: State, words: Words) -> Element:
    promised = state[Persistence].promised
    live = any(game.remote and needs_keys(game) for game in state[Listed].games)
    promise = "library.persistent" if promised else "library.not_persistent"
    return h(
        "section.card",
        h("h2", words("library.backup")),
        h("p.note", words("library.risk.installed" if state.device.installed else "library.risk")),
        None if promised is None else h("p.note", words(promise)),
        h("p.note", words("library.has_keys")) if live else None,
        h(
            "div.row.even",
            button(words("library.back_up"), BACK_UP(), symbol="download"),
            file_chooser(words("library.restore")),
        ),
    )


def results(state: State, words: Words) -> Element | None:
    """As on the ladder, a game of three counts against the weaker opponent."""
    rated = standings(state).results.values() if has_history(state) else ()
    tally = Counter(
        (min(levels_of(result.opponents)), game_named(result.rules).family, result.score)
        for result in rated
    )
    if not tally:
        return None

    def score(level: int, family: str) -> Element:
        counts = [tally[level, family, each] for each in (1, 0.5, 0)]
        return h("td", " – ".join(map(str, counts)) if any(counts) else "")

    names = [words("library.results.level"), *(words(f"game.{family}") for family in OPTIONS)]
    rows = [
        h("tr", h("th", str(level), scope="row"), (score(level, family) for family in OPTIONS))
        for level in sorted({level for level, _, _ in tally})
    ]
    head = h("thead", h("tr", (h("th", name, scope="col") for name in names)))
    return h(
        "section.card",
        h("h2", words("library.results")),
        h("table.results", head, h("tbody", rows)),
        h("p.note", words("library.results.note")),
    )
