"""The library screen."""

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.records.formats.saves import Summary
from ishiban.records.model.players import Kind
from ishiban.ui.coach.api import BACKLOG_PANEL
from ishiban.ui.core.controls import button, file_chooser, select
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.routes import ENTER, IMPORT
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.library import side
from ishiban.ui.library import state as acts
from ishiban.ui.library.finding import RESULTS, Query, grouped, opponents_of, result_of
from ishiban.ui.library.rows import row
from ishiban.ui.library.state import PAGE, Finding, Library, matching

_MOST_NAMES = 50


@view_of(Library)
def library_view(state: State, screen: Library, words: Words) -> Element:
    listed, finding, games = state[Listed], state[Finding], matching(state)
    total, narrowed = len(listed.games), finding.query != Query()
    count = words("library.found", n=len(games), of=total) if narrowed else None
    head = h(
        "div.card-head",
        h("h1", words("library.title"), h("small", count or words("library.games", n=total))),
        button(
            words("library.import"), acts.IMPORTING(), symbol="upload", pressed=screen.importing
        ),
    )
    main = h(
        "div.stack",
        _import(words) if screen.importing else None,
        BACKLOG_PANEL.call(state, words) if listed.has_imports else None,
        _finder(finding, screen, words) if total > 1 or narrowed else None,
        _filters(listed.games, finding.query, words) if finding.open and total else None,
        _selection(screen, games, words) or _undelete(listed, words),
        h("div.stack", _groups(state, screen, games, words)) if games else _nothing(total, words),
    )
    cards = side.aside(state, words), side.results(state, words), side.backup(state, words)
    return h("div.page.library", head, main, h("div.stack", cards))


def _groups(state: State, screen: Library, games: list[Summary], words: Words) -> list[Element]:
    """A page of rows is shared among the groups, so that a long one buries no other."""
    groups, sections = grouped(games), []
    share, spare = {}, PAGE
    for done, name in enumerate(sorted(groups, key=lambda name: len(groups[name]))):
        share[name] = min(len(groups[name]), spare // (len(groups) - done))
        spare -= share[name]
    for name, members in groups.items():
        shown = share[name] + PAGE * state[Finding].more.count(name)
        rows = [
            row(state, game, game.id == screen.renaming, screen.has_chosen(game.id), words)
            for game in members[:shown]
        ]
        more = button(words("library.more"), acts.MORE(name)) if len(members) > shown else None
        title = h("h2", words(f"library.group.{name}"), h("small", str(len(members))))
        sections.append(h("section.stack.group", title, h("ul.saved", rows), more, key=name))
    return sections


def _nothing(total: int, words: Words) -> Element:
    if not total:
        return h("p.card.note", words("library.empty"))
    clear = button(words("library.clear"), acts.CLEAR())
    return h("div.card.card-head", h("p.note", words("library.no_match")), clear)


def _finder(finding: Finding, screen: Library, words: Words) -> Element:
    field = h(
        "input",
        type="text",
        role="searchbox",
        name="text",
        value=finding.query.text.strip(),
        placeholder=words("library.search"),
        aria_label=words("library.search"),
        maxlength=200,
        dir="auto",
        autocomplete="off",
        enterkeyhint="search",
        data_input=acts.FIND.name,
    )
    return h(
        "div.move-box.finder",
        field,
        button(words("library.filter"), acts.FILTERING(), pressed=finding.open),
        button(words("library.select"), acts.SELECTING(), pressed=screen.chosen is not None),
    )


def _filters(games: tuple[Summary, ...], query: Query, words: Words) -> Element:
    """Each menu has only what some game would match, and what is chosen."""
    held = {game.rules for game in games}
    kinds: list[tuple[str, str]] = []
    for rules in map(game_named, filter(held.__contains__, RULES_NAMES)):
        family = rules.family, words("library.any_form", game=words(f"game.{rules.family}"))
        several = sum(game_named(name).family == rules.family for name in held) > 1
        kinds += [family] * (several and family not in kinds)
        kinds.append((f"={rules.name}", rules_name(rules, words)))
    met = {opponent for game in games for opponent in opponents_of(game)}
    opponents = [
        (str(k.value), words(f"library.against.{k.value}")) for k in Kind if k.value in met
    ]
    for value in sorted(value for value in met if ":" in value)[:_MOST_NAMES]:
        kind, _, which = value.partition(":")
        opponents.append(
            (value, words("seat.level", n=which) if kind == "level" else isolated(which))
        )
    ends = set(map(result_of, games))
    results = [(it, words(f"library.{it}")) for it in RESULTS.values() if it in ends]
    results += [
        (colour, words("status.won", colour=words.colour(int(colour))))
        for colour in "123"
        if colour in ends
    ]
    menus = []
    for name, options in (("game", kinds), ("opponent", opponents), ("result", results)):
        chosen = getattr(query, name)
        gone = [(chosen, "—")] * (bool(chosen) and chosen not in dict(options))
        options = [("", words("library.any")), *options, *gone]
        menus.append(select(words(f"library.by.{name}"), acts.FIND, name, options, chosen))
    return h("div.card.filters", menus, role="group", aria_label=words("library.filter"))


def _selection(screen: Library, games: list[Summary], words: Words) -> Element | None:
    if screen.chosen is None:
        return None
    count = sum(game.id in screen.chosen for game in games)
    every = "library.select_none" if count == len(games) > 0 else "library.select_all"
    return h(
        "div.deleted.selection",
        h("p", words("library.selected", n=count), role="status"),
        button(words(every), acts.CHOOSE_ALL(), look="quiet"),
        button(words("library.export_chosen"), acts.EXPORT_CHOSEN(), off=not count),
        button(words("library.delete_chosen"), acts.DELETE_CHOSEN(), look="danger", off=not count),
    )


def _undelete(listed: Listed, words: Words) -> Element | None:
    if not listed.deleted:
        return None
    return h(
        "div.deleted.card-head",
        h("p", words("library.deleted", n=listed.deleted)),
        button(words("library.undelete"), acts.UNDELETE(), symbol="undo"),
        key="undelete",
    )


def _import(words: Words) -> Element:
    label = words("library.import.label")
    return h(
        "form.card",
        h("textarea", rows=5, aria_label=label, placeholder=label, spellcheck="false"),
        h(
            "div.row.even",
            h("button.button.primary", words("library.import"), type="submit"),
            file_chooser(words("library.import.file"), several=True),
            button(words("entry.title"), ENTER("new"), symbol="edit"),
        ),
        h("p.note", words("library.import.note")),
        data_submit=IMPORT.name,
    )
