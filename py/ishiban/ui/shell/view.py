"""The whole page: the header, the notices, the screen and any dialog."""

from functools import lru_cache

from ishiban.games.game import move_name
from ishiban.records.model.draft import Partial
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Field
from ishiban.ui.core.controls import button, file_chooser, sends
from ishiban.ui.core.events import OfflineChanged
from ishiban.ui.core.icons import icon
from ishiban.ui.core.keeping import Listed, Unsaved
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.settings import LANGUAGES
from ishiban.ui.core.state import State
from ishiban.ui.core.views import VIEWS
from ishiban.ui.core.words import Words, words_for
from ishiban.ui.embed.api import EMBED_FOOTER
from ishiban.ui.friends.api import badge, titled
from ishiban.ui.play.api import running_clocks
from ishiban.ui.shell.actions import POSTPONE_UPDATE, RETRY_ENGINE, UPDATE


def page_view(state: State) -> Element:
    words = words_for(state.language)
    screen, dialog, embed = state.screen, state.dialog, bool(state.device.embed)
    view = VIEWS[type(screen)](state, screen, words)
    return h(
        "div",
        None if embed else _header(words, state[OfflineChanged].ready, badge(state, words)),
        _notices(state, words),
        h("main", view, key=type(screen), tabindex=-1, data_embed=embed, **hooks(state)),
        EMBED_FOOTER.call(state, words) if embed else None,
        None if dialog is None else VIEWS[type(dialog)](state, dialog, words),
    )


def page_title(state: State) -> str:
    """Return the tab's title, which shows when friends are waiting for the user's move."""
    words = words_for(state.language)
    return titled(state, words("app.title"), words)


def hooks(state: State) -> dict[str, str]:
    """Return what `main` tells outside programs."""
    scene = state.scene
    return {
        "data-state": state.screen.phase(state),
        "data-engine": state.engine,
        "data-rules": scene.game.name if scene else "",
        "data-moves": " ".join([move_name(scene.game, m) for m in scene.moves]) if scene else "",
    }


@lru_cache(maxsize=4)
def _header(words: Words, offline_ready: bool, waiting: tuple[str, str] | None) -> Element:
    other = next(language for language in LANGUAGES if language != words.language)
    ready = h(
        "span.ready", icon("check"), h("span", words("offline.ready")), data_offline_ready=True
    )
    return h(
        "header.top",
        h(
            "button.brand",
            h("span.seal", aria_hidden=True),
            h("span", words("app.name")),
            waiting and h("b.badge", waiting[0], h("span", f" · {waiting[1]}")),
            type="button",
            **sends(routes.HOME()),
            aria_label=" · ".join([words("nav.home"), *(waiting or ())]),
        ),
        h("span.offline", ready if offline_ready else None),
        h(
            "nav",
            button(words("nav.learn"), routes.LESSONS(), symbol="learn", look="quiet"),
            button(words("nav.puzzles"), routes.PUZZLES(), symbol="puzzle", look="quiet"),
            button(words("nav.library"), routes.LIBRARY(), symbol="library", look="quiet"),
            button(
                words("settings.title"), routes.OPEN("settings"), symbol="settings", look="quiet"
            ),
            h(
                "button.button.quiet.language",
                words("nav.other_language"),
                type="button",
                lang=other,
                **sends(routes.SET(Field("language", other))),
            ),
        ),
    )


def _notices(state: State, words: Words) -> Element:
    """Lasting notices take room above the screen; passing ones float, so the board stays put."""
    unsaved = state[Unsaved].problem
    update = _notice(
        "info",
        words("offline.update_waits" if unsaved else "offline.update"),
        None if unsaved else button(words("offline.update_now"), UPDATE(), look="primary"),
        button(words("offline.update_later"), POSTPONE_UPDATE()),
    )
    return h(
        "section.notices",
        h(
            "div",
            _unsaved(state, words),
            _no_engine(state, words),
            _alert(state, words),
            role="alert",
        ),
        h("div", update if state[OfflineChanged].update_ready else None, role="status"),
        _restore_offer(state, words),
        running_clocks(state, words),
        h("p.toast", words.of(state.toast), aria_hidden=True) if state.toast else None,
        aria_label=words("nav.notices"),
    )


def _notice(look: str, text: str, *buttons: Child, key: object = None) -> Element:
    return h(f"div.notice.{look}", h("p", text), h("div.row", buttons), key=key)


def _unsaved(state: State, words: Words) -> Element | None:
    problem = state[Unsaved].problem
    if problem is None:
        return None
    return _notice("lasting", words.of(problem), button(words("store.export"), routes.BACK_UP()))


def _restore_offer(state: State, words: Words) -> Element | None:
    """An app on the Home Screen may not see what the browser has stored."""
    if not (state.device.installed and state.screen.lists) or state[Listed].games:
        return None
    return _notice("info.restore", words("library.arrived"), file_chooser(words("library.restore")))


def _no_engine(state: State, words: Words) -> Element | None:
    if state.engine != "failed":
        return None
    waiting = state.screen.plays and state.screen.phase(state) == "error"
    return _notice(
        "lasting",
        words("engine.failed"),
        button(words("engine.retry"), RETRY_ENGINE()),
        button(words("engine.take_over"), routes.TAKE_OVER()) if waiting else None,
    )


def _alert(state: State, words: Words) -> Element | None:
    alert = state.alert
    if alert is None:
        return None
    good = alert.record[alert.record.end()].ply if isinstance(alert, Partial) else 0
    return _notice(
        "passing",
        words.of(alert),
        button(words("alert.open_part", n=good), routes.OPEN_PART()) if good else None,
        button(words("common.close"), routes.DISMISS(), symbol="close", look="bare"),
        key=alert,
    )
