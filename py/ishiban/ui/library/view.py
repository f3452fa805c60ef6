"""The library screen."""

import time
from collections import Counter
from functools import lru_cache

from ishiban.games.catalogue import OPTIONS, RULES_NAMES, game_named
from ishiban.records.match import HUMAN, Origin
from ishiban.records.saves import Summary
from ishiban.ui.board import thumbnail
from ishiban.ui.common.provenance import provenance
from ishiban.ui.core.controls import button, select, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import player_name, players_name, rules_name, title_of
from ishiban.ui.core.routes import (
    BACK_UP,
    IMPORT,
    RESUME,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.library.state import (
    DELETE,
    EXPORT,
    IMPORT_RULES,
    IMPORTING,
    MORE,
    RENAME,
    RENAMING,
    UNDELETE,
    Library,
)

_RESULTS = ("won", "drawn", "lost")


@view_of(Library)
def library_view(state: State, screen: Library, words: Words) -> Element:
    listed, offset = state[Listed], state.device.utc_offset
    rows = [
        _row(game, game.id == screen.renaming, offset, words)
        for game in listed.games[: screen.shown]
    ]
    head = h(
        "div.card-head",
        h("h1", words("library.title"), h("small", words("library.games", n=len(listed.games)))),
        button(words("library.import"), IMPORTING(), symbol="upload", pressed=screen.importing),
    )
    games = h(
        "div.stack",
        _import(screen, words) if screen.importing else None,
        _undelete(listed, words),
        h("ul.saved", rows) if rows else h("p.card.note", words("library.empty")),
        button(words("library.more"), MORE()) if len(listed.games) > screen.shown else None,
    )
    side = h("div.stack", _aside(listed, words), _results(listed, words), _backup(screen, words))
    return h("div.page.library", head, games, side)


@lru_cache(maxsize=256)
def _row(game: Summary, renaming: bool, utc_offset: float, words: Words) -> Element:
    rules = game_named(game.rules)
    name = title_of(game.name, rules, words)
    picture = h("span.thumb", thumbnail(rules, game.stones), aria_hidden=True)
    if renaming:
        form = h(
            "form.rename.move-box",
            h(
                "input",
                type="text",
                value=game.name,
                maxlength=200,
                aria_label=words("library.name"),
            ),
            h("button.button.primary", words("library.save_name"), type="submit"),
            button(words("common.cancel"), RENAMING(), symbol="close", look="bare"),
            data_submit=RENAME.name,
            data_cancel=RENAMING.name,
        )
        return h("li", h("div.open", picture, form))
    year, month, day, hour, minute = time.gmtime(game.updated + utc_offset)[:5]
    date = words("library.date", year=year, month=month, day=day, hour=hour, minute=minute)
    about = [rules_name(rules, words)] * bool(game.name)
    about += [players_name(game.players, words)] * (not game.study)
    about += [] if game.study else provenance(game.origin, game.help, words)
    result = _own_result(game)
    text = h(
        "span.text",
        h("b", name),
        h("span.note", " · ".join([*about, words("library.moves", n=game.moves)])),
        h(
            "span.note",
            h(f"span.result.{result or ''}", _result(game, result, words)),
            f" · {date}",
        ),
    )
    return h(
        "li",
        h("button.open", picture, text, type="button", **sends(RESUME(game.id))),
        h(
            "div.acts",
            button(
                words("library.rename", name=name), RENAMING(game.id), symbol="edit", look="bare"
            ),
            _file_buttons(game.id, name, words),
        ),
    )


def _file_buttons(match_id: str, name: str, words: Words) -> tuple[Element, Element]:
    return (
        button(
            words("library.export", name=name), EXPORT(match_id), symbol="download", look="bare"
        ),
        button(words("library.delete", name=name), DELETE(match_id), symbol="trash", look="bare"),
    )


def _own_result(game: Summary) -> str | None:
    """Return how a finished game went for its one human, if it has just one."""
    if game.study or not game.position.over or game.seats.count(HUMAN) != 1:
        return None
    seat = game.seats.index(HUMAN)
    if game.winner is None and seat not in game.position.out:
        return "drawn"
    return "won" if game.winner == seat else "lost"


def _result(game: Summary, own: str | None, words: Words) -> str:
    if game.study:
        return words("library.study")
    if not game.position.over:
        return words("library.ongoing")
    if own or game.winner is None:
        return words(f"library.{own or 'drawn'}")
    return words("library.winner", player=player_name(game.players, game.winner, words))


def _results(listed: Listed, words: Words) -> Element | None:
    """Three-player games count against their strongest opponent."""
    tally = Counter(
        (max(game.seats), game_named(game.rules).family, result)
        for game in listed.games
        if (result := _own_result(game)) and max(game.seats) != HUMAN
        if game.origin is Origin.PLAYED and not game.help
    )
    if not tally:
        return None

    def score(level: int, family: str) -> Element:
        counts = [tally[level, family, result] for result in _RESULTS]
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


def _undelete(listed: Listed, words: Words) -> Element | None:
    if not listed.deleted:
        return None
    return h(
        "div.deleted.card-head",
        h("p", words("library.deleted", n=listed.deleted)),
        button(words("library.undelete"), UNDELETE(), symbol="undo"),
    )


def _aside(listed: Listed, words: Words) -> Element | None:
    if not listed.aside:
        return None
    rows = [
        h(
            "div.card-head",
            h("p.note", words.of(cause)),
            h("div.acts", _file_buttons(entry, words("library.aside.name", id=entry), words)),
        )
        for entry, cause in listed.aside
    ]
    return h("section.card.aside", h("h2", words("library.aside")), rows)


def _import(screen: Library, words: Words) -> Element:
    rules = [("", "—"), *((name, rules_name(game_named(name), words)) for name in RULES_NAMES)]
    label = words("library.import.label")
    return h(
        "form.card",
        h("textarea", rows=5, aria_label=label, placeholder=label, spellcheck="false"),
        select(words("library.import.rules"), IMPORT_RULES, "rules", rules, screen.rules),
        h(
            "div.row.even",
            h("button.button.primary", words("library.import"), type="submit"),
            _file_chooser(words("library.import.file")),
        ),
        h("p.note", words("library.import.note")),
        data_submit=IMPORT.name,
    )


def _backup(screen: Library, words: Words) -> Element:
    promise = "library.persistent" if screen.persistent else "library.not_persistent"
    return h(
        "section.card",
        h("h2", words("library.backup")),
        h("p.note", words("library.risk")),
        None if screen.persistent is None else h("p.note", words(promise)),
        h(
            "div.row.even",
            button(words("library.back_up"), BACK_UP(), symbol="download"),
            _file_chooser(words("library.restore")),
        ),
    )


def _file_chooser(label: str) -> Element:
    return h("label.button", icon("upload"), h("span", label), h("input", type="file"))
