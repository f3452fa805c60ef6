"""The dialogs that have no state of their own: settings, keys, about, and each game's rules."""

from dataclasses import dataclass, replace
from functools import lru_cache

from ishiban.ui.core.controls import button, choices, dialog, switch
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import OPEN, SET
from ishiban.ui.core.settings import CHOICES, SWITCHES, Settings
from ishiban.ui.core.state import Device, Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.help.rules import keys_view, rules_view


@dataclass(frozen=True, slots=True)
class Page(Dialog):
    name: str


@OPEN.anywhere
def _open(state: State, name: str) -> State:
    return replace(state, dialog=Page(name))


@view_of(Page)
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
        paragraphs = [h("p", words(f"about.{part}")) for part in ("what", "credit")]
        privacy = "about.privacy.relays" if device.has_relays else "about.privacy"
        paragraphs.append(h("p", words(privacy)))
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
            SET,
            name,
            [(v or "", words(f"settings.{name}.{v}" if v else "settings.auto")) for v in options],
            str(values[name] or ""),
        )
        for name, options in CHOICES.items()
    ]
    switches = [switch(words(f"settings.{n}"), SET, n, bool(values[n])) for n in SWITCHES]
    foot = h(
        "div.row",
        button(words("keys.title"), OPEN("keys"), look="quiet.keys"),
        button(words("about.title"), OPEN("about"), look="quiet"),
        h("p.note", words("about.version", version=version)),
    )
    return rows, h("div", switches), foot
