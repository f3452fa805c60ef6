"""The dialogs: a new game, the settings, and pages to read."""

from functools import lru_cache

from ishiban.app.clocks import CONTROLS
from ishiban.app.lineup import Lineup
from ishiban.app.settings import CHOICES, SWITCHES, Settings
from ishiban.app.shell import Page
from ishiban.app.state import Device, State
from ishiban.engine.messages import LEVELS
from ishiban.games.catalogue import OPTIONS, options_of
from ishiban.games.game import Game
from ishiban.records.match import HUMAN
from ishiban.views.board import stone_icon
from ishiban.views.controls import button, choices, dialog, select, switch
from ishiban.views.markup import Child, Element, h
from ishiban.views.names import option_name, rules_name
from ishiban.views.rules import keys_view, rules_view
from ishiban.views.words import Words

_FEW = 3
"""An option with more values than this is a menu."""


def lineup_dialog(state: State, lineup: Lineup, words: Words) -> Element:
    if lineup.record is None:
        title, position = words("new.title"), lineup.game.start
        rules = rules_fields(lineup.game, "choose", words)
    else:
        title, rules = words("new.from_here"), h("p", rules_name(lineup.game, words))
        position = lineup.record[lineup.record.end()].position
    players = [(str(HUMAN), words("new.human"))]
    players += [(str(n), words("new.level", n=n, name=words(f"level.{n}"))) for n in LEVELS]
    seats = [
        select(
            (stone_icon(colour), words(f"new.seat.{seat}", colour=words.colour(colour))),
            "choose",
            f"seat{seat}",
            players,
            str(lineup.seats[seat]),
        )
        for seat, colour in enumerate(position.colours)
    ]
    return dialog(
        title,
        words("common.close"),
        h("div.stack", rules),
        h("div.stack", seats),
        _clock(lineup, words) if lineup.all_human else None,
        button(words("new.start"), "start", symbol="play", look="primary.wide"),
    )


def rules_fields(game: Game, action: str, words: Words) -> Child:
    family = game.family
    games = [(name, words(f"game.{name}")) for name in OPTIONS]
    fields = [choices(words("new.game"), action, "family", games, family)]
    for option, chosen in options_of(game).items():
        named = [(s, option_name(option, s, words)) for s in OPTIONS[family][option]]
        control = select if len(named) > _FEW else choices
        fields.append(control(words(f"new.{option}"), action, option, named, chosen))
        fields.append(h("p.note", words(f"new.{option}.note")))
    return fields


def _clock(lineup: Lineup, words: Words) -> Element:
    options = [("", words("new.no_clock"))]
    options += [
        (str(index), words("new.control", minutes=minutes, seconds=seconds))
        for index, (minutes, seconds) in enumerate(CONTROLS)
    ]
    chosen = str(CONTROLS.index(lineup.control)) if lineup.control else ""
    return select(words("new.clock"), "choose", "clock", options, chosen)


def page_dialog(state: State, page: Page, words: Words) -> Element:
    return _page(page.name, state.settings, state.device, words)


@lru_cache(maxsize=2)
def _page(name: str, settings: Settings, device: Device, words: Words) -> Element:
    close, version = words("common.close"), device.version
    if name == "settings":
        return dialog(words("settings.title"), close, _settings(settings, version, words))
    if name == "keys":
        return dialog(words("keys.title"), close, keys_view(words), look="reading")
    if name == "about":
        paragraphs = [h("p", words(f"about.{part}")) for part in ("what", "credit", "privacy")]
        release = h("p.note", words("about.version", version=version))
        if not device.single_file:
            paragraphs.append(h("p", h("a", words("about.licences"), href="licenses.txt")))
        return dialog(words("about.title"), close, paragraphs, release, look="reading")
    title = words("common.rules_of", game=words(f"game.{name}"))
    return dialog(title, close, rules_view(name, settings, words), look="reading")


def _settings(settings: Settings, version: str, words: Words) -> Child:
    values = settings.stored()
    rows = [
        choices(
            words(f"settings.{name}"),
            "set",
            name,
            [(v or "", words(f"settings.{name}.{v}" if v else "settings.auto")) for v in options],
            str(values[name] or ""),
        )
        for name, options in CHOICES.items()
    ]
    switches = [switch(words(f"settings.{n}"), "set", n, bool(values[n])) for n in SWITCHES]
    foot = h(
        "div.row",
        button(words("keys.title"), "open", "keys", look="quiet"),
        button(words("about.title"), "open", "about", look="quiet"),
        h("p.note", words("about.version", version=version)),
    )
    return rows, h("div", switches), foot
