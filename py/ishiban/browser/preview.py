"""Markup for `static/js/preview.js` to show until Python is up. Nothing here needs a browser.

The build draws a newcomer's screens, and a page that is left draws the game that it will resume.
"""

import json
from contextlib import suppress
from dataclasses import replace

from ishiban.games.catalogue import FORMS
from ishiban.store.games import PREFIX
from ishiban.store.preferences import SETTINGS
from ishiban.store.shelf import Storage, Unavailable
from ishiban.ui.core import routes
from ishiban.ui.core.keeping import Arrived, Ledger, Unsaved
from ishiban.ui.core.markup import inner_html
from ishiban.ui.core.state import Device, State
from ishiban.ui.shell.update import first_state, place, update
from ishiban.ui.shell.view import page_view

KEY = "ishiban:preview"
_LATEST = "ishiban:latest"


def first_screens(language: str) -> dict[str, str]:
    """Home on a device that has nothing stored, and the board that each Play button leads to."""
    home, _ = update(first_state(Device(language=language)), routes.HOME(), 0, 0)
    games = {f"start-{family}": update(home, routes.START(family), 0, 0)[0] for family in FORMS}
    return {name: inner_html(page_view(state)) for name, state in {"home": home, **games}.items()}


def keep(state: State, storage: Storage) -> None:
    """Store the next start's first screen, with the entries that it is true of."""
    match = state.match
    if match is None or state[Unsaved].problem or storage.read(_LATEST) != match.id:
        return
    fresh = replace(first_state(state.device), settings=state.settings, progress=state.progress)
    fresh = fresh.keeping(state[Ledger])
    fresh, _ = update(fresh, Arrived(routes.RESUME(), match), state.now, state.elapsed)
    preview = {
        "version": state.device.version,
        "language": fresh.language,
        "place": place(fresh),
        "entries": {key: storage.read(key) for key in (_LATEST, PREFIX + match.id, SETTINGS)},
        "markup": inner_html(page_view(fresh)),
    }
    with suppress(Unavailable):
        storage.write(KEY, json.dumps(preview, ensure_ascii=False))


def forget(storage: Storage) -> None:
    """While a page is in use, the room is for games."""
    with suppress(Unavailable):
        storage.write(KEY, None)
